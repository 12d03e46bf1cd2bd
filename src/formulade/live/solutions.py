"""Gets the bots' and the coach's solutions from the workers, so that the server itself solves nothing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Semaphore

from formulade.bots.solver.cache import supplied_by
from formulade.bots.workload import solve_packed
from formulade.workers.pool import SOLVERS, busy

_REQUESTS = Semaphore(24)
"""Those that may be waiting at once, which leaves threads for everyone else."""


def solved_by_workers() -> AbstractContextManager[None]:
    """Within it, a bot that lacks a solution waits for a worker. So hold no lock."""
    return supplied_by(lambda problem: SOLVERS.run(solve_packed, problem))


@contextmanager
def waiting_for_bots() -> Iterator[None]:
    """The same, for a thread of the web server's. It refuses at once if too many are waiting."""
    if not _REQUESTS.acquire(blocking=False):
        raise busy()
    try:
        with solved_by_workers():
            yield
    finally:
        _REQUESTS.release()
