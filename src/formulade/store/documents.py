"""Things that are stored and changed whole, such as championships, circuits and presets."""

import hashlib
import secrets
import time
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, false, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from formulade.errors import BadFileError, NotFoundError, NotYoursError, StaleError
from formulade.reading import Json
from formulade.store import pictures
from formulade.store.database import lock, reading, writing
from formulade.store.keys import OPERATOR
from formulade.store.tables import documents, guests

GuestsOf = Callable[[Json], Mapping[str, str]]
"""The people who have a part in a document, each with the name that they go by there."""

MOST_OWNED = {"season": 100, "circuit": 100, "companion": 100, "preset": 200, "best": 500}
"""For each person."""
_PICTURED = ("circuit", "circuit-copy")


class Document(NamedTuple):
    id: str
    revision: int
    updated: float
    content: Json
    owner: str


_COLUMNS = select(*(documents.c[field] for field in Document._fields))


def _gone() -> NotFoundError:
    return NotFoundError("This is not here. It may have been deleted.")


class Documents:
    """Those of one kind, whoever owns them. A visitor's changes go through `OwnDocuments`.

    Given a connection, it works inside that connection's transaction.
    """

    def __init__(self, database: Engine | Connection, kind: str, guests_of: GuestsOf = lambda _: {}) -> None:
        self._database = database
        self._kind = kind
        self._guests_of = guests_of
        self._owner = OPERATOR

    def add(self, content: Json, document_id: str | None = None) -> Document:
        """Raises `StaleError` if that id is taken."""
        try:
            with writing(self._database) as db:
                self._require_room(db)
                return self._insert(db, document_id or secrets.token_hex(16), content)
        except IntegrityError as error:
            raise StaleError("This was changed elsewhere meanwhile. Reload the page.") from error

    def find(self, document_id: str) -> Document | None:
        with reading(self._database) as db:
            row = db.execute(_COLUMNS.where(self._is(document_id))).first()
        return Document(*row) if row else None

    def get(self, document_id: str) -> Document:
        if (document := self.find(document_id)) is None:
            raise _gone()
        return document

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """Of those that exist."""
        wanted = documents.c.id.in_([each for each in ids if each.isprintable()])
        query = select(documents.c.id, documents.c.revision).where(documents.c.kind == self._kind, wanted)
        with reading(self._database) as db:
            return {row.id: row.revision for row in db.execute(query)}

    def change(self, document_id: str, edit: Callable[[Json], Json], revision: int | None = None) -> Document:
        """Reads, edits and writes in one transaction, so `edit` must not open another.

        Raises `StaleError` if `revision` is given and is no longer the latest.
        """
        with writing(self._database) as db:
            if (old := self._to_change(db, document_id)) is None:
                raise _gone()
            if revision not in (None, old.revision):
                raise StaleError("This was changed elsewhere meanwhile. Reload the page.")
            return self._replace(db, old, edit)

    def put(self, document_id: str, edit: Callable[[Json | None], Json]) -> Document:
        """Changes it, or adds it even past its owner's limit. `edit` is given None if it is new."""
        with writing(self._database) as db:
            lock(db, self._kind, document_id)
            if old := self._to_change(db, document_id):
                return self._replace(db, old, edit)
            return self._insert(db, document_id, edit(None))

    def delete(self, document_id: str) -> None:
        with writing(self._database) as db:
            if self._to_change(db, document_id):
                db.execute(delete(documents).where(self._is(document_id)))
                self._hold_picture(db, document_id, {})

    def _insert(self, db: Connection, document_id: str, content: Json) -> Document:
        document = Document(document_id, 1, time.time(), content, self._owner)
        db.execute(insert(documents), {"kind": self._kind, **document._asdict()})
        self._list_guests(db, document, {})
        self._hold_picture(db, document_id, content)
        return document

    def _replace(self, db: Connection, old: Document, edit: Callable[[Json], Json]) -> Document:
        listed = self._guests_of(old.content)
        new = old._replace(revision=old.revision + 1, updated=time.time(), content=edit(old.content))
        db.execute(update(documents).where(self._is(old.id)).values(new._asdict()))
        self._list_guests(db, new, listed)
        self._hold_picture(db, new.id, new.content)
        return new

    def _hold_picture(self, db: Connection, document_id: str, content: Json) -> None:
        if self._kind in _PICTURED:
            pictures.hold(db, f"{self._kind}/{document_id}", pictures.key_in(content))

    def _is(self, document_id: str) -> ColumnElement[bool]:
        # PostgreSQL would take a NUL in an address for a fault.
        if not document_id.isprintable():
            return false()
        return (documents.c.kind == self._kind) & (documents.c.id == document_id)

    def _to_change(self, db: Connection, document_id: str) -> Document | None:
        row = db.execute(_COLUMNS.where(self._is(document_id)).with_for_update()).first()
        return Document(*row) if row else None

    def _require_room(self, db: Connection) -> None:
        """The server's own documents each belong to something else, which has its limit."""

    def _list_guests(self, db: Connection, document: Document, listed: Mapping[str, str]) -> None:
        if (people := self._guests_of(document.content)) == listed:
            return
        db.execute(delete(guests).where(guests.c.kind == self._kind, guests.c.document == document.id))
        for person, name in people.items():
            db.execute(insert(guests).values(person=person, kind=self._kind, document=document.id, name=name))


