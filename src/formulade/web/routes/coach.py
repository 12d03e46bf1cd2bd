"""The coach's advice on the question that a person is being asked."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from formulade.bots.coaching.coach import Advice, advise
from formulade.errors import FormuladeError
from formulade.live.solutions import waiting_for_bots
from formulade.web.context import Person, Races
from formulade.web.routes.replies import helping

router = APIRouter(include_in_schema=False)


class Ranking(TypedDict):
    seat: int
    kind: str
    round: int
    ranking: list[Advice]


@router.get("/api/races/{race_id}/advice")
def advice(races: Races, person: Person, race_id: str) -> Ranking:
    """The holder of the seat that is asked, if the race allows the coach. It unrates the race."""
    live = races.get(race_id)
    live.require_holder(person)
    game = live.game
    race, asking = game.weekend.race, game.asking
    if not game.weekend.setup.coach:
        raise FormuladeError("This race is driven without the coach.")
    if race is None or asking is None or not live.question_for(person):
        raise FormuladeError("There is no choice to advise on now.")
    with helping(races, race_id, person, "hint"), waiting_for_bots():
        ranking = advise(race, game.weekend.setup.aim)
    return {"seat": asking.seat, "kind": asking.kind, "round": race.round, "ranking": ranking}
