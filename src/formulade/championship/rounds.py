"""One round of a championship: the line-up, the race and the result of each of its tables."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from formulade.championship.handicap import cars_for
from formulade.championship.model import Championship, Entry, Placing, Round, RoundTable, Text
from formulade.championship.points import race_scoring
from formulade.championship.results import check_results, name_key
from formulade.championship.standings import driver_table
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, NotFoundError, StaleError
from formulade.play.setup import PERSON, SeasonRound, Setup
from formulade.reading import validated

TEAM_CARS = 2
_LONGEST_NAME = 40
_MOST_DELETED_RACES = 50


class SentNames(BaseModel, frozen=True):
    listed: list[str] = []
    """Those in it who were among the championship's drivers when the page was opened."""

    def check_listed(self, season: Championship) -> None:
        """Or a driver who was renamed meanwhile would come back as a substitute."""
        for name in set(self.listed).difference(driver.name for driver in season.drivers):
            raise BadFileError(
                "{name} has been renamed or removed meanwhile. Take them out, and reload: the rest is kept.",
                name=name[:200],
            )


class LineUp(SentNames, frozen=True):
    line_up: list[Entry] | None = None
    """By default the one that the table was given, or else the usual one."""


class EnteredResult(SentNames, frozen=True):
    placings: list[Placing]
    pole: str | None = None
    note: Text = ""
    call_off: bool = False
    """Whether a race that is still being run at the table is deleted."""


class RoundSeen(BaseModel, frozen=True):
    """A round, or one of its tables, as a page last saw it. Other changes are no obstacle."""

    key: str | None = None
    table: str | None = None
    state: str | None = None

    def number_in(self, season: Championship, number: int) -> int:
        """Where the round that was at `number` is now."""
        keys = [round_.key for round_ in season.rounds]
        if self.key is not None and self.key not in keys:
            raise NotFoundError("This round is no longer on the calendar.")
        return number if self.key is None else keys.index(self.key) + 1

    def table_in(self, round_: Round) -> RoundTable:
        if self.state not in (None, (table := round_.table(self.table)).state):
            raise StaleError(
                "{race} was started, scored or cleared while this page was open.", race=round_.name
            )
        return table


class Finish(NamedTuple):
    """How a race ended, by the names of its seats."""

    order: Sequence[tuple[str, bool]]
    """Each with whether the car is out."""
    pole: str | None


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
    check_entries(line_up)


def check_entries(line_up: Sequence[Entry]) -> None:
    """What holds for a whole round, at however many tables."""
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


def line_up_at(season: Championship, number: int, table: RoundTable, sent: LineUp) -> list[Entry]:
    """Who starts at a table that is about to be raced."""
    round_ = season.round(number)
    if table.begun:
        raise StaleError("{race} has been raced or started. Clear that round first.", race=round_.name)
    sent.check_listed(season)
    line_up = season.spelled(table.line_up or usual_line_up(season) if sent.line_up is None else sent.line_up)
    check_not_at([other for other in round_.tables if other.name != table.name], line_up)
    return line_up


def check_not_at(tables: Sequence[RoundTable], entries: Sequence[Entry]) -> None:
    taken = {name: table.name for table in tables for name in table.drivers}
    for entry in entries:
        if entry.driver in taken:
            raise BadFileError(
                "{name} is already at table {table}. A driver races once in a round.",
                name=entry.driver,
                table=taken[entry.driver],
            )


def order_before(season: Championship, number: int) -> list[str]:
    """Every driver, the leader first. The round's own results don't count, so its tables all start alike."""
    name = season.round(number).name
    earlier = [result for result in season.results() if result.race != name]
    entrants = [driver.name for driver in season.drivers]
    return [standing.name for standing in driver_table(earlier, season.scoring, entrants)]


def race_setup(
    season: Championship, season_id: str, number: int, line_up: Sequence[Entry], table: str = ""
) -> Setup:
    """The seats follow `line_up`, and so does a grid that is set by hand."""
    check_line_up(line_up)
    season, round_ = season.with_substitutes(line_up), season.round(number)
    drivers, cars = {driver.name: driver for driver in season.drivers}, cars_for(season, number)
    seats = [
        {**dict(driver := drivers[entry.driver]), **cars[driver.name], "home": driver.home == round_.circuit}
        for entry in line_up
    ]
    grid_order = None
    if season.options.grid == "given" and season.reverse_grid:
        rank = {name: n for n, name in enumerate(order_before(season, number))}
        grid_order = sorted(range(len(line_up)), key=lambda seat: -rank[line_up[seat].driver])
    points, out_points, *_ = race_scoring(season.scoring, round_.points_table, round_.sprint)
    part_of = SeasonRound(
        id=season_id,
        name=season.name,
        round=number,
        table=table if round_.split else "",
        points=points,
        out_points=out_points,
        career=season.career,
    )
    return validated(
        Setup,
        {
            **dict(season.options),
            "laps": round_.laps,
            "seats": seats,
            "grid_order": grid_order,
            "season": part_of,
        },
    )


