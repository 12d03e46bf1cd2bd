"""Stored championships, kept in step with their races."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import Depends
from sqlalchemy import Engine

from formulade.errors import NotFoundError
from formulade.season.championship import Championship
from formulade.season.championship_rounds import round_awaiting, with_finish
from formulade.season.game import Game
from formulade.store.documents import Document, Shelf
from formulade.web.context import Database, Races
from formulade.web.live import LiveRaces


class Stored(NamedTuple):
    id: str
    revision: int
    season: Championship


def _read(document: Document) -> Stored:
    return Stored(document.id, document.revision, Championship.model_validate(document.content))


class SeasonShelf:
    def __init__(self, database: Engine, races: LiveRaces) -> None:
        self._shelf = Shelf(database, "season")
        self._races = races

    def add(self, season: Championship) -> str:
        return self._shelf.add(season.model_dump(mode="json")).id

    def all(self) -> list[Stored]:
        return [_read(document) for document in self._shelf.all()]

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

    def change(
        self, season_id: str, edit: Callable[[Championship], Championship], revision: int | None = None
    ) -> None:
        self._shelf.change(
            season_id, lambda old: edit(Championship.model_validate(old)).model_dump(mode="json"), revision
        )

    def delete(self, season_id: str) -> None:
        self._shelf.delete(season_id)

    def take_result(self, race_id: str, game: Game) -> None:
        part_of = game.weekend.setup.season
        if part_of is None or not game.over:
            return
        # A race outlives its championship.
        with suppress(NotFoundError):
            # Looked at first, since even an empty change would make the organiser's open form stale.
            if round_awaiting(_read(self._shelf.get(part_of.id)).season, race_id):
                self.change(part_of.id, lambda season: with_finish(season, race_id, game.weekend))

    def _reopen(self, season_id: str, race_id: str) -> None:
        def without_race(season: Championship) -> Championship:
            number = round_awaiting(season, race_id)
            return season.with_round(number, race=None, line_up=[]) if number else season

        self.change(season_id, without_race)


async def _seasons(database: Database, races: Races) -> SeasonShelf:
    return SeasonShelf(database, races)


Seasons = Annotated[SeasonShelf, Depends(_seasons)]
