"""One round of a championship: its line-up, its race on screen, and its result."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from formulade.championship.model import Championship, Entry, Placing, Round, Text
from formulade.championship.results import check_results, name_key
from formulade.championship.standings import driver_table
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, NotFoundError, StaleError
from formulade.play.setup import PERSON, SeasonRound, Setup
from formulade.play.weekend import Weekend
from formulade.reading import validated

TEAM_CARS = 2
_LONGEST_NAME = 40
_MOST_DELETED_RACES = 50


class _RoundForm(BaseModel, frozen=True):
    listed: list[str] = []
    """Those in it who were among the championship's drivers when the page was opened."""

    def check_listed(self, season: Championship) -> None:
        """Or a driver who was renamed meanwhile would come back as a substitute."""
        for name in set(self.listed).difference(driver.name for driver in season.drivers):
            raise BadFileError(
                "{name} has been renamed or removed meanwhile. Take them out, and reload: the rest is kept.",
                name=name[:200],
            )


class LineUp(_RoundForm, frozen=True):
    line_up: list[Entry] | None = None
    """By default the usual one."""


class EnteredResult(_RoundForm, frozen=True):
    placings: list[Placing]
    pole: str | None = None
    note: Text = ""
    call_off: bool = False
    """Whether a race that is still being run for the round is deleted."""


class RoundSeen(BaseModel, frozen=True):
    """A round as a page last saw it. Whatever else has changed in the championship is no obstacle."""

    key: str | None = None
    state: str | None = None

    def number_in(self, season: Championship, number: int) -> int:
        """Where the round that was at `number` is now."""
        keys = [round_.key for round_ in season.rounds]
        if self.key is not None:
            if self.key not in keys:
                raise NotFoundError("This round is no longer on the calendar.")
            number = keys.index(self.key) + 1
        if self.state not in (None, (round_ := season.round(number)).state):
            raise StaleError(
                "{race} was started, scored or cleared while this page was open.", race=round_.name
            )
        return number


def usual_line_up(season: Championship) -> list[Entry]:
    return [Entry(driver=driver.name, team=driver.team) for driver in season.drivers if not driver.reserve]


def suggested_line_up(season: Championship) -> list[Entry]:
    """The usual one, cut to fit the grid. Drivers who have a holder come first, and bots last."""
    bots = {driver.name for driver in season.drivers if driver.driver != PERSON}
    usual = usual_line_up(season)
    ranked = sorted(usual, key=lambda entry: (entry.driver in bots, entry.driver not in season.holders))
    return [entry for entry in usual if entry in ranked[:MAX_CARS]]


def check_line_up(line_up: Sequence[Entry]) -> None:
    if not 2 <= len(line_up) <= MAX_CARS:
        raise BadFileError("A race takes 2 to {most} cars, not {n}.", most=MAX_CARS, n=len(line_up))
    for name, seats in Counter(entry.driver for entry in line_up).items():
        if seats > 1:
            raise BadFileError("Two drivers are called {name}.", name=name)
        if len(name) > _LONGEST_NAME:
            raise BadFileError(
                "A race takes names of up to {most} characters. Shorten “{name}”.",
                most=_LONGEST_NAME,
                name=name,
            )
    for team, cars in Counter(entry.team for entry in line_up).items():
        if team and cars > TEAM_CARS:
            last = max(n for n, entry in enumerate(line_up) if entry.team == team)
            field = f"line_up[{last}].team"
            raise BadFileError(
                "{team} has {n} cars in the line-up. A team races two.", team=team, n=cars, field=field
            )


def needs_line_up(season: Championship) -> bool:
    """Whether anything is to be settled before a round can start."""
    try:
        check_line_up(usual_line_up(season))
    except BadFileError:
        return True
    return season.options.grid == "given" and not season.reverse_grid


def _unraced(season: Championship, number: int) -> Round:
    if (round_ := season.round(number)).placings or round_.race:
        raise StaleError("{race} has been raced or started. Clear that round first.", race=round_.name)
    return round_


def race_setup(season: Championship, season_id: str, number: int, line_up: Sequence[Entry]) -> Setup:
    """The seats follow `line_up`, and so does a grid that is set by hand."""
    check_line_up(line_up)
    round_ = _unraced(season, number)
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
    _unraced(season, number)
    raced_as = [seat.name for seat in setup.seats]
    season = season.with_substitutes(line_up)
    return season.with_round(number, race=race_id, line_up=list(line_up), raced_as=raced_as)


def round_of(season: Championship, race_id: str) -> int | None:
    """Only the race that the organiser started for a round counts for it, whatever a set-up claims."""
    return next((n for n, round_ in enumerate(season.rounds, 1) if round_.race == race_id), None)


def with_finish(season: Championship, race_id: str, weekend: Weekend) -> Championship:
    """A result that the organiser has entered stands."""
    number = round_of(season, race_id)
    if number is None or weekend.race is None or (round_ := season.round(number)).placings:
        return season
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
    if (number := round_of(season, race_id)) is None:
        return season
    deleted = [*season.deleted_races, race_id][-_MOST_DELETED_RACES:]
    season = season.with_round(number, race=None, line_up=[], raced_as=[])
    return season.model_copy(update={"deleted_races": deleted})


def with_result(season: Championship, number: int, entered: EnteredResult) -> Championship:
    if not entered.placings:
        raise BadFileError("The result has nobody in it. Press the names in finishing order.")
    entered.check_listed(season)
    old = season.round(number)
    # What a sheet awarded belongs to that driver in that position.
    awarded = {(placing.driver, placing.position): placing.points for placing in old.placings}
    placings = [
        placing.model_copy(update={"points": awarded.get((placing.driver, placing.position))})
        for placing in season.spelled(entered.placings)
    ]
    pole = next((p.driver for p in placings if name_key(p.driver) == name_key(entered.pole or "")), None)
    if entered.pole is not None and pole is None:
        raise BadFileError("{name} is on pole, but not in the result.", name=entered.pole[:80], field="pole")
    corrected = old.corrected or (bool(old.placings) and _facts(old.placings) != _facts(placings))
    season = season.with_substitutes(placings).with_round(
        number, placings=placings, pole=pole, note=entered.note, line_up=[], corrected=corrected
    )
    check_results(season.round(number).results())
    return season


def _facts(placings: Sequence[Placing]) -> set[tuple[object, ...]]:
    return {(placing.driver, placing.team, placing.position, placing.adjustment) for placing in placings}


def cleared(season: Championship, number: int) -> Championship:
    """The round as if it had never been started."""
    return season.with_round(number, race=None, line_up=[], placings=[], pole=None, corrected=False, note="")
