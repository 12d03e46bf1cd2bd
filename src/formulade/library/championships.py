"""Stored championships. A round's race writes its result here as it finishes: see `aftermath`."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.championship.model import Championship
from formulade.errors import NotFoundError, NotYoursError
from formulade.reading import Json
from formulade.store.documents import Document, Documents, OwnDocuments

Edit = Callable[[Championship], Championship]


class Stored(NamedTuple):
    id: str
    revision: int
    season: Championship
    owner: str


def _read(document: Document) -> Stored:
    season = Championship.model_validate(document.content)
    return Stored(document.id, document.revision, season, document.owner)


def _guests_of(content: Json) -> dict[str, str]:
    return {person: name for name, person in content.get("holders", {}).items()}


def _editing(edit: Edit) -> Callable[[Json], Json]:
    return lambda old: edit(Championship.model_validate(old)).model_dump(mode="json")


class Championships:
    def __init__(self, database: Engine | Connection, person: str = "") -> None:
        """`person` is who is asking. By default it is nobody, who owns nothing."""
        self._all = Documents(database, "season", _guests_of)
        self._own = OwnDocuments(database, "season", person, _guests_of)
        self._person = person

    def add(self, season: Championship) -> str:
        return self._own.add(season.model_dump(mode="json")).id

    def all(self) -> list[Stored]:
        return [_read(document) for document in self._own.all()]

    def joined(self) -> list[Stored]:
        return [_read(document) for document in self._own.joined()]

    def revision(self, season_id: str) -> int:
        return self._document(season_id).revision

    def get(self, season_id: str) -> Stored:
        return _read(self._document(season_id))

    def own(self, season_id: str) -> Stored:
        if (stored := self.get(season_id)).owner != self._person:
            raise NotYoursError("Only the championship’s organiser can do that.")
        return stored

    def change(self, season_id: str, edit: Edit, revision: int | None = None) -> Championship:
        return _read(self._own.change(season_id, _editing(edit), revision)).season

    def change_for_anyone(self, season_id: str, edit: Edit) -> Championship:
        """Not only for the organiser, so `edit` must check who may."""
        return _read(self._all.change(season_id, _editing(edit))).season

    def delete(self, season_id: str) -> None:
        self._own.delete(season_id)

    def _document(self, season_id: str) -> Document:
        if (document := self._all.find(season_id)) is None:
            raise NotFoundError("There is no such championship. It may have been deleted.")
        return document
