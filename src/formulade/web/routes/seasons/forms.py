"""The championship's form."""

from collections.abc import Sequence

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from formulade.bots.roster import LEVELS
from formulade.championship.model import LIVERIES, Championship, ListedDriver, Round
from formulade.championship.plan import following, plan_of
from formulade.championship.rounds import TEAM_CARS
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError
from formulade.language import Language
from formulade.play.rivals import listed_cast
from formulade.play.setup import MOST_LAPS, default_seats
from formulade.reading import Json
from formulade.web.context import Circuits, Person, Words, You
from formulade.web.routes.seasons.context import Seasons, season_template

router = APIRouter(prefix="/seasons", include_in_schema=False)

_TEAMS = ("Aquila", "Borealis", "Cometa", "Delta", "Eclipse")
_FIRST_ROUNDS = 6
_FIRST_PEOPLE = 4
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
    rivals: Sequence[dict[str, str]]
    lengths: dict[str, LapLength]
    most_laps: int
    most_cars: int


def fitting(season: Championship) -> Championship:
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
    plan = plan_of(fitting(season))
    cards = circuits.cards(*(round_.circuit for round_ in season.rounds))
    titles = {card["name"]: card["title"] for card in cards}
    kept = {name: copy.title for name, copy in season.circuits.items() if season_id or after}
    data: SeasonForm = {
        "id": season_id,
        "after": after,
        "plan": plan.model_dump(mode="json"),
        "run": [round_.key for round_ in season.rounds if round_.begun],
        # The next season takes each circuit afresh, where it still exists.
        "circuits": list((titles | kept if season_id else titles | kept | titles).items()),
        "bots": LEVELS,
        "colours": LIVERIES,
        "rivals": listed_cast(),
        "lengths": {card["name"]: {"cells": card["cells"], "stops": card["stops"]} for card in cards},
        "most_laps": MOST_LAPS,
        "most_cars": MAX_CARS,
    }
    return season_template(words, "form", id=season_id, data=data)


@router.get("/new")
def new_season(
    seasons: Seasons,
    person: Person,
    circuits: Circuits,
    words: Words,
    you: You,
    after: str | None = None,
    cardboard: bool = False,
) -> Response:
    """`after` is a championship whose drivers, calendar and rules carry over."""
    name = words.gettext("Season {n}", n=len(seasons.all()) + 1)
    if after:
        last = seasons.get(after)
        return _form(
            circuits, words, following(last.season, name), after=after if person in last.organisers else None
        )
    cards = circuits.cards()[:_FIRST_ROUNDS]
    if cardboard:  # where no bot can drive
        drivers = [
            ListedDriver(name=words.gettext("Player {n}", n=n), colour=colour)
            for n, colour in enumerate(LIVERIES[:_FIRST_PEOPLE], 1)
        ]
        rounds = [Round(name=card["title"]) for card in cards]
    else:
        drivers = [
            ListedDriver(name=seat.name, colour=seat.colour, driver=seat.driver, team=_TEAMS[n // TEAM_CARS])
            for n, seat in enumerate(default_seats(you.name, you.colour))
        ]
        rounds = [Round(name=card["title"], circuit=card["name"]) for card in cards]
    return _form(circuits, words, Championship(name=name, drivers=drivers, rounds=rounds))


@router.get("/{season_id}/edit")
def edit_season(seasons: Seasons, circuits: Circuits, words: Words, season_id: str) -> Response:
    return _form(circuits, words, seasons.own(season_id).season, season_id)
