"""Spreads a series over processes, and gives back its races in order."""

import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from loky import cpu_count

from formulade.errors import FormuladeError
from formulade.study.cluster import cluster
from formulade.study.series import Batch, Numbered, Workers, Yield, run_batch
from formulade.workers.pool import processes

_LARGEST_BATCH = 10
_BATCHES_AHEAD = 4


def run_series(
    series: Numbered[Yield], races: int, jobs: int | None, scheduler: str | None
) -> Generator[Yield, None, None]:
    """Closing the generator stops the work."""
    jobs = min(jobs or cpu_count(), races)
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


def _in_order(workers: Workers, races: int) -> Iterator[Any]:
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


@contextmanager
def _processes(pickled: bytes, jobs: int) -> Iterator[Workers]:
    pool = processes(jobs)
    # By file, since a pool can hang if a worker dies while a large task fills its pipe.
    folder = TemporaryDirectory()
    (file := Path(folder.name, "series")).write_bytes(pickled)

    def submit(numbers: range) -> Callable[[], Batch]:
        with _interrupts_held():
            wait: Callable[[], Batch] = pool.submit(_run_from, file, numbers).result
        return wait

    try:
        yield Workers(lambda: jobs, submit)
    except BrokenExecutor as error:
        raise FormuladeError(
            "A worker process died: it ran out of memory, or a bot ended it. Try --jobs 1."
        ) from error
    finally:
        # A bot may never answer, so the races under way are not waited for.
        pool.shutdown(kill_workers=True)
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
