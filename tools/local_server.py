"""A real `formulade serve` process on loopback, for tests and benchmarks."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

FORMULADE = (sys.executable, "-c", "from formulade.cli import main; main()")


class LocalServer:
    def __init__(
        self, data: Path | str, command: Sequence[str] = FORMULADE, options: Sequence[str] = ()
    ) -> None:
        """`data` is a folder, or a PostgreSQL URL."""
        self.data = data
        self.port = 0
        self._command, self._options = command, options

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int:
        return self._process.pid

    def start(self) -> None:
        """On any free port the first time, and on that same port afterwards."""
        place, url = (["--data", str(self.data)], "") if isinstance(self.data, Path) else ([], self.data)
        options = ["--no-browser", "--port", str(self.port), *place, *self._options]
        self._process = self._launch(["serve", *options], {**os.environ, "FORMULADE_DATABASE": url})
        assert self._process.stdout is not None
        # The address is printed once the port listens.
        greeting = self._process.stdout.readline()
        if not (address := re.search(rb"127\.0\.0\.1:(\d+)", greeting)):
            self.kill()
            raise RuntimeError(f"The server did not start: {greeting!r}")
        self.port = int(address[1])
        self.operator_token = self._process.stdout.readline().decode().partition("#")[2].strip()

    def _launch(self, arguments: list[str], environment: dict[str, str]) -> "subprocess.Popen[bytes]":
        return subprocess.Popen([*self._command, *arguments], stdout=subprocess.PIPE, env=environment)

    def kill(self) -> None:
        """With no chance to tidy up, as in a crash."""
        self._process.kill()
        self._process.communicate()

    def restart(self) -> None:
        self.kill()
        self.start()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
