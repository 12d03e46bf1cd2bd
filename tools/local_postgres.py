"""A real PostgreSQL of its own, on loopback and in a temporary folder, for tests and benchmarks."""

import itertools
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

import psycopg

from tools.programs import postgres_programs

_USER = "formulade"


def _unprivileged() -> dict[str, Any]:
    """PostgreSQL refuses to run as root."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class LocalPostgres:
    def __init__(self) -> None:
        if not (programs := postgres_programs()):
            raise FileNotFoundError("PostgreSQL is not installed: sudo apt install postgresql")
        self._programs, self._account = programs, _unprivileged()
        self._names = (f"races_{n}" for n in itertools.count())
        self.password = secrets.token_hex(12)

    def url(self, name: str) -> str:
        return f"postgresql://{_USER}:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options: str = "") -> str:
        """The URL of an empty one."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {(name := next(self._names))} {options}")
        return self.url(name)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode", "fast")

    def _run(self, program: str, *arguments: str) -> None:
        # To a file: the server inherits its output, and would hold a pipe open for good.
        with tempfile.TemporaryFile() as output:
            command = [str(self._programs / program), "--pgdata", "data", *arguments]
            if subprocess.call(command, cwd=self._folder, stdout=output, stderr=output, **self._account):
                output.seek(0)
                log = self._folder / "log"
                raise RuntimeError(f"{program} failed: {output.read()!r} {log.exists() and log.read_text()}")

    def _create(self) -> None:
        (secret := self._folder / "password").write_text(self.password)
        for path in (self._folder, secret) if self._account else ():
            shutil.chown(path, self._account["user"], self._account["group"])
        access = ("--username", _USER, "--pwfile", secret.name, "--auth", "password")
        self._run("initdb", *access, "--encoding", "UTF8", "--no-locale", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port: int = spare.getsockname()[1]
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
                "fsync = off\nshared_buffers = 32MB\n"
            )

    def __enter__(self) -> Self:
        # Not in pytest's folder, which only its owner may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="formulade-postgres-"))
        try:
            self._create()
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")
        finally:
            shutil.rmtree(self._folder)