def with_race(
    season: Championship,
    number: int,
    table: str,
    race_id: str,
    line_up: Sequence[Entry],
    setup: Setup,
    cardboard: bool = False,
) -> Championship:
    raced_as = [seat.name for seat in setup.seats]
    return season.with_substitutes(line_up).with_table(
        number, table, race=race_id, cardboard=cardboard, line_up=list(line_up), raced_as=raced_as
    )


def _table_of(season: Championship, race_id: str) -> tuple[int, RoundTable] | None:
    """Only the race that the organiser started at a table counts for it, whatever a set-up claims."""
    tables = ((n, table) for n, round_ in enumerate(season.rounds, 1) for table in round_.tables)
    return next(((n, table) for n, table in tables if table.race == race_id), None)


def with_finish(season: Championship, race_id: str, finish: Finish | None) -> Championship:
    """None takes a finish back. A result that the organiser has entered stands."""
    if not (found := _table_of(season, race_id)) or not found[1].raced_as:
        return season
    number, table = found
    if finish is None:
        return season.with_table(number, table.name, placings=[], pole=None)
    # Seats that were still free at the start are not in the race, and their drivers are absent.
    raced = dict(finish.order)
    entries = {name: e for name, e in zip(table.raced_as, table.line_up, strict=True) if name in raced}
    return season.with_table(
        number,
        table.name,
        line_up=list(entries.values()),
        raced_as=list(entries),
        placings=[
            Placing(**dict(entries[name]), position="DNF" if out else place)
            for place, (name, out) in enumerate(finish.order, 1)
        ],
        pole=finish.pole and entries[finish.pole].driver,
    )


def without_race(season: Championship, race_id: str) -> Championship:
    """A table keeps its result. One that had none can be started again."""
    if not (found := _table_of(season, race_id)):
        return season
    number, table = found
    if season.career and not table.placings:
        raise StaleError("A round of a career is raced only once. Finish it, retire, or give up the season.")
    line_up = table.line_up if season.round(number).split else []
    season = season.with_table(number, table.name, race=None, cardboard=False, line_up=line_up, raced_as=[])
    deleted = [*season.deleted_races, race_id][-_MOST_DELETED_RACES:]
    return season.model_copy(update={"deleted_races": deleted})


def with_result(season: Championship, number: int, table: str, entered: EnteredResult) -> Championship:
    if not entered.placings:
        raise BadFileError("The result has nobody in it. Press the names in finishing order.")
    entered.check_listed(season)
    old = season.round(number).table(table)
    # What a sheet awarded belongs to that driver in that position.
    awarded = {(placing.driver, placing.position): placing.points for placing in old.placings}
    placings = [
        placing.model_copy(update={"points": awarded.get((placing.driver, placing.position))})
        for placing in season.spelled(entered.placings)
    ]
    check_not_at([other for other in season.round(number).tables if other.name != table], placings)
    pole = next((p.driver for p in placings if name_key(p.driver) == name_key(entered.pole or "")), None)
    if entered.pole is not None and pole is None:
        raise BadFileError("{name} is on pole, but not in the result.", name=entered.pole[:80], field="pole")
    corrected = old.corrected or (bool(old.placings) and _facts(old.placings) != _facts(placings))
    seats = {entry.driver: n for n, entry in enumerate(old.line_up)}
    line_up = sorted((Entry(**dict(p)) for p in placings), key=lambda e: seats.get(e.driver, len(seats)))
    season = season.with_substitutes(placings).with_table(
        number,
        table,
        placings=placings,
        pole=pole,
        note=entered.note,
        line_up=line_up if season.round(number).split else [],
        raced_as=[],
        corrected=corrected,
    )
    check_results(season.round(number).results())
    return season


def _facts(placings: Sequence[Placing]) -> set[tuple[object, ...]]:
    return {(placing.driver, placing.team, placing.position, placing.adjustment) for placing in placings}


def cleared(season: Championship, number: int, name: str) -> Championship:
    """The table as if it had never been started. One of several keeps its drivers."""
    round_ = season.round(number)
    table = round_.table(name)
    line_up = table.line_up or [Entry(**dict(placing)) for placing in table.placings]
    return season.with_table(
        number, name, **dict(RoundTable(name=name, line_up=line_up if round_.split else []))
    )
