"""One pool of processes for long computations, which would otherwise hold the interpreter from the races.

Jobs queue in lanes, and a job whose turn has come takes any idle worker, or a new one.
"""

import logging
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from functools import partial
from multiprocessing import Pipe
from queue import Empty, LifoQueue
from typing import TypeVar, TypeVarTuple

import psutil
from loky import ProcessPoolExecutor

from formulade.errors import BusyError, FormuladeError
from formulade.workers.process import begin

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

IDLE_SECONDS = 120
MOST_KEPT_MEGABYTES = 200
"""A worker that is larger after a job is let go, since Python seldom gives memory back."""
_LOOK_EVERY_SECONDS = 0.02

log = logging.getLogger(__name__)
_lifeline, _held_here = Pipe(duplex=False)
_stopping = threading.Event()
_idle: LifoQueue[ProcessPoolExecutor] = LifoQueue()
"""The latest to work comes first, as it remembers most about the board in hand."""


class TooHeavyError(FormuladeError):
    """A job went past its time or its memory."""


def busy() -> BusyError:
    return BusyError("The server is busy with other heavy work. Try again in {seconds} s.", seconds=5)


def stop_workers() -> None:
    """Gives up every job, now and to come, so that the process can end at once."""
    _stopping.set()


def processes(count: int, idle_seconds: float | None = None) -> ProcessPoolExecutor:
    """They ignore Ctrl+C, and end when this process does."""
    env = {"OPENBLAS_NUM_THREADS": "1", "PYTHONSAFEPATH": "1"}
    return ProcessPoolExecutor(count, timeout=idle_seconds, initializer=begin, initargs=[_lifeline], env=env)


def _new_worker() -> ProcessPoolExecutor:
    # An executor each, because loky gives up all the jobs of one when any of its processes is killed.
    return processes(1, IDLE_SECONDS)


def _any_worker() -> ProcessPoolExecutor:
    try:
        return _idle.get_nowait()
    except Empty:
        return _new_worker()


def _too_large(megabytes: float) -> TooHeavyError:
    return TooHeavyError(
        "That needs more memory than the server gives one request (at most {megabytes} MB).",
        megabytes=megabytes,
    )


def _attempt(worker: ProcessPoolExecutor, job: Callable[[], _Result], seconds: float, cap: float) -> _Result:
    keep = False
    try:
        process = psutil.Process(worker.submit(os.getpid).result())
        before, deadline = process.memory_info().rss, time.monotonic() + seconds
        done: Future[_Result] = worker.submit(job)
        # Watched from here, because only Linux enforces a process's own limit on memory.
        while wait([done], _LOOK_EVERY_SECONDS).not_done:
            if _stopping.is_set():
                raise busy()
            if process.memory_info().rss - before > cap * 1e6:
                raise _too_large(cap)
            if time.monotonic() > deadline:
                raise TooHeavyError(
                    "That is more work than the server does for one request (at most {seconds} s).",
                    seconds=seconds,
                )
        keep = not isinstance(done.exception(), BrokenExecutor) and _is_lean(process)
        return done.result()
    finally:
        if keep:
            _idle.put(worker)
        else:
            worker.shutdown(wait=False, kill_workers=True)


def _is_lean(process: psutil.Process) -> bool:
    try:
        return process.memory_info().rss < MOST_KEPT_MEGABYTES * 1e6
    except psutil.NoSuchProcess:
        return False


class Lane:
    """Runs `size` jobs at a time, for `seconds` each, lets `queue` more wait, and refuses the rest at once.

    A job is run again if its worker dies, so it must be safe to repeat.
    """

    def __init__(self, size: int, queue: int, seconds: float) -> None:
        self.size, self.queue, self.seconds = size, queue, seconds
        self._places, self._watchers = threading.Semaphore(size + queue), ThreadPoolExecutor(size)

    def run(
        self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments, megabytes: float = math.inf
    ) -> _Result:
        return self.submit(work, *arguments, megabytes=megabytes).result()

    def submit(
        self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments, megabytes: float = math.inf
    ) -> Future[_Result]:
        """`megabytes` caps how much the worker may grow during the job, its imports included."""
        if _stopping.is_set() or not self._places.acquire(blocking=False):
            raise busy()
        future = self._watchers.submit(self._see_through, partial(work, *arguments), megabytes)
        future.add_done_callback(lambda done: self._places.release() if done.cancelled() else None)
        return future

    def _see_through(self, job: Callable[[], _Result], megabytes: float) -> _Result:
        try:
            for worker in (_any_worker, _new_worker):
                try:
                    if not _stopping.is_set():
                        return _attempt(worker(), job, self.seconds, megabytes)
                except (BrokenExecutor, psutil.NoSuchProcess):
                    log.warning("A worker died in mid-job. The system may be short of memory.")
            # Native code aborts when it is refused a vast allocation, before there is any growth to see.
            raise busy() if megabytes == math.inf else _too_large(megabytes)
        finally:
            self._places.release()


# So that a race never waits behind a poster, nor the editor behind either.
SOLVERS = Lane(size=2, queue=30, seconds=180)
LONG_JOBS = Lane(size=1, queue=4, seconds=180)
SHORT_JOBS = Lane(size=2, queue=10, seconds=30)
