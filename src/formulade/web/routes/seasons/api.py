"""Making and changing championships, and starting and scoring their rounds."""

from fastapi import APIRouter
from pydantic import BaseModel

from formulade.championship.guests import seated
from formulade.championship.model import Entry
from formulade.championship.plan import Plan, planned
from formulade.championship.rounds import (
    Outcome,
    cleared,
    race_setup,
    usual_line_up,
    with_finish,
    with_outcome,
    with_race,
)
from formulade.errors import BadFileError, FormuladeError
from formulade.library.invitations import Invitations
from formulade.play.setup import PERSON
from formulade.reading import parse_json, validated
from formulade.web.catalogue import Circuits
from formulade.web.context import Body, Database, Person, Races, Sent, Upload
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.routes.seasons import sheets
from formulade.web.routes.seasons.context import Seasons, at

router = APIRouter(prefix="/api/seasons")
router.include_router(sheets.router)


class _LineUp(BaseModel):
    line_up: list[Entry]


def _plan(circuits: Circuits, body: object, kept: frozenset[str] = frozenset()) -> Plan:
    """`kept` are the circuits already on the calendar, which may since have gone."""
    plan = validated(Plan, body)
    for name in dict.fromkeys(fixture.circuit for fixture in plan.rounds):
        if name and name not in kept and not circuits.has(name):
            raise BadFileError("There is no circuit called “{name}”.", name=name[:80])
    return plan


@router.post("", status_code=201)
@limited(MAKING, body=DOCUMENT_BYTES)
def new_season(
    seasons: Seasons, circuits: Circuits, person: Person, body: Body, after: str | None = None
) -> dict[str, str]:
    """Anyone. `after` is a championship of their own, whose guests carry over."""
    plan = _plan(circuits, body)
    people = [driver.name for driver in plan.drivers if driver.driver == PERSON]
    if after:
        holders = plan.holders_from(seasons.own(after).season.holders)
    else:
        # The only person among bots can be taken to be the organiser.
        holders = {people[0]: person} if len(people) == 1 else {}
    return at(seasons.add(planned(plan).model_copy(update={"holders": holders})))


@router.put("/{season_id}")
@limited(body=DOCUMENT_BYTES)
def edit_season(
    seasons: Seasons, circuits: Circuits, season_id: str, body: Body, revision: int | None = None
) -> dict[str, str]:
    plan = _plan(circuits, body, frozenset(round_.circuit for round_ in seasons.own(season_id).season.rounds))
    seasons.change(season_id, lambda old: planned(plan, old), revision)
    return at(season_id)


@router.delete("/{season_id}", status_code=204)
def delete_season(seasons: Seasons, database: Database, season_id: str) -> None:
    seasons.own(season_id)
    seasons.delete(season_id)
    Invitations(database).withdraw(season_id)


@router.post("/{season_id}/rounds/{number}/race", status_code=201)
@limited(MAKING)
def start_round(
    seasons: Seasons,
    circuits: Circuits,
    races: Races,
    person: Person,
    season_id: str,
    number: int,
    upload: Upload,
    revision: int | None = None,
) -> dict[str, str]:
    """The organiser. With no body, the usual line-up races."""
    stored = seasons.own(season_id)
    line_up = validated(_LineUp, parse_json(upload)).line_up if upload else usual_line_up(stored.season)
    setup = race_setup(stored.season, season_id, number, line_up)
    board = circuits.board(stored.season.round(number).circuit)
    setup, holders = seated(stored.season, person, line_up, setup)
    race_id = races.create(board, setup, owner=person, holders=holders)
    try:
        seasons.change(
            season_id,
            lambda old: with_race(old, number, race_id, line_up, setup),
            revision or stored.revision,
        )
    except FormuladeError:
        races.delete(race_id)
        raise
    # A short race of bots can be over before the round knows of it.
    if (game := races.game(race_id)).over:
        seasons.change(season_id, lambda old: with_finish(old, race_id, game.weekend))
    return {"id": race_id, "url": f"/races/{race_id}#start"}


@router.put("/{season_id}/rounds/{number}/result")
@limited(body=DOCUMENT_BYTES)
def enter_result(
    seasons: Seasons, season_id: str, number: int, outcome: Sent[Outcome], revision: int | None = None
) -> dict[str, str]:
    seasons.change(season_id, lambda old: with_outcome(old, number, outcome), revision)
    return at(season_id)


@router.delete("/{season_id}/rounds/{number}/result", status_code=204)
def clear_round(seasons: Seasons, season_id: str, number: int, revision: int | None = None) -> None:
    seasons.change(season_id, lambda old: cleared(old, number), revision)
