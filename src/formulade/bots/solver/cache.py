"""Solutions kept in memory and on disk. With or without either, the answers are the same."""

import hashlib
import json
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from platformdirs import user_cache_path

from formulade import engine
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution, Tables, tabulate

MOST_BYTES = 1_000_000_000
"""Past this, the solutions used longest ago are removed."""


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
        with pending.lock:
            pending.solution = pending.solution or Solution(problem, _tables(problem))
    return pending.solution


def _tables(problem: Problem) -> Tables:
    folder = cache_folder() / _name(problem)
    if stored := _load(folder):
        return stored
    tables = tabulate(problem)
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


def _load(folder: Path) -> Tables | None:
    try:
        tables = Tables(
            *(np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in Tables._fields)
        )
    except (OSError, ValueError, EOFError):
        return None
    with suppress(OSError):
        os.utime(folder)
    return tables


def _save(folder: Path, tables: Tables) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        for name, table in tables._asdict().items():
            np.save(Path(scratch, f"{name}.npy"), table)
        # Each file appears whole or not at all, whoever else is writing the same one.
        folder.mkdir(exist_ok=True)
        for file in Path(scratch).iterdir():
            file.replace(folder / file.name)


def _trim(parent: Path) -> None:
    used = 0
    for folder in sorted(parent.iterdir(), key=lambda folder: -folder.stat().st_mtime):
        used += sum(file.stat().st_size for file in folder.iterdir())
        if used > MOST_BYTES:
            shutil.rmtree(folder, ignore_errors=True)
