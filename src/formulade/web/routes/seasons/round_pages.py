"""The organiser's pages for a round: its line-up, and the result of each table."""

from math import inf
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from formulade.championship.rounds import suggested_line_up
from formulade.engine.car import MAX_CARS
from formulade.language import Language
from formulade.library.championships import Stored
from formulade.live.season_races import is_running
from formulade.web.context import Races, Words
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
def line_up_page(seasons: Seasons, words: Words, season_id: str, number: int) -> Response:
    season = (stored := seasons.own(season_id)).season
    if (round_ := season.round(number)).begun or not round_.circuit:
        return RedirectResponse(f"/seasons/{season_id}", 303)
    data = {
        "url": f"/api/seasons/{season_id}/rounds/{number}/race?key={round_.key}",
        "entries": [entry.model_dump() for entry in suggested_line_up(fitting(season))],
        "seats": MAX_CARS,
        "by_hand": season.options.grid == "given" and not season.reverse_grid,
    }
    return _round_form(words, "line_up", stored, number, data)


@router.get("/result")
def result_page(
    seasons: Seasons, races: Races, words: Words, season_id: str, number: int, table: str | None = None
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
    }
    race = races.get(here.race) if here.race and not here.cardboard else None
    guests = [name for person, name in race.people.items() if person != race.owner] if race else []
    running = is_running(races, here)
    return _round_form(words, "result", stored, number, data, table=here, running=running, guests=guests)
