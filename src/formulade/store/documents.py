"""Things that are stored and changed whole, each kind on a shelf of its own."""

import secrets
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from formulade.errors import NotFoundError, StaleError
from formulade.store.database import reading
from formulade.store.tables import documents

Json = dict[str, Any]

_COLUMNS = select(documents.c.id, documents.c.revision, documents.c.updated, documents.c.content)


class Document(NamedTuple):
    id: str
    revision: int
    updated: float
    content: Json


class Shelf:
    def __init__(self, engine: Engine, kind: str) -> None:
        self._engine = engine
        self._kind = kind

    def add(self, content: Json, document_id: str | None = None) -> Document:
        """Raises `StaleError` if that id is taken."""
        document = Document(document_id or secrets.token_hex(8), 1, time.time(), content)
        try:
            with self._engine.begin() as db:
                db.execute(insert(documents), {"kind": self._kind, **document._asdict()})
        except IntegrityError as error:
            raise StaleError("This was changed elsewhere meanwhile. Reload the page.") from error
        return document

    def find(self, document_id: str) -> Document | None:
        with reading(self._engine) as db:
            row = db.execute(_COLUMNS.where(self._is(document_id))).first()
        return Document(*row) if row else None

    def get(self, document_id: str) -> Document:
        with self._engine.connect() as db:
            return self._locked(db, document_id)

    def all(self) -> list[Document]:
        """The latest changed first."""
        query = _COLUMNS.where(documents.c.kind == self._kind).order_by(documents.c.updated.desc())
        with reading(self._engine) as db:
            return [Document(*row) for row in db.execute(query)]

    def change(self, document_id: str, edit: Callable[[Json], Json], revision: int | None = None) -> Document:
        """Reads, edits and writes in one transaction, so `edit` must not use the database itself.

        Raises `StaleError` if `revision` is given and is no longer the latest.
        """
        with self._engine.begin() as db:
            old = self._locked(db, document_id)
            if revision not in (None, old.revision):
                raise StaleError("This was changed elsewhere meanwhile. Reload the page.")
            new = Document(document_id, old.revision + 1, time.time(), edit(old.content))
            db.execute(update(documents).where(self._is(document_id)).values(new._asdict()))
        return new

    def delete(self, document_id: str) -> None:
        with self._engine.begin() as db:
            db.execute(delete(documents).where(self._is(document_id)))

    def _is(self, document_id: str) -> ColumnElement[bool]:
        return (documents.c.kind == self._kind) & (documents.c.id == document_id)

    def _locked(self, db: Connection, document_id: str) -> Document:
        row = db.execute(_COLUMNS.where(self._is(document_id)).with_for_update()).first()
        if row is None:
            raise NotFoundError("This is not here. It may have been deleted.")
        return Document(*row)
