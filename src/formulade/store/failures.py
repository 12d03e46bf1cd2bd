"""A database on a bad day: what its refusals look like, and a log that they can't flood."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from sqlalchemy import Engine, exc
from sqlalchemy.engine import Dialect, ExceptionContext

DATABASE_REFUSALS = (exc.OperationalError, exc.InternalError, exc.ProgrammingError, exc.TimeoutError)
"""What SQLite calls operational, PostgreSQL spreads over three. The last is a wait for a connection."""

QUEUE_SECONDS = 5
QUIET_SECONDS = 60
REMEMBERED_SECONDS = 10
_CANNOT_WRITE = (
    *("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN"),
    # PostgreSQL's codes for a full disk, a failing one, a read-only database and a lost grant.
    *("53100", "58030", "25006", "42501"),
)

log = logging.getLogger(__name__)
_quiet_until: dict[tuple[str, type], float] = {}
_failed_writes: WeakKeyDictionary[Dialect, float] = WeakKeyDictionary()


def reason_for(error: BaseException) -> str:
    reason = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(reason).partition("\n")[0].rstrip(".")


def complain(what_failed: str, error: BaseException) -> None:
    """Logs it, unless it was logged a moment ago. `what_failed` is a fixed phrase, with no id in it."""
    if _quiet_until.get(kind := (what_failed, type(error)), 0) <= time.monotonic():
        _quiet_until[kind] = time.monotonic() + QUIET_SECONDS
        trace = None if isinstance(error, DATABASE_REFUSALS) else error
        log.warning("%s: %s", what_failed, reason_for(error), exc_info=trace)


@contextmanager
def acquired(lock: "threading.RLock") -> Iterator[None]:
    """Takes a lock whose holders use the database. If each of them waits, their waits must not add up."""
    if not lock.acquire(timeout=QUEUE_SECONDS):
        raise exc.TimeoutError("Earlier requests are still waiting for it")
    try:
        yield
    finally:
        lock.release()


def forbids_writing(error: BaseException | None) -> bool:
    """Of a driver's own error."""
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    return code.startswith(_CANNOT_WRITE)


def note_failure(context: ExceptionContext) -> None:
    """Hears every error of an engine, whoever goes on to catch it."""
    if forbids_writing(context.original_exception):
        _failed_writes[context.dialect] = time.monotonic() + REMEMBERED_SECONDS


def failed_to_write_lately(engine: Engine) -> bool:
    return _failed_writes.get(engine.dialect, 0) > time.monotonic()
