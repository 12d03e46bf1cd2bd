"""Stored companions. Each is one small document, and its log is more of them, a page each."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Connection, Engine

from formulade.cardboard.actions import Logged
from formulade.circuits.layout import Climate
from formulade.errors import NotFoundError
from formulade.library.invitations import Invitations
from formulade.play.secret_dice import new_seed
from formulade.play.setup import Setup
from formulade.reading import Json
from formulade.store.channel import announce
from formulade.store.database import writing
from formulade.store.documents import Document, Documents, OwnDocuments

_PAGE = 100
"""Log entries. A tap rewrites only the last page."""
_LOG = TypeAdapter(list[Logged])


class CompanionFile(BaseModel, frozen=True):
    name: str
    setup: Setup
    climate: Climate
    seed: str
    holders: list[str | None]
    hosts: list[str] = []
    """Besides its owner. Each holds a seat."""
    length: int = 0
    """Of its log."""
    stage: Literal["grid", "race", "over"] = "grid"
    round: int = 0
    winner: str | None = None

    def seated(self, holders: Sequence[str | None]) -> "CompanionFile":
        hosts = [person for person in self.hosts if person in holders]
        return self.model_copy(update={"holders": list(holders), "hosts": hosts})


class StoredCompanion(NamedTuple):
    id: str
    revision: int
    updated: float
    file: CompanionFile
    owner: str


def _read(document: Document) -> StoredCompanion:
    file = CompanionFile.model_validate(document.content)
    return StoredCompanion(document.id, document.revision, document.updated, file, document.owner)


def _guests_of(content: Json) -> dict[str, str]:
    seats = zip(content["holders"], content["setup"]["seats"], strict=True)
    return {person: seat["name"] for person, seat in reversed(list(seats)) if person}


class Companions:
    """Given a connection, it works inside that connection's transaction. The caller must check who may."""

    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def add(
        self,
        setup: Setup,
        owner: str,
        holders: Sequence[str | None],
        name: str,
        climate: Climate | None = None,
    ) -> str:
        file = CompanionFile(
            name=name, setup=setup, climate=climate or Climate(), seed=new_seed(), holders=list(holders)
        )
        return self._own(owner).add(file.model_dump(mode="json")).id

    def of(self, person: str) -> list[StoredCompanion]:
        """Those that they own or drive in, the latest changed first."""
        documents = (*self._own(person).all(), *self._own(person).joined())
        return sorted(map(_read, documents), key=lambda stored: -stored.updated)

    def among(self, ids: Iterable[str]) -> list[StoredCompanion]:
        """Those that still exist."""
        return [_read(found) for each in ids if (found := Documents(self._database, "companion").find(each))]

    def get(self, companion_id: str) -> StoredCompanion:
        if (document := Documents(self._database, "companion").find(companion_id)) is None:
            raise NotFoundError("There is no such race. It may have been deleted.")
        return _read(document)

    def revisions(self, ids: Collection[str]) -> dict[str, int]:
        return Documents(self._database, "companion").revisions(ids) if ids else {}

    def log(self, companion_id: str, start: int, end: int) -> list[Logged]:
        pages, first = Documents(self._database, "companion-log"), start // _PAGE
        numbers = range(first, (end - 1) // _PAGE + 1) if start < end else ()
        entries = [entry for n in numbers for entry in pages.get(f"{companion_id}/{n}").content["log"]]
        return _LOG.validate_python(entries[start - first * _PAGE : end - first * _PAGE])

    def write(self, companion_id: str, number: int, entry: Logged) -> None:
        """Only inside `change`, which must store the log's new length."""
        added = _LOG.dump_python([entry], mode="json", exclude_none=True)
        Documents(self._database, "companion-log").put(
            f"{companion_id}/{number // _PAGE}", lambda page: {"log": (page["log"] if page else []) + added}
        )

    def change(self, companion_id: str, edit: Callable[[CompanionFile], CompanionFile]) -> StoredCompanion:
        """Other writers wait meanwhile."""

        def edited(content: Json) -> Json:
            return edit(CompanionFile.model_validate(content)).model_dump(mode="json")

        with writing(self._database) as db:
            announce(db, companion_id)
            return _read(Documents(db, "companion", _guests_of).change(companion_id, edited))

    def reseat(self, companion_id: str, changes: Mapping[str, tuple[str | None, str | None]]) -> None:
        """Each name's seat goes from one person to another, unless a third has taken it."""

        def follow(file: CompanionFile) -> CompanionFile:
            holders = list(file.holders)
            for n, seat in enumerate(file.setup.seats):
                if seat.name in changes and holders[n] in (None, changes[seat.name][0]):
                    holders[n] = changes[seat.name][1]
            return file.seated(holders)

        with suppress(NotFoundError):
            self.change(companion_id, follow)

    def dismiss(self, companion_id: str, people: Collection[str]) -> None:
        """They are hosts no longer, and keep their seats."""

        def without(file: CompanionFile) -> CompanionFile:
            return file.model_copy(update={"hosts": [host for host in file.hosts if host not in people]})

        with suppress(NotFoundError):
            self.change(companion_id, without)

    def delete(self, companion_id: str) -> None:
        with suppress(NotFoundError), writing(self._database) as db:
            # Changing it first waits for a tap that is being stored, which may begin a page.
            length = Companions(db).change(companion_id, lambda file: file).file.length
            for page in range(length // _PAGE + 1):
                Documents(db, "companion-log").delete(f"{companion_id}/{page}")
            Documents(db, "companion").delete(companion_id)
            Invitations(db).withdraw(companion_id)

    def _own(self, person: str) -> OwnDocuments:
        return OwnDocuments(self._database, "companion", person, _guests_of)