class OwnDocuments(Documents):
    """As one person sees them: they may read whatever they have the id of, and change only their own."""

    def __init__(
        self, database: Engine | Connection, kind: str, person: str, guests_of: GuestsOf = lambda _: {}
    ) -> None:
        super().__init__(database, kind, guests_of)
        self._owner = person
        self._theirs = (documents.c.owner == person) & (documents.c.kind == kind)

    def id_for(self, key: str) -> str:
        """Their own id for a key that others may use too."""
        return hashlib.sha256(f"{self._owner}/{key}".encode()).hexdigest()[:32]

    def all(self) -> list[Document]:
        """Their own, the latest changed first."""
        query = _COLUMNS.where(self._theirs).order_by(documents.c.updated.desc())
        with reading(self._database) as db:
            return [Document(*row) for row in db.execute(query)]

    def joined(self) -> list[Document]:
        """Other people's that they have a part in, the latest changed first."""
        query = (
            _COLUMNS.join_from(guests, documents)
            .where(guests.c.person == self._owner, guests.c.kind == self._kind)
            .where(documents.c.owner != self._owner)
            .order_by(documents.c.updated.desc())
        )
        with reading(self._database) as db:
            return [Document(*row) for row in db.execute(query.limit(MOST_OWNED[self._kind]))]

    def changed_since(self, seconds: float, most: int) -> list[Document]:
        """Their own and those that they have a part in, the latest changed first."""
        joined = select(guests.c.document).where(guests.c.person == self._owner, guests.c.kind == self._kind)
        ids = select(documents.c.id).where(self._theirs).union(joined)
        query = _COLUMNS.where(documents.c.kind == self._kind, documents.c.id.in_(ids))
        query = query.where(documents.c.updated > seconds).order_by(documents.c.updated.desc()).limit(most)
        with reading(self._database) as db:
            return [Document(*row) for row in db.execute(query)]

    def owns(self, document: Document) -> bool:
        return document.owner == self._owner

    def require_own(self, document: Document) -> Document:
        if not self.owns(document):
            raise NotYoursError("This is someone else’s, and only they can change it.")
        return document

    def _require_room(self, db: Connection) -> None:
        most = MOST_OWNED[self._kind]
        if (db.scalar(select(func.count()).where(self._theirs)) or 0) >= most:
            raise BadFileError("You have {n} of these, which is the limit. Delete one first.", n=most)

    def _to_change(self, db: Connection, document_id: str) -> Document | None:
        document = super()._to_change(db, document_id)
        return document and self.require_own(document)
