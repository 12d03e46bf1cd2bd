"""The pages of championships."""

import re
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

from babel.numbers import format_decimal
from fastapi import APIRouter, BackgroundTasks, Query, Response
from fastapi.responses import RedirectResponse

from formulade.bots.roster import LEVELS
from formulade.championship.careers import careers
from formulade.championship.guests import driven_by
from formulade.championship.model import LIVERIES, Championship, Entrant, Round
from formulade.championship.rounds import (
    TEAM_CARS,
    check_line_up,
    race_setup,
    usual_line_up,
)
from formulade.championship.standings import points_for
from formulade.championship.tables import Tables
from formulade.errors import BadFileError, FormuladeError
from formulade.language import Language
from formulade.live.warm_up import NEXT_RACE
from formulade.play.setup import MOST_LAPS, RIVALS, default_seats
from formulade.web.catalogue import Catalogue, Circuits
from formulade.web.context import Person, Words
from formulade.web.render import page
from formulade.web.routes.seasons.context import Seasons

router = APIRouter(prefix="/seasons", include_in_schema=False)

_COMMON_POINTS = (
    "10, 6, 4, 3, 2, 1",
    "25, 18, 15, 12, 10, 8, 6, 4, 2, 1",
    "10, 8, 6, 5, 4, 3, 2, 1",
    "9, 6, 4, 3, 2, 1",
)
_TEAMS = ("Aquila", "Borealis", "Cometa", "Delta", "Eclipse")
_FIRST_ROUNDS = 6
_YEARS = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-–/](?:[0-9]{2}){1,2})?(?![0-9])")
_ROWS_A_PAGE, _ROUNDS_A_PAGE, _LINES_CHARTED = 60, 30, 10

_Page = Annotated[int | None, Query(ge=0, le=10**9)]


class _Window(NamedTuple):
    """The part of a long list that one page shows."""

    page: int
    size: int
    total: int

    @property
    def start(self) -> int:
        return self.page * self.size

    @property
    def stop(self) -> int:
        return min(self.start + self.size, self.total)


