"""Runs cases in a child process under caps on time and memory, and starts another if one kills it."""

import multiprocessing
import os
import resource
import signal
import tempfile
import time
import traceback
import warnings
from collections.abc import Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple, Self
from unittest.mock import patch

from formulade.errors import FormuladeError
from formulade.workers.pool import Lane
from tools.fuzz import files, routes
from tools.fuzz.files import Reader

READERS = {**files.READERS, **routes.READERS}

CPU_SECONDS = 10
MEMORY_BYTES = 1_000_000_000
_WAITING_SECONDS = 120
"""For a case that hangs without using the processor."""
_LONGEST_REFUSAL = 1000


class Outcome(NamedTuple):
    verdict: Literal["taken", "refused", "fault"]
    detail: str = ""
    """A fault's first line names its kind."""
    seconds: float = 0


def case(reader: str, seed: int, number: int) -> bytes:
    return READERS[reader].spoil(Random(f"{reader} {seed} {number}"))


def _outcome(reader: Reader, file: Path) -> Outcome:
    try:
        try:
            reader.read(file)
        except FormuladeError as error:
            refusal = str(error)
            assert 0 < len(refusal) <= _LONGEST_REFUSAL, f"The refusal is no sentence: {refusal[:100]}"
            return Outcome("refused", refusal)
    # A panic in a library written in Rust is no `Exception`.
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if f"formulade{os.sep}" in frame.filename] or frames
        where = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}"
        trail = " < ".join(frame.name for frame in ours[:-7:-1])
        return Outcome("fault", f"{type(error).__name__} at {where}\n{ascii(str(error))[:200]}\n{trail}")
    return Outcome("taken")


def _serve(
    pipe: Connection, far_end: Connection, readers: Mapping[str, Reader], folder: Path, seconds: float
) -> None:
    far_end.close()  # Or it would wait for ever on a parent that was killed.
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.environ["FORMULADE_CACHE"] = str(folder / "cache")
    # Heavy work stays in this process, under its caps.
    patch.object(Lane, "run", lambda _, work, *arguments, **limits: work(*arguments)).start()
    # An overflow in NumPy is only a warning, but the user sees it and the figures are wrong.
    warnings.simplefilter("error", RuntimeWarning)
    while job := pipe.recv():
        (file := folder / "input").write_bytes(job[1])
        began = time.process_time()
        # Its signal has no handler, so it ends even a loop inside a library.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        outcome = _outcome(readers[job[0]], file)
        signal.setitimer(signal.ITIMER_PROF, 0)
        pipe.send(outcome._replace(seconds=time.process_time() - began))


class Runner:
    def __init__(self, readers: Mapping[str, Reader] = READERS, seconds: float = CPU_SECONDS) -> None:
        self._readers, self._seconds = readers, seconds

    def __enter__(self) -> Self:
        self._folder = tempfile.TemporaryDirectory()
        context = multiprocessing.get_context("fork")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, self._pipe, self._readers, Path(self._folder.name), self._seconds)
        self._child = context.Process(target=_serve, args=arguments, daemon=True)
        self._child.start()
        theirs.close()
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.join()
        self._pipe.close()
        self._folder.cleanup()

    def run(self, reader: str, data: bytes) -> Outcome:
        self._pipe.send((reader, data))
        try:
            if self._pipe.poll(_WAITING_SECONDS):
                outcome: Outcome = self._pipe.recv()
                return outcome
            fault = "It hung"
        except EOFError:
            self._child.join()
            overran = self._child.exitcode == -signal.SIGPROF
            fault = "It ran out of time" if overran else f"It died with status {self._child.exitcode}"
        self.__exit__()
        self.__enter__()
        return Outcome("fault", fault, self._seconds)
