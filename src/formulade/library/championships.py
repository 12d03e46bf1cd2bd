"""Stored championships. A round's race writes its result here as it finishes: see `race_endings`."""

import secrets
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection, Engine
from typing_extensions import TypedDict

from formulade.championship.model import Championship
from formulade.championship.results import MOST_DRIVERS, MOST_ROUNDS
from formulade.errors import BadFileError, NotFoundError, NotYoursError, StaleError
from formulade.library.invitations import Invitations
from formulade.library.season_circuits import SeasonCircuits
from formulade.play.setup import Setup
from formulade.reading import Json
from formulade.store.database import writing
from formulade.store.documents import Document, Documents, OwnDocuments

Edit = Callable[[Championship], Championship]
_Result = TypeVar("_Result")


class SeasonLink(TypedDict):
    id: str
    name: str
    career: bool
    last_round: bool


class Stored(NamedTuple):
    id: str
    revision: int
    season: Championship
    owner: str

    @property
    def organisers(self) -> tuple[str, ...]:
        return () if self.season.career else (self.owner, *self.season.co_organisers)


def _read(document: Document) -> Stored:
    season = Championship.model_validate(document.content)
    return Stored(document.id, document.revision, season, document.owner)


def _guests_of(content: Json) -> dict[str, str]:
    drivers = {person: name for name, person in reversed(content.get("holders", {}).items())}
    return {**content.get("co_organisers", {}), **drivers}


def _check_size(old: Championship | None, new: Championship) -> None:
    """One that was stored before there were limits may stay as large as it is."""
    if len(new.drivers) > max(MOST_DRIVERS, len(old.drivers) if old else 0):
        raise BadFileError("A championship has room for {most} drivers.", most=MOST_DRIVERS)
    if len(new.rounds) > max(MOST_ROUNDS, len(old.rounds) if old else 0):
        raise BadFileError("A championship has room for {most} rounds.", most=MOST_ROUNDS)


def _to_store(
    db: Connection, season_id: str, old: Championship | None, new: Championship, earlier: dict[str, Json]
) -> Json:
    """First brings what is stored beside the championship in step with it."""
    _check_size(old, new)
    addresses, before = Documents(db, "deleted-race"), set(old.deleted_races if old else ())
    for race_id in set(new.deleted_races) - before:
        addresses.put(race_id, lambda _: {"season": season_id})
    for race_id in before.difference(new.deleted_races):
        addresses.delete(race_id)
    return SeasonCircuits(db, season_id).kept(old, new, earlier).model_dump(mode="json")


def season_link(database: Engine, setup: Setup) -> SeasonLink | None:
    """The championship that a race's pages lead to, unless it has been deleted."""
    if setup.season and (found := Documents(database, "season").find(setup.season.id)):
        return SeasonLink(
            id=setup.season.id,
            name=found.content["name"],
            career=setup.season.career,
            last_round=setup.season.round == len(found.content["rounds"]),
        )
    return None


def season_of_deleted_race(database: Engine, race_id: str) -> str | None:
    found = Documents(database, "deleted-race").find(race_id)
    return found and found.content["season"]


class Championships:
    def __init__(self, database: Engine | Connection, person: str = "") -> None:
        """`person` is who is asking. By default it is nobody, who owns nothing."""
        self._database = database
        self._person = person

    def all(self) -> list[Stored]:
        return [_read(document) for document in self._own(self._database).all()]

    def joined(self) -> list[Stored]:
        return [_read(document) for document in self._own(self._database).joined()]

    def changed_since(self, seconds: float, most: int = 6) -> list[Stored]:
        """Of their own and those that they have joined."""
        return [_read(document) for document in self._own(self._database).changed_since(seconds, most)]

    def revision(self, season_id: str) -> int:
        return self._document(season_id).revision

    def updated(self, season_id: str) -> float:
        """In seconds since 1970."""
        return self._document(season_id).updated

    def get(self, season_id: str) -> Stored:
        return _read(self._document(season_id))

    def own(self, season_id: str) -> Stored:
        """As its owner or a co-organiser."""
        self.require_organiser(stored := self.get(season_id))
        return stored

    def among(self, season_ids: Iterable[str]) -> list[Stored]:
        """Those that still exist."""
        return [
            _read(found) for each in season_ids if (found := Documents(self._database, "season").find(each))
        ]

    def require_organiser(self, stored: Stored) -> None:
        if stored.season.career and self._person == stored.owner:
            raise NotYoursError("A season of a career has no organiser. Only its races can change it.")
        if self._person not in stored.organisers:
            raise NotYoursError("Only the championship’s organiser can do that.")

    def require_owner(self, stored: Stored) -> None:
        self.require_organiser(stored)
        if self._person != stored.owner:
            raise NotYoursError("Only the championship’s owner can do that.")

    def circuits(self, season_id: str) -> SeasonCircuits:
        return SeasonCircuits(self._database, season_id)

    def add(self, season: Championship, after: Stored | None = None) -> str:
        """It may race the circuits that only the championship it comes `after` still has."""
        season_id = secrets.token_hex(16)
        earlier = self.circuits(after.id).copies(after.season) if after else {}
        with writing(self._database) as db:
            return self._own(db).add(_to_store(db, season_id, None, season, earlier), season_id).id

    def change(self, season_id: str, edit: Edit) -> Championship:
        self.own(season_id)
        return self.change_for_anyone(season_id, edit)

    def change_for_anyone(self, season_id: str, edit: Edit, revision: int | None = None) -> Championship:
        """Not only for the organiser, so `edit` must check who may. Past `revision`, it is stale."""

        def edited(content: Json) -> Json:
            old = Championship.model_validate(content)
            return _to_store(db, season_id, old, edit(old), {})

        with writing(self._database) as db:
            return _read(Documents(db, "season", _guests_of).change(season_id, edited, revision)).season

    def with_latest(self, season_id: str, attempt: Callable[[Stored], _Result]) -> _Result:
        """For work that can't be done inside `change`. If the championship moves on, it is tried again."""
        while True:
            stored = self.get(season_id)
            try:
                return attempt(stored)
            except StaleError:
                if self.revision(season_id) == stored.revision:
                    raise

    def choose_circuit(self, season_id: str, name: str, latest: bool) -> None:
        with writing(self._database) as db:
            inside = Championships(db, self._person)
            inside.change(season_id, lambda old: inside.circuits(season_id).with_choice(old, name, latest))

    def delete(self, season_id: str) -> None:
        """Its races stay."""
        self.require_owner(self.get(season_id))
        self.discard(season_id)

    def discard(self, season_id: str) -> None:
        """As its owner, even where that is not its organiser."""
        with writing(self._database) as db:
            emptied: Json = {"rounds": [], "deleted_races": []}
            Championships(db).change_for_anyone(season_id, lambda old: old.model_copy(update=emptied))
            self._own(db).delete(season_id)
            Invitations(db).withdraw(season_id)

    def _own(self, database: Engine | Connection) -> OwnDocuments:
        return OwnDocuments(database, "season", self._person, _guests_of)

    def _document(self, season_id: str) -> Document:
        if (document := Documents(self._database, "season").find(season_id)) is None:
            raise NotFoundError("There is no such championship. It may have been deleted.")
        return document