def _window(wanted: int | None, size: int, total: int) -> _Window:
    return _Window(min(wanted or 0, max(total - 1, 0) // size), size, total)


def season_template(words: Language, template: str, **values: Any) -> Response:
    figure = partial(format_decimal, locale=words.code, group_separator=False)
    return page(words, f"season/{template}.html", figure=figure, common_points=_COMMON_POINTS, **values)


def _chart(tables: Tables) -> dict[str, object]:
    totals = tables.running_totals([row.name for row in tables.drivers[:_LINES_CHARTED]])
    return {
        "rounds": [n for n, round_ in enumerate(tables.season.rounds, 1) if round_.placings],
        "series": [
            {"name": name, "colour": tables.entrants[name].colour, "values": values}
            for name, values in totals.items()
        ],
    }


def _starts_at_once(season: Championship) -> bool:
    """Whether there is nothing to settle on the line-up page."""
    try:
        check_line_up(usual_line_up(season))
    except BadFileError:
        return False
    return season.options.grid != "given" or season.reverse_grid


def _prepare_round(circuits: Catalogue, season: Championship, number: int) -> None:
    # A round that can't be raced as it stands says why when someone tries to start it.
    with suppress(FormuladeError):
        setup = race_setup(season, "", number, usual_line_up(season))
        NEXT_RACE.prepare(circuits.board(season.round(number).circuit), setup)


def _a_year_on(name: str) -> str | None:
    """“Club 2025/26” gives “Club 2026/27”. None for a name with no year in it."""

    def later(number: re.Match[str]) -> str:
        width = len(number[0])
        return f"{int(number[0]) + 1:0{width}}"[-width:]

    renamed, found = _YEARS.subn(lambda years: re.sub("[0-9]+", later, years[0]), name)
    return renamed if found else None


def _form(
    circuits: Circuits,
    words: Language,
    season: Championship,
    season_id: str | None = None,
    revision: int = 0,
    after: str | None = None,
) -> Response:
    rounds = [
        {
            **round_.model_dump(include={"key", "name", "circuit", "laps"}),
            "run": bool(round_.placings or round_.race),
        }
        for round_ in season.rounds
    ]
    cards = circuits.cards(*(round_.circuit for round_ in season.rounds))
    data = {
        "id": season_id,
        "revision": revision,
        "after": after,
        "drivers": [
            {**driver.model_dump(), "was": (season_id or after) and driver.name} for driver in season.drivers
        ],
        "rounds": rounds,
        "options": season.options.model_dump(mode="json"),
        "reverse_grid": season.reverse_grid,
        "circuits": [[card["name"], card["title"]] for card in cards],
        "bots": LEVELS,
        "colours": LIVERIES,
        "names": RIVALS,
        "most_laps": MOST_LAPS,
    }
    points = ", ".join(f"{n:.10g}" for n in season.scoring.points)
    return season_template(words, "form", season=season, id=season_id, points=points, data=data)


@router.get("")
def all_seasons(seasons: Seasons, person: Person, words: Words, rows: _Page = None) -> Response:
    listed = [(stored, Tables(stored.season)) for stored in (*seasons.all(), *seasons.joined())]
    # A name means one driver only among one organiser's seasons.
    by_organiser: dict[str, list[Tables]] = {}
    for stored, tables in listed:
        by_organiser.setdefault(stored.owner, []).append(tables)
    leagues = [
        ([each.season.name for each in league], figures, _window(rows, _ROWS_A_PAGE, len(figures)))
        for league in by_organiser.values()
        if (figures := careers(each.for_careers() for each in league))
    ]
    return season_template(words, "list", listed=listed, leagues=leagues, person=person)


@router.get("/new")
def new_season(
    seasons: Seasons, person: Person, circuits: Circuits, words: Words, after: str | None = None
) -> Response:
    """`after` is a championship whose drivers, calendar and rules carry over."""
    name = words.gettext("Season {n}", n=len(seasons.all()) + 1)
    if after:
        _, _, last, owner = seasons.get(after)
        rounds = [Round(name=old.name, circuit=old.circuit, laps=old.laps) for old in last.rounds]
        season = last.model_copy(update={"name": _a_year_on(last.name) or name, "rounds": rounds})
        return _form(circuits, words, season, after=after if owner == person else None)
    drivers = [
        Entrant(name=seat.name, colour=seat.colour, driver=seat.driver, team=_TEAMS[n // TEAM_CARS])
        for n, seat in enumerate(default_seats(words.gettext("Player")))
    ]
    rounds = [Round(name=card["title"], circuit=card["name"]) for card in circuits.cards()[:_FIRST_ROUNDS]]
    return _form(circuits, words, Championship(name=name, drivers=drivers, rounds=rounds))


@router.get("/{season_id}/edit")
def edit_season(seasons: Seasons, circuits: Circuits, words: Words, season_id: str) -> Response:
    stored = seasons.own(season_id)
    return _form(circuits, words, stored.season, season_id, stored.revision)


@router.get("/{season_id}")
def season_page(
    seasons: Seasons,
    circuits: Circuits,
    words: Words,
    person: Person,
    season_id: str,
    afterwards: BackgroundTasks,
    rows: _Page = None,
    rounds: _Page = None,
) -> Response:
    _, revision, season, owner = seasons.get(season_id)
    tables = Tables(season)
    coming = next((n for n, round_ in enumerate(season.rounds, 1) if not round_.placings), None)
    if coming and owner == person:
        afterwards.add_task(_prepare_round, circuits, season, coming)
    online = bool(set(season.holders.values()) - {owner})
    circuit = season.round(coming).circuit if coming else ""
    latest = ((coming or len(season.rounds)) - 1) // _ROUNDS_A_PAGE
    shown = _window(latest if rounds is None else rounds, _ROUNDS_A_PAGE, len(season.rounds))
    calendar = [
        (n, round_, {result.driver: result for result in round_.results()})
        for n, round_ in enumerate(season.rounds[shown.start : shown.stop], shown.start + 1)
    ]
    return season_template(
        words,
        "season",
        id=season_id,
        organiser=owner == person,
        yours=driven_by(season, person),
        online=online,
        season=season,
        tables=tables,
        coming=coming,
        starts_at_once=_starts_at_once(season),
        circuit=circuits.card(circuit) if circuits.has(circuit) else None,
        calendar=calendar,
        points_for=partial(points_for, scoring=season.scoring),
        rounds=shown,
        rows=_window(rows, _ROWS_A_PAGE, max(len(tables.drivers), len(tables.teams))),
        data={**_chart(tables), "id": season_id, "revision": revision},
    )


@router.get("/{season_id}/champion")
def champion_page(seasons: Seasons, person: Person, words: Words, season_id: str) -> Response:
    stored = seasons.get(season_id)
    tables = Tables(stored.season)
    if tables.left:
        return RedirectResponse(f"/seasons/{season_id}", 303)
    return season_template(
        words,
        "champion",
        id=season_id,
        organiser=stored.owner == person,
        season=tables.season,
        tables=tables,
        data=_chart(tables),
    )
