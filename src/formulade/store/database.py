"""Opens the database, SQLite or PostgreSQL, and brings it up to date."""

import secrets
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, event, func, select, text
from sqlalchemy.exc import DBAPIError

from formulade.errors import BadFileError, NotFoundError
from formulade.store import postgres, sqlite
from formulade.store.failures import forbids_writing, note_failure, reason_for

FILE_NAME = "formulade.sqlite"

Place = Path | str
"""The folder of an SQLite file, or a PostgreSQL URL."""


def open_database(place: Place) -> Engine:
    with explained(place):
        engine = connect(place)
        try:
            with engine.begin() as connection:
                migrate(connection)
        except BaseException:
            engine.dispose()
            raise
    return engine


def connect(place: Place) -> Engine:
    """Leaves the schema as it is."""
    engine = sqlite.connect(place / FILE_NAME) if isinstance(place, Path) else postgres.connect(place)
    event.listen(engine, "handle_error", note_failure)
    engine.update_execution_options(process=secrets.token_hex(8))
    return engine


@contextmanager
def connected(place: Place, must_exist: bool = False) -> Iterator[Engine]:
    """For a command. It leaves the schema as it is, and puts failures in plain words."""
    unused = NotFoundError("No server keeps its races at {place}.", place=name_of(place))
    with explained(place):
        if must_exist and isinstance(place, Path) and not (place / FILE_NAME).exists():
            raise unused
        engine = connect(place)
        try:
            if must_exist:
                with reading(engine) as db:
                    if not revision_of(db):
                        raise unused
            yield engine
        finally:
            engine.dispose()


def revision_of(db: Connection) -> str | None:
    return MigrationContext.configure(db).get_current_revision()


def name_of(place: Place) -> str:
    """Safe to print."""
    return str(place / FILE_NAME) if isinstance(place, Path) else postgres.without_secrets(place)


@contextmanager
def explained(place: Place) -> Iterator[None]:
    """Puts the failures of opening a database in plain words."""
    try:
        yield
    except CommandError as error:
        raise BadFileError(
            "{file} was written by a newer Formulade. Update to open it.", file=name_of(place)
        ) from error
    except (OSError, DBAPIError) as error:
        if isinstance(place, Path) and forbids_writing(getattr(error, "orig", None)):
            raise BadFileError(
                "Can't write to {file}: {reason}. The disk may be full, or read-only for this user.",
                file=name_of(place),
                reason=reason_for(error),
            ) from error
        raise BadFileError(
            "Can't open the database {file}: {reason}.", file=name_of(place), reason=reason_for(error)
        ) from error


def is_postgres(database: Engine | Connection) -> bool:
    return database.dialect.name == "postgresql"


def reading(database: Engine | Connection) -> AbstractContextManager[Connection]:
    """A connection that sees one moment of the database and keeps no writer waiting, or the one given."""
    if isinstance(database, Connection):
        return nullcontext(database)
    snapshot = {"isolation_level": "REPEATABLE READ"} if is_postgres(database) else {}
    return database.connect().execution_options(reading=True, **snapshot)


@contextmanager
def writing(database: Engine | Connection) -> Iterator[Connection]:
    """A transaction, or a part of the one given that can fail without spoiling the rest."""
    if isinstance(database, Connection):
        with database.begin_nested():
            yield database
    else:
        with database.begin() as db:
            yield db


def lock(db: Connection, kind: str, name: str = "") -> None:
    """Queues the transactions that ask for this name, which need not be a row yet.

    SQLite has one writer at a time anyway.
    """
    if is_postgres(db):
        db.execute(select(func.pg_advisory_xact_lock(*(zlib.crc32(t.encode()) >> 1 for t in (kind, name)))))


def migrate(connection: Connection, revision: str = "head") -> None:
    if is_postgres(connection):
        # Another process may be in the middle of a long upgrade.
        connection.execute(text("SET LOCAL lock_timeout = 0"))
    lock(connection, "schema")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, revision)
