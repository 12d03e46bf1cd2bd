"""One round of a championship: its line-up, its race on screen, and its result."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from formulade.championship.model import Championship, Entry, Placing, Text, check_distinct
from formulade.championship.results import check_results
from formulade.championship.standings import driver_table
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, StaleError
from formulade.play.setup import PERSON, SeasonRound, Setup
from formulade.play.weekend import Weekend
from formulade.reading import validated

TEAM_CARS = 2


class Outcome(BaseModel, frozen=True):
    """A result as the organiser enters it."""

    placings: Annotated[list[Placing], Field(min_length=1)]
    pole: str | None = None
    note: Text = ""


def usual_line_up(season: Championship) -> list[Entry]:
    return [Entry(driver=driver.name, team=driver.team) for driver in season.drivers if not driver.reserve]


def suggested_line_up(season: Championship) -> list[Entry]:
    """The usual one, cut to fit the grid. Drivers who have a holder come first, and bots last."""
    bots = {driver.name for driver in season.drivers if driver.driver != PERSON}
    usual = usual_line_up(season)
    seated = sorted(usual, key=lambda entry: (entry.driver in bots, entry.driver not in season.holders))[
        :MAX_CARS
    ]
    return [entry for entry in usual if entry in seated]


def check_line_up(line_up: Sequence[Entry]) -> None:
    if not 2 <= len(line_up) <= MAX_CARS:
        raise BadFileError("A race takes 2 to {most} cars, not {n}.", most=MAX_CARS, n=len(line_up))
    check_distinct(entry.driver for entry in line_up)
    for team, cars in Counter(entry.team for entry in line_up).items():
        if team and cars > TEAM_CARS:
            raise BadFileError("{team} has {n} cars in the line-up. A team races two.", team=team, n=cars)


def race_setup(season: Championship, season_id: str, number: int, line_up: Sequence[Entry]) -> Setup:
    """The seats follow `line_up`, and so does a grid that is set by hand."""
    check_line_up(line_up)
    round_ = season.round(number)
    if round_.placings or round_.race:
        raise StaleError("{race} has been raced or started. Clear that round first.", race=round_.name)
    if not round_.circuit:
        raise BadFileError("{race} has no circuit, so it can't be raced on screen.", race=round_.name)
    drivers = {driver.name: driver for driver in season.with_substitutes(line_up).drivers}
    seats = [
        {**dict(driver := drivers[entry.driver]), "home": driver.home == round_.circuit} for entry in line_up
    ]
    grid_order = None
    if season.options.grid == "given" and season.reverse_grid:
        table = driver_table(season.results(), season.scoring, entrants=list(drivers))
        rank = {standing.name: n for n, standing in enumerate(table)}
        grid_order = sorted(range(len(line_up)), key=lambda seat: -rank[line_up[seat].driver])
    return validated(
        Setup,
        {
            **dict(season.options),
            "laps": round_.laps,
            "seats": seats,
            "grid_order": grid_order,
            "season": SeasonRound(id=season_id, name=season.name, round=number),
        },
    )


def with_race(
    season: Championship, number: int, race_id: str, line_up: Sequence[Entry], setup: Setup
) -> Championship:
    raced_as = [seat.name for seat in setup.seats]
    season = season.with_substitutes(line_up)
    return season.with_round(number, race=race_id, line_up=list(line_up), raced_as=raced_as)


def round_awaiting(season: Championship, race_id: str) -> int | None:
    """None once the round has a result, which may be the organiser's correction."""
    rounds = enumerate(season.rounds, 1)
    return next((n for n, round_ in rounds if round_.race == race_id and not round_.placings), None)


def with_finish(season: Championship, race_id: str, weekend: Weekend) -> Championship:
    number = round_awaiting(season, race_id)
    if number is None or weekend.race is None:
        return season
    round_ = season.round(number)
    line_up = round_.line_up
    if round_.raced_as:
        # Seats that were still free at the start are not in the race, and their drivers are absent.
        line_up = [line_up[round_.raced_as.index(seat.name)] for seat in weekend.setup.seats]
    placings = [
        Placing(**dict(line_up[car.seat]), position="DNF" if car.status == "out" else place)
        for place, car in enumerate(weekend.race.standings, 1)
    ]
    return season.with_round(number, placings=placings, line_up=[], pole=line_up[weekend.grid[0]].driver)


def without_race(season: Championship, race_id: str) -> Championship:
    """A round keeps its result. One that had none can be started again."""
    for number, round_ in enumerate(season.rounds, 1):
        if round_.race == race_id:
            return season.with_round(number, race=None, line_up=[], raced_as=[])
    return season


def with_outcome(season: Championship, number: int, outcome: Outcome) -> Championship:
    old = season.round(number)
    if outcome.pole is not None and outcome.pole not in {placing.driver for placing in outcome.placings}:
        raise BadFileError("{name} is on pole, but not in the result.", name=outcome.pole[:80])
    corrected = old.corrected or (bool(old.placings) and _facts(old.placings) != _facts(outcome.placings))
    season = season.with_substitutes(outcome.placings)
    season = season.with_round(number, **dict(outcome), line_up=[], corrected=corrected)
    check_results(season.round(number).results())
    return season


def _facts(placings: Sequence[Placing]) -> set[tuple[object, ...]]:
    return {(placing.driver, placing.team, placing.position, placing.adjustment) for placing in placings}


def cleared(season: Championship, number: int) -> Championship:
    """The round as if it had never been started."""
    return season.with_round(number, race=None, line_up=[], placings=[], pole=None, corrected=False, note="")
