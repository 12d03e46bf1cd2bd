"""Stored championships, kept in step with their races."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends
from sqlalchemy import Engine

from formulade.championship.model import Championship
from formulade.championship.rounds import round_awaiting, with_finish
from formulade.errors import NotFoundError, NotYoursError
from formulade.live.race import LiveRace
from formulade.live.races import Change, LiveRaces
from formulade.play.game import Game
from formulade.reading import Json
from formulade.store.documents import Document, OwnShelf, Shelf
from formulade.web.context import Database, Person, Races

Edit = Callable[[Championship], Championship]


class Stored(NamedTuple):
    id: str
    revision: int
    season: Championship
    owner: str


def _read(document: Document) -> Stored:
    return Stored(
        document.id, document.revision, Championship.model_validate(document.content), document.owner
    )


def _guests_of(content: Json) -> dict[str, str]:
    return {person: name for name, person in content.get("holders", {}).items()}


def _editing(edit: Edit) -> Callable[[Json], Json]:
    return lambda old: edit(Championship.model_validate(old)).model_dump(mode="json")


def _reseated(moves: dict[str, tuple[str | None, str | None]], race: LiveRace) -> Change:
    """`moves` has the old and new holder of each seat's name. A seat that has changed hands since is left."""
    setup, holders = race.game.weekend.setup, list(race.holders)
    for n, seat in enumerate(setup.seats):
        if seat.name in moves and holders[n] == moves[seat.name][0]:
            holders[n] = moves[seat.name][1]
    return Change() if race.game.over else Change(holders=tuple(holders))


class SeasonShelf:
    def __init__(self, database: Engine, races: LiveRaces, person: str = "") -> None:
        """`person` is who is asking. By default it is nobody, who owns nothing."""
        self._shelf = Shelf(database, "season", _guests_of)
        self._own = OwnShelf(database, "season", person, _guests_of)
        self._person = person
        self._races = races

    def add(self, season: Championship) -> str:
        return self._own.add(season.model_dump(mode="json")).id

    def all(self) -> list[Stored]:
        return [_read(document) for document in self._own.all()]

    def joined(self) -> list[Stored]:
        return [_read(document) for document in self._own.joined()]

    def revision(self, season_id: str) -> int:
        return self._shelf.get(season_id).revision

    def own(self, season_id: str) -> Stored:
        if (stored := self.get(season_id)).owner != self._person:
            raise NotYoursError("Only the championship’s organiser can do that.")
        return stored

    def get(self, season_id: str) -> Stored:
        """First catches up with any race that was deleted, or that finished just before a crash."""
        stored = _read(self._shelf.get(season_id))
        running = [round_.race for round_ in stored.season.rounds if round_.race and not round_.placings]
        for race_id in running:
            try:
                self.take_result(race_id, self._races.game(race_id))
            except NotFoundError:
                self._reopen(season_id, race_id)
        return _read(self._shelf.get(season_id)) if running else stored

    def change(self, season_id: str, edit: Edit, revision: int | None = None) -> None:
        self._own.change(season_id, _editing(edit), revision)

    def change_holders(self, season_id: str, edit: Edit) -> None:
        """Not only for the organiser, so `edit` must check who may. Races under way follow suit."""
        before: dict[str, str] = {}

        def noting(season: Championship) -> Championship:
            before.update(season.holders)
            return edit(season)

        season = _read(self._shelf.change(season_id, _editing(noting))).season
        for round_ in season.rounds:
            moves = {
                name: (before.get(entry.driver), season.holders.get(entry.driver))
                for name, entry in zip(round_.raced_as, round_.line_up, strict=False)
                if before.get(entry.driver) != season.holders.get(entry.driver)
            }
            if round_.race and moves:
                with suppress(NotFoundError):
                    if self._races.game(round_.race).weekend.setup.online:
                        self._races.change(round_.race, partial(_reseated, moves))

    def delete(self, season_id: str) -> None:
        self._own.delete(season_id)

    def take_result(self, race_id: str, game: Game) -> None:
        part_of = game.weekend.setup.season
        if part_of is None or not game.over:
            return
        # A race outlives its championship.
        with suppress(NotFoundError):
            # Only the race that the organiser started for a round counts for it, whatever a set-up claims.
            # Looked at first, since even an empty change would make the organiser's open form stale.
            if round_awaiting(_read(self._shelf.get(part_of.id)).season, race_id):
                self._shelf.change(part_of.id, _editing(lambda old: with_finish(old, race_id, game.weekend)))

    def _reopen(self, season_id: str, race_id: str) -> None:
        def without_race(season: Championship) -> Championship:
            number = round_awaiting(season, race_id)
            return season.with_round(number, race=None, line_up=[]) if number else season

        self._shelf.change(season_id, _editing(without_race))


async def _seasons(database: Database, races: Races, person: Person) -> SeasonShelf:
    return SeasonShelf(database, races, person)


Seasons = Annotated[SeasonShelf, Depends(_seasons)]
