"""The organiser's pages for one round: its line-up and its result."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from formulade.championship.rounds import suggested_line_up
from formulade.engine.car import MAX_CARS
from formulade.web.context import Words
from formulade.web.routes.seasons.context import Seasons
from formulade.web.routes.seasons.pages import season_template

router = APIRouter(prefix="/seasons", include_in_schema=False)


@router.get("/{season_id}/rounds/{number}/line-up")
def line_up_page(seasons: Seasons, words: Words, season_id: str, number: int) -> Response:
    _, revision, season, _ = seasons.own(season_id)
    round_ = season.round(number)
    if round_.race or round_.placings or not round_.circuit:
        return RedirectResponse(f"/seasons/{season_id}", 303)
    data = {
        "url": f"/api/seasons/{season_id}/rounds/{number}/race?revision={revision}",
        "drivers": [driver.model_dump() for driver in season.drivers],
        "entries": [entry.model_dump() for entry in suggested_line_up(season)],
        "seats": MAX_CARS,
        "by_hand": season.options.grid == "given" and not season.reverse_grid,
    }
    return season_template(
        words, "line_up", id=season_id, season=season, number=number, round=round_, data=data
    )


@router.get("/{season_id}/rounds/{number}/result")
def result_page(seasons: Seasons, words: Words, season_id: str, number: int) -> Response:
    _, revision, season, _ = seasons.own(season_id)
    round_ = season.round(number)
    data = {
        "url": f"/api/seasons/{season_id}/rounds/{number}/result?revision={revision}",
        "drivers": [driver.model_dump() for driver in season.drivers],
        "entries": [placing.model_dump() for placing in round_.placings],
        "pole": round_.pole,
    }
    return season_template(
        words,
        "result",
        id=season_id,
        season=season,
        number=number,
        round=round_,
        data=data,
    )
