"""The organiser's pages: the championship's form, and a round's line-up and result."""

from collections.abc import Sequence
from math import inf
from urllib.parse import urlencode

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from typing_extensions import TypedDict

from formulade.bots.roster import LEVELS
from formulade.championship.model import LIVERIES, Championship, ListedDriver, Round
from formulade.championship.plan import following, plan_of
from formulade.championship.rounds import TEAM_CARS, suggested_line_up
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError
from formulade.language import Language
from formulade.library.championships import Stored
from formulade.play.setup import MOST_LAPS, RIVALS, default_seats
from formulade.reading import Json
from formulade.web.context import Circuits, Person, Races, Words
from formulade.web.routes.seasons.context import Seasons, season_template

router = APIRouter(prefix="/seasons", include_in_schema=False)

_TEAMS = ("Aquila", "Borealis", "Cometa", "Delta", "Eclipse")
_FIRST_ROUNDS = 6
_MOST_ROWS = 1000
"""Only a championship that was stored before there were limits can have more."""


class LapLength(TypedDict):
    cells: int
    stops: int


class SeasonForm(TypedDict):
    id: str | None
    after: str | None
    plan: Json
    run: list[str]
    """The keys of the rounds that have been started or scored."""
    circuits: list[tuple[str, str]]
    """The name and the title of each."""
    bots: Sequence[str]
    colours: Sequence[str]
    names: Sequence[str]
    lengths: dict[str, LapLength]
    most_laps: int
    most_cars: int


def _fitting(season: Championship) -> Championship:
    if max(len(season.drivers), len(season.rounds)) > _MOST_ROWS:
        raise BadFileError("This championship is too large for a form. Download its results to change them.")
    return season


def _form(
    circuits: Circuits,
    words: Language,
    season: Championship,
    season_id: str | None = None,
    after: str | None = None,
) -> Response:
    plan = plan_of(_fitting(season))
    cards = circuits.cards(*(round_.circuit for round_ in season.rounds))
    titles = {card["name"]: card["title"] for card in cards}
    kept = {name: copy.title for name, copy in season.circuits.items() if season_id or after}
    data: SeasonForm = {
        "id": season_id,
        "after": after,
        "plan": plan.model_dump(mode="json"),
        "run": [round_.key for round_ in season.rounds if round_.placings or round_.race],
        # The next season takes each circuit afresh, where it still exists.
        "circuits": list((titles | kept if season_id else titles | kept | titles).items()),
        "bots": LEVELS,
        "colours": LIVERIES,
        "names": RIVALS,
        "lengths": {card["name"]: {"cells": card["cells"], "stops": card["stops"]} for card in cards},
        "most_laps": MOST_LAPS,
        "most_cars": MAX_CARS,
    }
    return season_template(words, "form", id=season_id, data=data)


@router.get("/new")
def new_season(
    seasons: Seasons, person: Person, circuits: Circuits, words: Words, after: str | None = None
) -> Response:
    """`after` is a championship whose drivers, calendar and rules carry over."""
    name = words.gettext("Season {n}", n=len(seasons.all()) + 1)
    if after:
        last = seasons.get(after)
        return _form(
            circuits, words, following(last.season, name), after=after if last.owner == person else None
        )
    drivers = [
        ListedDriver(name=seat.name, colour=seat.colour, driver=seat.driver, team=_TEAMS[n // TEAM_CARS])
        for n, seat in enumerate(default_seats(words.gettext("Player")))
    ]
    rounds = [Round(name=card["title"], circuit=card["name"]) for card in circuits.cards()[:_FIRST_ROUNDS]]
    return _form(circuits, words, Championship(name=name, drivers=drivers, rounds=rounds))


@router.get("/{season_id}/edit")
def edit_season(seasons: Seasons, circuits: Circuits, words: Words, season_id: str) -> Response:
    return _form(circuits, words, seasons.own(season_id).season, season_id)


def _round_form(
    words: Language,
    template: str,
    stored: Stored,
    number: int,
    to: str,
    data: dict[str, object],
    **values: object,
) -> Response:
    season, round_ = _fitting(stored.season), stored.season.round(number)
    seen = urlencode({"key": round_.key, "state": round_.state})
    data["url"] = f"/api/seasons/{stored.id}/rounds/{number}/{to}?{seen}"
    data["drivers"] = [driver.model_dump() for driver in season.drivers]
    return season_template(
        words, template, id=stored.id, season=season, number=number, round=round_, data=data, **values
    )


@router.get("/{season_id}/rounds/{number}/line-up")
def line_up_page(seasons: Seasons, words: Words, season_id: str, number: int) -> Response:
    season = (stored := seasons.own(season_id)).season
    if (round_ := season.round(number)).race or round_.placings or not round_.circuit:
        return RedirectResponse(f"/seasons/{season_id}", 303)
    data = {
        "entries": [entry.model_dump() for entry in suggested_line_up(_fitting(season))],
        "seats": MAX_CARS,
        "by_hand": season.options.grid == "given" and not season.reverse_grid,
    }
    return _round_form(words, "line_up", stored, number, "race", data)


@router.get("/{season_id}/rounds/{number}/result")
def result_page(seasons: Seasons, races: Races, words: Words, season_id: str, number: int) -> Response:
    round_ = (stored := seasons.own(season_id)).season.round(number)
    in_order = sorted(round_.placings, key=lambda p: p.position if isinstance(p.position, int) else inf)
    data: dict[str, object] = {"entries": [placing.model_dump() for placing in in_order], "pole": round_.pole}
    race = races.get(round_.race) if round_.race else None
    running = race is not None and not race.game.over
    guests = [name for person, name in race.people.items() if person != stored.owner] if race else []
    return _round_form(words, "result", stored, number, "result", data, running=running, guests=guests)
