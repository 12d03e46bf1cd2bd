"""What is particular to SQLite."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event

PATIENCE_SECONDS = 5


def connect(file: Path) -> Engine:
    file.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": PATIENCE_SECONDS},
        # So that writers who wait for a lock leave connections for the readers.
        max_overflow=-1,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _tune)
    event.listen(engine, "begin", _begin)
    return engine


def in_use(file: Path) -> bool:
    """Whether anything has the file open, as a running server always does."""
    if not file.exists():
        return False
    with closing(sqlite3.connect(file, timeout=0)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.Error as error:
            return _is_busy(error)
    return False


def _is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")


def _tune(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions leave out schema changes, so a killed migration would stay half done.
    connection.isolation_level = None
    give_up = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # When two processes make the file at once, this one statement fails without waiting its turn.
            if not _is_busy(error) or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    # On macOS, an ordinary sync leaves a commit in the drive's own cache.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # Taking the write lock first makes writers queue, where a later upgrade of the lock would fail.
    connection.exec_driver_sql(
        "BEGIN" if connection.get_execution_options().get("reading") else "BEGIN IMMEDIATE"
    )
