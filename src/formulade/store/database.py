"""Opens the database, and brings it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError

from formulade.errors import BadFileError

FILE_NAME = "formulade.sqlite"


def open_database(folder: Path) -> Engine:
    file = folder / FILE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        engine = create_engine(URL.create("sqlite", database=str(file)), connect_args={"timeout": 15})
        event.listen(engine, "connect", _tune)
        event.listen(engine, "begin", _begin)
        with engine.begin() as connection:
            migrate(connection)
    except CommandError as error:
        raise BadFileError(
            "{file} was written by a newer Formulade. Update to open it.", file=file
        ) from error
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "orig", None) or getattr(error, "strerror", error)
        raise BadFileError("Can't open the database {file}: {reason}.", file=file, reason=reason) from error
    return engine


def reading(engine: Engine) -> Connection:
    """A connection that sees one moment of the database, and keeps no writer waiting."""
    snapshot = {} if engine.dialect.name == "sqlite" else {"isolation_level": "REPEATABLE READ"}
    return engine.connect().execution_options(reading=True, **snapshot)


def migrate(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)


def _tune(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transactions leave out schema changes, so a killed migration would stay half done.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # Taking the write lock first makes writers queue, where a later upgrade of the lock would fail.
    connection.exec_driver_sql(
        "BEGIN" if connection.get_execution_options().get("reading") else "BEGIN IMMEDIATE"
    )
