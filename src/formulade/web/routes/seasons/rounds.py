"""Starting and scoring a championship's rounds. `table` says which is meant, in a round that has several."""

from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends

from formulade.championship.model import Championship, Entry, RoundTable
from formulade.championship.rounds import (
    EnteredResult,
    LineUp,
    RoundSeen,
    cleared,
    line_up_at,
    race_setup,
    with_race,
    with_result,
)
from formulade.championship.splitting import Arrangement, WantedSplit, arranged, split
from formulade.circuits.layout import Climate
from formulade.library.championships import Championships, Stored
from formulade.library.companions import Companions
from formulade.live.season_races import called_off, change_season, start_table
from formulade.reading import parse_json, validated
from formulade.store.database import writing
from formulade.web.context import Database, Person, Races, Sent, Upload
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.render import made
from formulade.web.routes.seasons.context import Seasons, at

router = APIRouter(prefix="/api/seasons/{season_id}/rounds/{number}")

AsSeen = Annotated[RoundSeen, Depends()]


@router.post("/split")
@limited(body=DOCUMENT_BYTES)
def suggest_split(
    seasons: Seasons, season_id: str, number: int, wanted: Sent[WantedSplit], key: str | None = None
) -> dict[str, list[list[str]]]:
    """The organiser: these drivers shared out evenly among tables. Nothing is stored."""
    season = seasons.own(season_id).season
    return {"tables": split(season, RoundSeen(key=key).number_in(season, number), wanted, Random())}


@router.put("/tables")
@limited(body=DOCUMENT_BYTES)
def arrange_tables(
    seasons: Seasons, season_id: str, number: int, sent: Sent[Arrangement], seen: AsSeen, insist: bool = False
) -> dict[str, str]:
    """The organiser: who sits at each table that has not begun. With `insist`, whatever has changed since."""
    state = None if insist else seen.state
    seasons.change(season_id, lambda old: arranged(old, seen.number_in(old, number), sent, state))
    return at(season_id)


def _starters(
    season: Championship, number: int, seen: RoundSeen, upload: bytes
) -> tuple[int, RoundTable, list[Entry]]:
    """Where the round is now, the table that is meant, and who starts there."""
    sent = validated(LineUp, parse_json(upload) if upload else {})
    table = seen.table_in(season.round(n := seen.number_in(season, number)))
    return n, table, line_up_at(season, n, table, sent)


@router.post("/race", status_code=201)
@limited(MAKING)
def start_round(
    seasons: Seasons,
    races: Races,
    person: Person,
    season_id: str,
    number: int,
    upload: Upload,
    seen: AsSeen,
    one_screen: bool = False,
) -> dict[str, str]:
    """The organiser. With a guest in the line-up it is raced online, unless `one_screen` is given."""
    seasons.own(season_id)

    def start(stored: Stored) -> str:
        n, table, line_up = _starters(stored.season, number, seen, upload)
        return start_table(races, seasons, stored, person, n, table, line_up, one_screen)

    # Getting the bots ready can take some seconds, in which a guest may join or the calendar change.
    return made(seasons.with_latest(season_id, start))


@router.post("/cardboard", status_code=201)
@limited(MAKING)
def start_on_cardboard(
    database: Database,
    seasons: Seasons,
    season_id: str,
    number: int,
    upload: Upload,
    seen: AsSeen,
) -> dict[str, str]:
    """The organiser: a companion for the table. Guests find their own cars in it."""
    seasons.own(season_id)

    def start(stored: Stored) -> str:
        n, table, line_up = _starters(stored.season, number, seen, upload)
        season, round_ = stored.season, stored.season.round(n)
        setup = race_setup(season, season_id, n, line_up).model_copy(update={"own_dice": True})
        holders = [season.holders.get(entry.driver) for entry in line_up]
        name = f"{round_.name} · {table.name}" if round_.split else round_.name
        board = seasons.circuits(season_id).board(season, n) if round_.circuit else None
        climate = Climate(rain=board.rain_up_to, changeable=board.changeable_up_to) if board else None
        with writing(database) as db:
            race_id = Companions(db).add(setup, stored.owner, holders, name, climate)
            started = with_race(season, n, table.name, race_id, line_up, setup, cardboard=True)
            Championships(db).change_for_anyone(season_id, lambda _: started, stored.revision)
        return race_id

    race_id = seasons.with_latest(season_id, start)
    return {"id": race_id, "url": f"/cardboard/{race_id}"}


@router.put("/result")
@limited(body=DOCUMENT_BYTES)
def enter_result(
    database: Database,
    seasons: Seasons,
    races: Races,
    season_id: str,
    number: int,
    entered: Sent[EnteredResult],
    seen: AsSeen,
    insist: bool = False,
) -> dict[str, str]:
    """The organiser. With `insist`, it is saved whatever has happened at the table meanwhile."""
    seasons.own(season_id)
    seen = seen.model_copy(update={"state": None}) if insist else seen

    def enter(season: Championship) -> Championship:
        table = seen.table_in(season.round(n := seen.number_in(season, number)))
        season = with_result(season, n, table.name, entered)
        return called_off(races, Companions(database), season, table) if entered.call_off else season

    change_season(races, seasons, season_id, enter)
    return at(season_id)


@router.delete("/result", status_code=204)
def clear_round(
    database: Database, seasons: Seasons, races: Races, season_id: str, number: int, seen: AsSeen
) -> None:
    """The organiser. A race that is still being run is deleted."""
    seasons.own(season_id)

    def clear(season: Championship) -> Championship:
        table = seen.table_in(season.round(n := seen.number_in(season, number)))
        return cleared(called_off(races, Companions(database), season, table), n, table.name)

    change_season(races, seasons, season_id, clear)
