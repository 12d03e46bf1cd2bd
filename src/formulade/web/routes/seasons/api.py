"""Making and changing championships, and starting and scoring their rounds."""

from typing import Annotated

from fastapi import APIRouter, Depends
from sqlalchemy import Connection

from formulade.championship.guests import seated
from formulade.championship.merging import merged
from formulade.championship.model import Championship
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
from formulade.library.championships import Championships, Stored
from formulade.live.season_races import called_off, change_season
from formulade.play.setup import PERSON
from formulade.reading import parse_json, validated
from formulade.web.context import Person, Races, Sent, Upload
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.render import made
from formulade.web.routes.seasons import sheets
from formulade.web.routes.seasons.context import Seasons, at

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
    seasons.own(season_id)
    sent = validated(LineUp, parse_json(upload) if upload else {})

    def start(stored: Stored) -> str:
        season, n = stored.season, seen.number_in(stored.season, number)
        sent.check_listed(season)
        line_up = season.spelled(usual_line_up(season) if sent.line_up is None else sent.line_up)
        setup, holders = seated(season, person, line_up, race_setup(season, season_id, n, line_up))

        def alongside(db: Connection, race_id: str) -> None:
            started = with_race(season, n, race_id, line_up, setup)
            Championships(db).change_for_anyone(season_id, lambda _: started, stored.revision)

        board = seasons.circuits(season_id).board(season, n)
        return races.create(board, setup, owner=person, holders=holders, alongside=alongside)

    # Getting the bots ready can take some seconds, in which a guest may join or the calendar change.
    return made(seasons.with_latest(season_id, start))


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
    seasons.own(season_id)
    seen = RoundSeen(key=seen.key) if insist else seen

    def enter(season: Championship) -> Championship:
        season = with_result(season, n := seen.number_in(season, number), entered)
        return called_off(races, season, n) if entered.call_off else season

    change_season(races, seasons, season_id, enter)
    return at(season_id)


@router.delete("/{season_id}/rounds/{number}/result", status_code=204)
def clear_round(seasons: Seasons, races: Races, season_id: str, number: int, seen: AsSeen) -> None:
    """The organiser. A race that is still being run is deleted."""
    seasons.own(season_id)

    def clear(season: Championship) -> Championship:
        n = seen.number_in(season, number)
        return cleared(called_off(races, season, n), n)

    change_season(races, seasons, season_id, clear)
