"""Solutions kept on disk, one file each, and read a part at a time. The answers are the same without it."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from threading import Lock
from uuid import uuid4
from weakref import WeakValueDictionary

from platformdirs import user_cache_path

from formulade import engine
from formulade.bots.solver.packing import DAMAGE, read_part
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution
from formulade.bots.solver.sweep import solve
from formulade.engine.board import Board

MOST_BYTES = 1_000_000_000
"""On disk. Past this, the solutions used longest ago are removed."""
MOST_UNSAVED_BYTES = 100_000_000
"""In memory, of solutions that the disk would not take."""

_PROSE = re.compile(rb'^\s*""".*?"""\s*?$|(?:^|\s+)# [^\r\n]*', re.MULTILINE | re.DOTALL)

Supplier = Callable[[Problem], bytes]
"""Given a problem that must be solved, it returns what `solve_and_store` does."""
_supplier: ContextVar[Supplier | None] = ContextVar("supplier", default=None)
_lock = Lock()
_solving: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()
_unsaved: dict[str, bytes] = {}


@contextmanager
def supplied_by(supplier: Supplier) -> Iterator[None]:
    """For a server, which solves in other processes. Any look at a solution may call the supplier."""
    token = _supplier.set(supplier)
    try:
        yield
    finally:
        _supplier.reset(token)


def cache_folder() -> Path:
    return (
        Path(os.environ.get("FORMULADE_CACHE") or user_cache_path("formulade", appauthor=False)) / "solutions"
    )


@lru_cache(maxsize=48)
def solution_for(problem: Problem) -> Solution:
    file = cache_folder() / _name(problem)
    with suppress(OSError):
        os.utime(file)
    return Solution(problem, lambda number: _part(problem, file, number))


def expected(problem: Problem) -> float:
    """For the new car from pole, before the start roll."""
    return solution_for(replace(problem, pole_only=True)).from_pole()


def solve_and_store(problem: Problem) -> bytes:
    """The packed solution. It takes the place of any in the cache, and a full disk is no error."""
    solved, folder = solve(problem), cache_folder()
    # The file appears whole or not at all, whoever else is writing the same one.
    draft = folder / f"{uuid4()}.tmp"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        _trim(folder, MOST_BYTES - len(solved))
        try:
            draft.write_bytes(solved)
            draft.replace(folder / _name(problem))
        finally:
            draft.unlink(missing_ok=True)
    return solved


def _part(problem: Problem, file: Path, number: int) -> bytes:
    if (part := _stored(file, number)) is not None:
        return part
    with _lock:
        solving = _solving.setdefault(file.name, Lock())
    # Threads that lack one solution get it once, and keep no other waiting.
    with solving:
        if (part := _stored(file, number)) is not None:
            return part
        solved = (_supplier.get() or solve_and_store)(problem)
        if _stored(file, number) is None:
            _keep_in_memory(file.name, solved)
        return read_part(BytesIO(solved), number)


def _stored(file: Path, number: int) -> bytes | None:
    """None if it is missing or damaged."""
    unsaved = _unsaved.get(file.name)
    with suppress(*DAMAGE), BytesIO(unsaved) if unsaved else file.open("rb", buffering=0) as source:
        return read_part(source, number)
    return None


def _keep_in_memory(name: str, solved: bytes) -> None:
    with _lock:
        while _unsaved and sum(map(len, [solved, *_unsaved.values()])) > MOST_UNSAVED_BYTES:
            del _unsaved[next(iter(_unsaved))]
        _unsaved[name] = solved


def _trim(folder: Path, room: float) -> None:
    # Another process may be trimming too.
    with suppress(OSError):
        files = {file: file.stat() for file in folder.rglob("*") if file.is_file()}
        for file in sorted(files, key=lambda file: -files[file].st_mtime):
            if (room := room - files[file].st_size) < 0:
                file.unlink(missing_ok=True)


def _name(problem: Problem) -> str:
    return hashlib.sha256(f"{_code()} {_digest(problem.board)} {problem!r}".encode()).hexdigest()


@lru_cache(maxsize=1)
def _digest(board: Board) -> str:
    return hashlib.sha256(json.dumps(board.document).encode()).hexdigest()


@cache
def _code() -> str:
    """A change to what the rules or the solver do makes the stored solutions obsolete."""
    return hashlib.sha256(b"".join(without_prose(file.read_bytes()) for file in code_files())).hexdigest()


def code_files() -> list[Path]:
    return [file for home in (__file__, engine.__file__) for file in sorted(Path(home).parent.glob("*.py"))]


def without_prose(source: bytes) -> bytes:
    """A module's code, less its comments, docstrings and blank lines. Parsing it would slow every start."""
    return b"\n".join(filter(None, _PROSE.sub(b"", source).splitlines()))
