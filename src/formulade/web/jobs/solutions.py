"""Gets the bots' and the coach's solutions from the workers, with no race locked and no thread held.

Whatever needs a solution that is not on disk is broken off by `Unsolved`, before it has stored anything,
and is done again from the beginning once the solution is there.
"""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from starlette.types import ASGIApp, Receive, Scope, Send

from formulade.bots.solver.cache import supplied_by
from formulade.bots.solver.problem import Problem
from formulade.bots.workload import solve_to_disk
from formulade.workers.pool import SOLVERS, busy

_REMEMBERED_SECONDS = 30
"""A failure is not tried again for this long."""
MOST_AHEAD = 2
"""Solutions being made before anything waits for them."""


class _Order(NamedTuple):
    done: Future[None]
    forget_at: float = float("inf")


class Unsolved(Exception):  # noqa: N818
    def __init__(self, done: Future[None]) -> None:
        self.done = done


_orders: dict[str, _Order] = {}
_lock = threading.Lock()
_ahead = threading.Semaphore(MOST_AHEAD)


def _fill(problem: Problem, name: str, done: Future[None]) -> None:
    try:
        SOLVERS.run(solve_to_disk, problem)
        done.set_result(None)
    except Exception as error:
        done.set_exception(error)
    with _lock:
        _orders[name] = _Order(done, time.monotonic() + _REMEMBERED_SECONDS)


def _ordered(problem: Problem, name: str) -> Future[None]:
    with _lock:
        for old in [each for each, order in _orders.items() if order.forget_at < time.monotonic()]:
            del _orders[old]
        if name not in _orders:
            if sum(not order.done.done() for order in _orders.values()) >= SOLVERS.size + SOLVERS.queue:
                raise busy()
            done: Future[None] = Future()
            # So that one waiter who gives up does not cancel it for the rest.
            done.set_running_or_notify_cancel()
            _orders[name] = _Order(done)
            threading.Thread(target=_fill, args=[problem, name, done], daemon=True).start()
        return _orders[name].done


def order_and_break_off(problem: Problem, name: str) -> None:
    if not (done := _ordered(problem, name)).done():
        raise Unsolved(done)
    done.result()


def order_and_wait(problem: Problem, name: str) -> None:
    """For work done ahead of need, which gives up if there is much of that."""
    if not _ahead.acquire(blocking=False):
        raise busy()
    try:
        _ordered(problem, name).result()
    finally:
        _ahead.release()


async def once_solved(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Sets `waited_ms` in the request's state, as that time must not count on a driver's stopwatch."""
    began = time.monotonic()
    with supplied_by(order_and_break_off):
        while True:
            scope["state"]["waited_ms"] = int(1000 * (time.monotonic() - began))
            try:
                return await app(dict(scope), receive, send)
            except Unsolved as unsolved:
                # A failure is raised in the next go, where the route can answer for it.
                with suppress(Exception):
                    await asyncio.wrap_future(unsolved.done)
