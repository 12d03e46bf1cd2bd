"""Spreads a series over processes, and gives back its races in order."""

import multiprocessing
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from formulade.errors import FormuladeError
from formulade.study.cluster import cluster
from formulade.study.series import Batch, Failure, RaceRows, Series, Workers, run_batch

_LARGEST_BATCH = 10
_BATCHES_AHEAD = 4
_MOST_ON_WINDOWS = 61


def run_series(
    series: Series, races: int, jobs: int | None, scheduler: str | None
) -> Generator[RaceRows | Failure, None, None]:
    """Closing the generator stops the work."""
    jobs = min(jobs or _cores(), races)
    if scheduler is None and jobs == 1:
        if failure := series.prepare():
            yield failure
        else:
            yield from map(series.run, range(1, races + 1))
        return
    pickled = pickle.dumps(series)
    with _processes(pickled, jobs) if scheduler is None else cluster(pickled, scheduler) as workers:
        # Solved once here, the bots' tables are on disk for every worker on this machine.
        if failure := series.prepare():
            yield failure
        else:
            yield from _in_order(workers, races)


def _in_order(workers: Workers, races: int) -> Iterator[RaceRows | Failure]:
    """Only a few batches are under way at once, so memory does not grow with the races."""
    waiting: deque[Callable[[], Batch]] = deque()
    first = 1
    while waiting or first <= races:
        ahead = workers.size() * _BATCHES_AHEAD
        while first <= races and len(waiting) < ahead:
            # Batches shrink towards the end, so that the workers finish together.
            size = min(max((races - first) // ahead, 1), _LARGEST_BATCH)
            waiting.append(workers.submit(range(first, first + size)))
            first += size
        yield from waiting.popleft()()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(pickled: bytes, jobs: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    # By file, since before Python 3.11.5 a pool hangs if a worker dies while a large task fills its pipe.
    folder = TemporaryDirectory()
    (file := Path(folder.name, "series")).write_bytes(pickled)

    def submit(numbers: range) -> Callable[[], Batch]:
        with _interrupts_held():
            return pool.submit(_run_from, file, numbers).result

    try:
        yield Workers(lambda: jobs, submit)
    except BrokenProcessPool as error:
        raise FormuladeError(
            "A worker process died: it ran out of memory, or a bot ended it. Try --jobs 1."
        ) from error
    finally:
        # The pool alone would wait for the races under way, and a bot may never answer.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()
        folder.cleanup()


def _run_from(file: Path, numbers: range) -> Batch:
    return run_batch(file.read_bytes(), numbers)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C can't catch it in its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
