"""Making and changing championships, and starting and scoring their rounds."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends
from sqlalchemy import Connection

from formulade.championship.guests import seated
from formulade.championship.merging import merged
from formulade.championship.model import Championship, Round
from formulade.championship.plan import Plan, planned
from formulade.championship.rounds import (
    EnteredResult,
    LineUp,
    RoundSeen,
    cleared,
    race_setup,
    usual_line_up,
    with_race,
    with_result,
)
from formulade.library.championships import Championships
from formulade.play.setup import PERSON
from formulade.reading import parse_json, validated
from formulade.web.context import Person, Races, Sent, Upload
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.render import made
from formulade.web.routes.seasons import sheets
from formulade.web.routes.seasons.context import Seasons, at
from formulade.web.routes.seasons.seats import follow_holders

router = APIRouter(prefix="/api/seasons")
router.include_router(sheets.router)

AsSeen = Annotated[RoundSeen, Depends()]


class EditedPlan(Plan, frozen=True):
    opened: Plan | None = None
    """The plan as it was read. With it, whatever has been changed since is kept."""


@router.post("", status_code=201)
@limited(MAKING, body=DOCUMENT_BYTES)
def new_season(
    seasons: Seasons, person: Person, plan: Sent[Plan], after: str | None = None
) -> dict[str, str]:
    """Anyone. `after` is a championship of their own, whose guests carry over."""
    last = seasons.own(after) if after else None
    people = [driver.name for driver in plan.drivers if driver.driver == PERSON]
    # The only person among bots can be taken to be the organiser.
    holders = (
        plan.holders_from(last.season.holders)
        if last
        else dict.fromkeys(people if len(people) == 1 else (), person)
    )
    return at(seasons.add(planned(plan).model_copy(update={"holders": holders}), last))


@router.put("/{season_id}")
@limited(body=DOCUMENT_BYTES)
def edit_season(
    seasons: Seasons, season_id: str, plan: Sent[EditedPlan], insist: bool = False
) -> dict[str, str]:
    """The organiser. With `insist`, this plan stands where it clashes with a change made meanwhile."""
    seasons.change(
        season_id, lambda old: planned(merged(plan.opened, plan, old, insist) if plan.opened else plan, old)
    )
    return at(season_id)


@router.delete("/{season_id}", status_code=204)
def delete_season(seasons: Seasons, season_id: str) -> None:
    seasons.delete(season_id)


@router.post("/{season_id}/circuits/{name}")
def choose_circuit(seasons: Seasons, season_id: str, name: str, latest: bool = True) -> dict[str, str]:
    """The organiser: whether the rounds to come race an edited circuit's latest version."""
    seasons.choose_circuit(season_id, name, latest)
    return at(season_id)


@router.post("/{season_id}/rounds/{number}/race", status_code=201)
@limited(MAKING)
def start_round(
    seasons: Seasons, races: Races, person: Person, season_id: str, number: int, upload: Upload, seen: AsSeen
) -> dict[str, str]:
    """The organiser. With no body, the usual line-up races."""
    season = seasons.own(season_id).season
    sent, number = validated(LineUp, parse_json(upload) if upload else {}), seen.number_in(season, number)
    sent.check_listed(season)
    line_up = season.spelled(usual_line_up(season) if sent.line_up is None else sent.line_up)
    setup, holders = seated(season, person, line_up, race_setup(season, season_id, number, line_up))
    key = season.round(number).key

    def start(race_id: str, now: Championship) -> Championship:
        # Getting the bots ready can take some seconds, in which the calendar may change.
        return with_race(now, RoundSeen(key=key).number_in(now, number), race_id, line_up, setup)

    def alongside(db: Connection, race_id: str) -> None:
        Championships(db, person).change(season_id, partial(start, race_id))

    board = seasons.circuits(season_id).board(season, number)
    race_id = races.create(board, setup, owner=person, holders=holders, alongside=alongside)
    follow_holders(races, start(race_id, season), seasons.get(season_id).season)
    return made(race_id)


def _call_off(races: Races, round_: Round) -> None:
    """Deletes a race that is still being run, so that nobody drives on for nothing."""
    if round_.race and not races.game(round_.race).over:
        races.delete(round_.race)


@router.put("/{season_id}/rounds/{number}/result")
@limited(body=DOCUMENT_BYTES)
def enter_result(
    seasons: Seasons,
    races: Races,
    season_id: str,
    number: int,
    entered: Sent[EnteredResult],
    seen: AsSeen,
    insist: bool = False,
) -> dict[str, str]:
    """The organiser. With `insist`, it is saved whatever has happened to the round meanwhile."""
    anywhere = RoundSeen(key=seen.key)
    seen = anywhere if insist else seen
    season = seasons.change(season_id, lambda old: with_result(old, seen.number_in(old, number), entered))
    if entered.call_off:
        _call_off(races, season.round(anywhere.number_in(season, number)))
    return at(season_id)


@router.delete("/{season_id}/rounds/{number}/result", status_code=204)
def clear_round(seasons: Seasons, races: Races, season_id: str, number: int, seen: AsSeen) -> None:
    """The organiser. A race that is still being run is deleted."""
    season = seasons.own(season_id).season
    _call_off(races, round_ := season.round(seen.number_in(season, number)))
    seasons.change(season_id, lambda old: cleared(old, RoundSeen(key=round_.key).number_in(old, number)))
