"""Copies a whole database to a file and back, whether it is SQLite or PostgreSQL at either end."""

import base64
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from alembic.util import CommandError
from sqlalchemy import (
    JSON,
    Connection,
    Engine,
    LargeBinary,
    MetaData,
    Table,
    create_engine,
    insert,
    select,
    text,
)
from sqlalchemy.exc import OperationalError, StatementError

from formulade.errors import BadFileError
from formulade.store import backup_file, postgres, sqlite
from formulade.store.database import FILE_NAME, Place, connected, migrate, name_of, reading, revision_of
from formulade.store.failures import forbids_writing
from formulade.store.tables import keys, metadata

Counts = dict[str, int]
"""The rows of each table."""

_ROWS_AT_ONCE = 200
_BYTES_AT_ONCE = 500_000
_CLOSING_SECONDS = 1


def back_up(place: Place, file: Path) -> Counts:
    """One moment of the database. It is not upgraded, so an older server can go on using it."""
    counts: Counts = {}
    with connected(place, must_exist=True) as engine, reading(engine) as db:
        schema = str(revision_of(db))
        backup_file.write(file, schema, _lines(db, tables_at(schema), counts))
    return counts


def restore(file: Path, place: Place, replace: bool = False) -> Counts:
    """In one transaction: builds the schema that the backup had, fills it, and upgrades it."""
    schema = backup_file.check(file)
    try:
        tables = tables_at(schema)
    except CommandError as error:
        raise backup_file.too_new(file) from error
    with connected(place) as engine:
        _require_idle(place, engine)
        with engine.begin() as db:
            migrate(db)
            if not replace and _holds_anything(db):
                raise BadFileError(
                    "{place} is not empty. Add --replace to lose what it holds.", place=name_of(place)
                )
            metadata.drop_all(db)
            db.execute(text("DROP TABLE alembic_version"))
            migrate(db, schema)
            counts = _fill(db, tables, file)
            migrate(db)
    return counts


def tables_at(schema: str) -> list[Table]:
    """As the migrations left them at that revision, each after those that it refers to."""
    engine, then = create_engine("sqlite://"), MetaData()
    try:
        with engine.begin() as db:
            migrate(db, schema)
            then.reflect(db, only=lambda name, _: name != "alembic_version")
    finally:
        engine.dispose()
    for column in (column for table in then.tables.values() for column in table.columns):
        is_json = isinstance(column.type, JSON)
        column.type = JSON(none_as_null=bool(column.nullable)) if is_json else column.type.as_generic()
    return then.sorted_tables


def _lines(db: Connection, tables: list[Table], counts: Counts) -> Iterator[object]:
    for table in tables:
        yield {"table": table.name, "columns": table.columns.keys()}
        counts[table.name] = 0
        at_once = 1 if _binary(table) else _ROWS_AT_ONCE
        with db.execute(select(table).execution_options(yield_per=at_once)) as rows:
            for row in rows:
                counts[table.name] += 1
                yield tuple(row)
    yield {"rows": counts}


def _binary(table: Table) -> list[str]:
    return [column.name for column in table.columns if isinstance(column.type, LargeBinary)]


def _require_idle(place: Place, engine: Engine) -> None:
    """A running server would go on from the races in its memory, and write them over the restored ones."""
    # One that has only just stopped may still be closing its connections.
    give_up = time.monotonic() + _CLOSING_SECONDS
    while sqlite.in_use(place / FILE_NAME) if isinstance(place, Path) else postgres.in_use(engine):
        if time.monotonic() > give_up:
            raise BadFileError("{place} is in use. Stop its servers first.", place=name_of(place))
        time.sleep(0.1)


def _holds_anything(db: Connection) -> bool:
    # Merely starting a server stores a key, which opens nothing if there is nothing else.
    return any(db.execute(select(t).limit(1)).first() for t in metadata.sorted_tables if t is not keys)


def _fill(db: Connection, tables: list[Table], file: Path) -> Counts:
    named, counts = {table.name: table for table in tables}, Counts()
    with backup_file.complaints(file):
        for name, rows in _batches(file, counts):
            # A column left out would take its default, and a race would lose its owner.
            if rows[0].keys() != set(named[name].columns.keys()):
                raise backup_file.damaged(file)
            for column in _binary(named[name]):
                rows = [{**row, column: base64.b64decode(row[column], validate=True)} for row in rows]
            try:
                db.execute(insert(named[name]), rows)
            except StatementError as error:
                # A value of the wrong type is a programming error to both drivers, as is a lost grant.
                if isinstance(error, OperationalError) or forbids_writing(error.orig):
                    raise
                raise backup_file.damaged(file) from error
    if counts.keys() != named.keys():
        raise backup_file.damaged(file)
    return counts


def _batches(file: Path, counts: Counts) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    table, columns, rows, size, promised = "", list[str](), list[dict[str, Any]](), 0, None
    for line, length in backup_file.read(file):
        if rows and (size > _BYTES_AT_ONCE or not isinstance(line, list)):
            yield table, rows
            rows, size = [], 0
        if isinstance(line, list):
            rows.append(dict(zip(columns, line, strict=True)))
            size += length
            counts[table] += 1
        elif "table" in line:
            table, columns = line["table"], line["columns"]
            counts[table] = 0
        else:
            promised = line["rows"]
    if promised != counts:
        raise backup_file.damaged(file)
