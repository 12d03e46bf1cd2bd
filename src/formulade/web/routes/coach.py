"""The coach's advice on the question that a person is being asked."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends

from formulade.bots.coach import advise
from formulade.errors import FormuladeError
from formulade.season.game import Game
from formulade.web.context import Races

router = APIRouter()


def _game(races: Races, race_id: str) -> Game:
    return races.game(race_id)


StudiedGame = Annotated[Game, Depends(_game)]
"""The one way in which the coach and the review reach a race."""


# Not async: a first solution takes seconds, and must wait in a worker thread.
@router.get("/api/races/{race_id}/advice")
def advice(game: StudiedGame) -> dict[str, Any]:
    race, asking = game.weekend.race, game.asking
    if not game.weekend.setup.coach:
        raise FormuladeError("This race is driven without the coach.")
    if race is None or asking is None:
        raise FormuladeError("There is no choice to advise on now.")
    return {
        "seat": asking.seat,
        "kind": asking.kind,
        "round": race.round,
        "ranking": [each._asdict() for each in advise(race)],
    }
