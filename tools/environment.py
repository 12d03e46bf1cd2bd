"""The checkout's own `.venv`. It runs before anything is installed, so it uses only the standard library."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else None
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


class Receipt:
    """Written last, so that an install that was cut short, moved or outdated is made again."""

    def __init__(self, file: Path, recipe: Path) -> None:
        self._file = file
        self._digest = hashlib.sha256(bytes(ROOT) + recipe.read_bytes()).hexdigest().encode()

    def holds(self) -> bool:
        return self._file.is_file() and self._file.read_bytes() == self._digest

    def write(self) -> None:
        self._file.write_bytes(self._digest)

    def tear_up(self) -> None:
        self._file.unlink(missing_ok=True)


def install(dev: bool, postgres: bool = False) -> None:
    # Each includes those before it.
    parts = {"game": ".", "postgres": ".[postgres]", "dev": ".[dev]"}
    receipts = [Receipt(VENV / f"{name}.receipt", ROOT / "pyproject.toml") for name in parts]
    wanted = list(parts).index(part := "dev" if dev else "postgres" if postgres else "game")
    if receipts[wanted].holds() and program("python").exists() and program("formulade").exists():
        return
    print(f"Installing into {VENV}. This takes a minute, the first time only.", flush=True)
    for receipt in receipts:
        receipt.tear_up()
    if not succeeds(program("pip"), "--version", quietly=True):
        _create()
    options = ("--quiet", "--disable-pip-version-check", "--editable", parts[part])
    if not succeeds(program("python"), "-m", "pip", "install", *options):
        sys.exit("The install failed: see above. Check the internet connection, then run this again.")
    for receipt in receipts[: wanted + 1]:
        receipt.write()


def _create() -> None:
    if find_spec("ensurepip") is None:
        sys.exit(
            "This Python lacks the part that makes virtual environments. On Debian or Ubuntu, run\n"
            f"    sudo apt install python3.{sys.version_info.minor}-venv\n"
            "and then run this again."
        )
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Can't create {VENV}. Copy the game to a folder that you may write in, and run it there.")


def play(arguments: list[str]) -> int:
    command = [str(program("formulade")), "serve", *arguments]
    asked = any(argument.partition("=")[0] == "--database" for argument in arguments)
    try:
        install(dev=False, postgres=asked or bool(os.environ.get("FORMULADE_DATABASE")))
        if os.name != "nt":
            # The server takes this process's place, so that signals reach it.
            os.execv(command[0], command)
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        sys.exit(f"Can't use {error.filename or VENV}: {error.strerror}.")
