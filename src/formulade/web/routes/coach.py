"""The coach's advice on the question that a person is being asked."""

from typing import Any

from fastapi import APIRouter

from formulade.bots.coaching.coach import advise
from formulade.errors import FormuladeError
from formulade.live.solutions import waiting_for_bots
from formulade.web.context import Person, Races

router = APIRouter(include_in_schema=False)


@router.get("/api/races/{race_id}/advice")
def advice(races: Races, person: Person, race_id: str) -> dict[str, Any]:
    """The holder of the seat that is asked, if the race allows the coach."""
    live = races.get(race_id)
    live.require_holder(person)
    game = live.game
    race, asking = game.weekend.race, game.asking
    if not game.weekend.setup.coach:
        raise FormuladeError("This race is driven without the coach.")
    if race is None or asking is None or not live.question_for(person):
        raise FormuladeError("There is no choice to advise on now.")
    with waiting_for_bots():
        ranking = advise(race)
    return {
        "seat": asking.seat,
        "kind": asking.kind,
        "round": race.round,
        "ranking": [each._asdict() for each in ranking],
    }
