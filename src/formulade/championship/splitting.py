"""Who sits at which table, when more cars come to a round than one grid takes."""

from collections.abc import Sequence
from math import ceil
from random import Random
from string import ascii_uppercase
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from formulade.championship.model import Championship, Entry, Label, Round, RoundTable
from formulade.championship.results import MOST_DRIVERS
from formulade.championship.rounds import (
    SentNames,
    check_entries,
    check_not_at,
    order_before,
    suggested_line_up,
    usual_line_up,
)
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, StaleError
from formulade.play.setup import FEWEST_CARS, PERSON
from formulade.reading import Whole

TABLE_NAMES = ascii_uppercase


class WantedSplit(BaseModel, frozen=True):
    drivers: Annotated[list[Label], Field(max_length=MOST_DRIVERS)]
    tables: Annotated[Whole, Field(ge=1, le=len(TABLE_NAMES))] = 1
    """There are more, if these would not hold everyone."""
    by: Literal["standings", "lot"] = "standings"


class SeatedTable(BaseModel, frozen=True):
    line_up: list[Entry]


class Arrangement(SentNames, frozen=True):
    tables: Annotated[list[SeatedTable], Field(max_length=len(TABLE_NAMES))]
    """In place of those that have not begun."""


def split(season: Championship, number: int, wanted: WantedSplit, lot: Random) -> list[list[str]]:
    """Tables of equal size and, by the standings, of equal strength. One person's cars stay together."""
    rank = {name: n for n, name in enumerate(order_before(season, number))}
    people: dict[str, list[str]] = {}
    for name in sorted(wanted.drivers, key=lambda name: rank.get(name, len(rank))):
        people.setdefault(season.person_of(name), []).append(name)
    ranked = list(people.values())
    if wanted.by == "lot":
        lot.shuffle(ranked)
    place = {name: n for n, name in enumerate(name for cars in ranked for name in cars)}
    tables: list[list[str]] = [[] for _ in range(max(wanted.tables, ceil(len(place) / MAX_CARS)))]
    # Pairs go first, so that single cars can even the tables up. The best car left goes to the weakest table.
    for cars in sorted(ranked, key=len, reverse=True):
        min(tables, key=lambda table: (len(table), -sum(place[name] for name in table))).extend(cars)
    return [sorted(table, key=place.__getitem__) for table in tables]


def suggested_tables(season: Championship, number: int) -> list[list[Entry]]:
    """The line-ups that have not begun. Bots sit out sooner than fill a second table."""
    round_ = season.round(number)
    if any(table.drivers for table in round_.tables):
        return [table.line_up for table in round_.tables if not table.begun]
    if not MAX_CARS < sum(d.driver == PERSON and not d.reserve for d in season.drivers) <= MOST_DRIVERS:
        return [suggested_line_up(season)]
    usual = {entry.driver: entry for entry in usual_line_up(season)}
    tables = split(season, number, WantedSplit(drivers=list(usual)[:MOST_DRIVERS]), Random())
    return [[usual[name] for name in table] for table in tables]


def free_names(round_: Round) -> list[str]:
    """For the tables that have not begun, in order."""
    taken = {table.name.upper() for table in round_.tables if table.begun}
    return [name for name in TABLE_NAMES if name not in taken]


def arranged(season: Championship, number: int, sent: Arrangement, seen: str | None = None) -> Championship:
    """Tables that have begun stay as they are. `seen` is the round's state as the page had it."""
    round_ = season.round(number)
    if seen not in (None, round_.state):
        raise StaleError("The tables of {race} were changed while this page was open.", race=round_.name)
    sent.check_listed(season)
    begun, names = [table for table in round_.tables if table.begun], free_names(round_)
    if len(sent.tables) > len(names):
        raise BadFileError("A round has room for {most} tables.", most=len(TABLE_NAMES))
    everyone = season.spelled(entry for table in sent.tables for entry in table.line_up)
    check_entries(everyone)
    check_not_at(begun, everyone)
    entries = iter(everyone)
    waiting = [
        RoundTable(name=name, line_up=[next(entries) for _ in table.line_up])
        for name, table in zip(names, sent.tables, strict=False)
    ]
    _check_tables(season, begun, waiting)
    tables = sorted([*begun, *waiting], key=lambda table: table.name)
    return season.with_substitutes(everyone).with_tables(number, tables)


def _check_tables(season: Championship, begun: Sequence[RoundTable], waiting: Sequence[RoundTable]) -> None:
    sits_at = {season.person_of(name): (table, name) for table in begun for name in table.drivers}
    for table in waiting:
        if table.line_up and not FEWEST_CARS <= len(table.line_up) <= MAX_CARS:
            raise BadFileError(
                "Table {table} needs 2 to {most} cars, not {n}.",
                table=table.name,
                most=MAX_CARS,
                n=len(table.line_up),
            )
        for name in table.drivers:
            other, first = sits_at.setdefault(season.person_of(name), (table, name))
            if other is not table:
                raise BadFileError(
                    "{first} and {second} are one person’s cars, and race at one table.",
                    first=first,
                    second=name,
                )
