"""Solutions kept in memory and on disk. With or without either, the answers are the same."""

import hashlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from platformdirs import user_cache_path

from formulade import engine
from formulade.bots.solver.gauges import Gauges
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution, Tables, tabulate
from formulade.bots.solver.sweep import Values

MOST_BYTES = 1_000_000_000
"""Past this, the solutions used longest ago are removed."""
_CHECKSUMS = "checksums.json"

Supplier = Callable[[Problem, str], None]
"""Given a problem that is not on disk, and its name there. It has it solved, or raises."""
_supplier: ContextVar[Supplier | None] = ContextVar("supplier", default=None)


@contextmanager
def supplied_by(supplier: Supplier) -> Iterator[None]:
    """For a server, which solves in other processes. What `supplier` fails to store is still solved here."""
    token = _supplier.set(supplier)
    try:
        yield
    finally:
        _supplier.reset(token)


def cache_folder() -> Path:
    return (
        Path(os.environ.get("FORMULADE_CACHE") or user_cache_path("formulade", appauthor=False)) / "solutions"
    )


class _Pending:
    """Two threads that want one problem solve it once, and keep no other problem waiting."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.solution: Solution | None = None


@lru_cache(maxsize=48)
def _pending(problem: Problem) -> _Pending:
    return _Pending()


def solution_for(problem: Problem) -> Solution:
    pending = _pending(problem)
    if pending.solution is None:
        name = _name(problem)
        if (supplier := _supplier.get()) and not (cache_folder() / name / _CHECKSUMS).exists():
            supplier(problem, name)
        with pending.lock:
            pending.solution = pending.solution or Solution(
                problem, Tables(*_stored(name, lambda: tabulate(problem)))
            )
    return pending.solution


def from_pole(problem: Problem) -> Values:
    """Before the start roll, for each state of wear. It takes far less memory than a whole solution."""
    return _stored(f"{_name(problem)}-pole", lambda: [tabulate(problem, keep=False).from_pole])[0]


def expected(problem: Problem) -> float:
    """For the new car from pole, before the start roll."""
    return float(from_pole(problem)[Gauges(problem).state(problem.car)])


def _stored(name: str, solve: Callable[[], Sequence[Values]]) -> Sequence[Values]:
    folder = cache_folder() / name
    if stored := _load(folder):
        return stored
    tables = solve()
    # A cache that can't be written only costs time.
    with suppress(OSError):
        _save(folder, tables)
        _trim(folder.parent)
    # Mapped from disk, the memory is shared between processes and can be given back.
    return _load(folder) or tables


@cache
def _code() -> bytes:
    """Any change to the rules or the solver makes the stored solutions obsolete."""
    files = sorted([*Path(__file__).parent.glob("*.py"), *Path(engine.__file__).parent.glob("*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _name(problem: Problem) -> str:
    return hashlib.sha256(_code() + json.dumps([problem.board.document, repr(problem)]).encode()).hexdigest()[
        :32
    ]


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            total = zlib.crc32(chunk, total)
    return total


def _load(folder: Path) -> list[Values] | None:
    try:
        files = sorted(folder.glob("*.npy"))
        if json.loads((folder / _CHECKSUMS).read_bytes()) != [_checksum(file) for file in files]:
            return None
        tables = [np.asarray(np.load(file, mmap_mode="r")) for file in files]
    except (OSError, ValueError):
        return None
    with suppress(OSError):
        os.utime(folder)
    return tables


def _save(folder: Path, tables: Sequence[Values]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        files = [Path(scratch, f"{number}.npy") for number in range(len(tables))]
        for file, table in zip(files, tables, strict=True):
            np.save(file, table)
        Path(scratch, _CHECKSUMS).write_text(json.dumps([_checksum(file) for file in files]))
        # Each file appears whole or not at all, whoever else is writing the same one. The checksums go last.
        folder.mkdir(exist_ok=True)
        for file in [*files, Path(scratch, _CHECKSUMS)]:
            file.replace(folder / file.name)


def _trim(parent: Path) -> None:
    used = 0
    for folder in sorted(parent.iterdir(), key=lambda folder: -folder.stat().st_mtime):
        used += sum(file.stat().st_size for file in folder.iterdir())
        if used > MOST_BYTES:
            shutil.rmtree(folder, ignore_errors=True)
