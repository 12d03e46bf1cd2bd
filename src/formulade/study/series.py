"""A numbered series of races, of which any process can run any part and get the same results."""

import json
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np

from formulade.bots.simulation import BotError, BotSeat, FinishedRace, Simulation, blaming
from formulade.engine.board import Board
from formulade.engine.car import Points
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.records.writer import record_of
from formulade.study.drivers import BotSource, UsersClass, told

_LONGEST_NAME = 36


class CarRow(NamedTuple):
    """One car in one race."""

    race: int
    seat: int
    bot: str
    grid: int
    weather: str
    compound: str
    status: str
    place: int | None
    rounds: int | None
    lap: int
    cell: str
    build: Points
    left: Points


class RaceRows(NamedTuple):
    number: int
    rows: list[CarRow]
    record: str | None


class Failure(NamedTuple):
    """A `BotError`, in a form that can leave its process."""

    number: int
    what: str
    traceback: str
    record: str | None


Batch = list[Any]
Yield = TypeVar("Yield", covariant=True)


class Numbered(Protocol[Yield]):
    """Work that can be spread: a `Series`, or the evaluator's self-play."""

    def prepare(self) -> Yield | None:
        """Does what all the parts share. What it returns, if anything, is the whole result."""

    def run(self, number: int) -> Yield: ...


class Workers(NamedTuple):
    size: Callable[[], int]
    """A cluster may grow."""
    submit: Callable[[range], Callable[[], Batch]]
    """Starts those races, and gives the function that waits for them."""


@dataclass(frozen=True)
class Series:
    board: Board
    drivers: tuple[BotSource, ...]
    laps: int
    seed: int
    weather: Weather | Literal["roll"]
    rules: Rules
    keeps_records: bool
    points: tuple[int, ...] = ()
    """For each driver, to build with. By default all have the rules' own."""

    def prepare(self) -> Failure | None:
        try:
            self._simulation(1).prepare()
        except BotError as error:
            return _failure(1, error)
        return None

    def run(self, number: int) -> RaceRows | Failure:
        try:
            result = self._simulation(number).race(number)
        except BotError as error:
            return _failure(number, error)
        record = _record(result.race) if self.keeps_records else None
        return RaceRows(number, list(self._rows(number, result)), record)

    def _simulation(self, number: int) -> Simulation:
        # Not the dice's seed, which would show a bot the rolls to come.
        random.seed(f"bots/{self.seed}/{number}")
        np.random.seed(random.getrandbits(32))
        seats = []
        for seat, driver in enumerate(self.drivers, 1):
            points = self.points[seat - 1] if self.points else None
            name = f"{driver.name[-_LONGEST_NAME:]} {seat}"
            with blaming(name):
                bot = driver.make()
                if isinstance(driver, UsersClass):
                    bot.prepare(self.board, self.laps, self.rules.for_driver(points))
            seats.append(BotSeat(name, bot, points))
        return Simulation(self.board, seats, self.laps, self.seed, self.weather, self.rules)

    def _rows(self, number: int, result: FinishedRace) -> Iterator[CarRow]:
        start = result.race.start
        for driver, first, car in zip(self.drivers, start.cars, result.race.cars, strict=True):
            yield CarRow(
                race=number,
                seat=car.seat + 1,
                bot=driver.name,
                grid=self.board.grid.index(first.cell) + 1,
                weather=start.weather,
                compound=first.compound,
                status=car.status,
                place=car.place,
                rounds=result.rounds.get(car.seat),
                lap=car.lap,
                cell=car.cell.id,
                build=dict(car.build),
                left=dict(car.wear),
            )


def run_batch(pickled: bytes, numbers: range) -> Batch:
    """A worker's task. It stops at a failure."""
    batch: Batch = []
    with redirect_stdout(sys.stderr):
        for number in numbers:
            batch.append(_series(pickled).run(number))
            if isinstance(batch[-1], Failure):
                break
    return batch


@lru_cache(maxsize=1)
def _series(pickled: bytes) -> Numbered[object]:
    """Kept from batch to batch, with all that the search has learnt about its board."""
    series: Numbered[object] = pickle.loads(pickled)
    return series


def _failure(number: int, error: BotError) -> Failure:
    return Failure(
        number, str(error), told(error.__cause__ or error), _record(error.race) if error.race else None
    )


def _record(race: Race) -> str:
    return json.dumps(record_of(race), separators=(",", ":"))
