"""The organiser's pages for a round: its line-up, and the result of each table."""

from math import inf
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from formulade.championship.splitting import free_names, suggested_tables
from formulade.engine.car import MAX_CARS
from formulade.language import Language
from formulade.library.championships import Stored
from formulade.library.companions import Companions
from formulade.live.season_races import is_running
from formulade.web.context import Database, Races, Words
from formulade.web.routes.seasons.context import Seasons, season_template
from formulade.web.routes.seasons.forms import fitting

router = APIRouter(prefix="/seasons/{season_id}/rounds/{number}", include_in_schema=False)


def _round_form(
    words: Language, template: str, stored: Stored, number: int, data: dict[str, object], **values: object
) -> Response:
    season, round_ = fitting(stored.season), stored.season.round(number)
    data["drivers"] = [driver.model_dump() for driver in season.drivers]
    return season_template(
        words, template, id=stored.id, season=season, number=number, round=round_, data=data, **values
    )


@router.get("/line-up")
def line_up_page(
    seasons: Seasons, words: Words, season_id: str, number: int, cardboard: bool = False
) -> Response:
    """`cardboard` makes that the first way to race."""
    season = fitting((stored := seasons.own(season_id)).season)
    round_ = season.round(number)
    data = {
        "url": f"/api/seasons/{season_id}/rounds/{number}",
        "seen": urlencode({"key": round_.key, "state": round_.state}),
        "key": round_.key,
        "tables": [[entry.model_dump() for entry in table] for table in suggested_tables(season, number)],
        "names": free_names(round_),
        "begun": {name: table.name for table in round_.tables if table.begun for name in table.drivers},
        "people": {driver.name: season.person_of(driver.name) for driver in season.drivers},
        "stored_split": round_.split,
        "seats": MAX_CARS,
        "by_hand": season.options.grid == "given" and not season.reverse_grid,
    }
    return _round_form(words, "line_up", stored, number, data, cardboard=cardboard or not round_.circuit)


@router.get("/result")
def result_page(
    database: Database,
    seasons: Seasons,
    races: Races,
    words: Words,
    season_id: str,
    number: int,
    table: str | None = None,
) -> Response:
    round_ = (stored := seasons.own(season_id)).season.round(number)
    if round_.split and table is None:
        return RedirectResponse(f"/seasons/{season_id}#round-{number}", 303)
    here = round_.table(table)
    in_order = sorted(here.placings, key=lambda p: p.position if isinstance(p.position, int) else inf)
    seen = urlencode({"key": round_.key, "table": here.name, "state": here.state})
    data: dict[str, object] = {
        "url": f"/api/seasons/{season_id}/rounds/{number}/result?{seen}",
        "entries": [placing.model_dump() for placing in in_order],
        "pole": here.pole,
        "expected": [entry.model_dump() for entry in here.line_up],
        "others_offered": not round_.split,
    }
    race = races.get(here.race) if here.race and not here.cardboard else None
    guests = [name for person, name in race.people.items() if name and person != race.owner] if race else []
    running = is_running(races, Companions(database), here)
    return _round_form(words, "result", stored, number, data, table=here, running=running, guests=guests)
