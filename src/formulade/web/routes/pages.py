"""The race screen, a circuit's picture, and the choice of language."""

from typing import Literal

from fastapi import APIRouter, BackgroundTasks, Request, Response

from formulade.errors import NotFoundError
from formulade.language import COOKIE, LANGUAGES
from formulade.library import boards
from formulade.library.championships import SeasonLink, season_link
from formulade.live.warm_up import prepare_bots
from formulade.web.context import Circuits, Database, Person, Races, Words
from formulade.web.links import address_of
from formulade.web.previews import race_preview
from formulade.web.render import page
from formulade.web.routes.board_pictures import board_in_page
from formulade.web.routes.lobby import lobby_page
from formulade.web.routes.quick_race import prepare_quick_race
from formulade.web.routes.race_data import RaceFacts, race_facts

router = APIRouter(include_in_schema=False)

_LONGEST_COOKIE_SECONDS = 400 * 24 * 60 * 60


class RaceData(RaceFacts):
    id: str
    season: SeasonLink | None
    host: bool
    view: Literal["tv", "phone"] | None


@router.put("/api/language/{code}")
def choose_language(code: str) -> Response:
    """Safari keeps a cookie for only a week if a script sets it."""
    if code not in LANGUAGES:
        raise NotFoundError("There is nothing at this address.")
    reply = Response(status_code=204)
    reply.set_cookie(COOKIE, code, _LONGEST_COOKIE_SECONDS, httponly=True)
    return reply


@router.get("/circuits/{name}.svg")
def circuit_picture(circuits: Circuits, name: str) -> Response:
    return Response(boards.picture(circuits.board(name)), media_type="image/svg+xml")


@router.get("/races/{race_id}")
def race_screen(
    request: Request,
    database: Database,
    races: Races,
    person: Person,
    words: Words,
    race_id: str,
    afterwards: BackgroundTasks,
) -> Response:
    race, view = races.get(race_id), request.query_params.get("view")
    if (game := race.game).in_lobby:
        return lobby_page(request, database, races, person, words, race_id)
    board, setup = game.weekend.board, game.weekend.setup
    afterwards.add_task(prepare_bots, game)
    if setup.quick and person == race.owner:
        afterwards.add_task(prepare_quick_race, database, person)
    data: RaceData = {
        **race_facts(board, setup),
        "id": race_id,
        "season": season_link(database, setup),
        "host": person in race.hosts,
        "view": "tv" if view == "tv" else "phone" if view == "phone" else None,
    }
    return page(
        words,
        "race.html",
        data=data,
        **board_in_page(board, race_id),
        seed_hash=game.dice.seed_hash,
        address=address_of(request, f"/races/{race_id}"),
        preview=race_preview(request, words, race_id, race),
    )
