"""Races between bots, with no screen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from formulade.bots.bot import Bot
from formulade.bots.driving.driver import ComputerDriver
from formulade.engine.board import Board
from formulade.engine.car import Points, stock_build, stops_on_the_grid
from formulade.engine.dice import BLACK_DIE, Face, Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.errors import IllegalAnswerError
from formulade.records.new import new_race
from formulade.records.reader import check_grid
from formulade.records.writer import rules_document


class BotSeat(NamedTuple):
    name: str
    bot: Bot
    points: int | None = None
    """To build with, if not the rules' own."""


class FinishedRace(NamedTuple):
    race: Race
    """At its end. Its cars are in the order of the seats."""
    rounds: dict[int, int]
    """By seat, the round in which each finisher took the flag."""


class BotError(Exception):
    """A bot raised an exception or broke a rule. That is this error's cause."""

    def __init__(self, what: str, race: Race | None = None) -> None:
        super().__init__(what)
        self.race = race
        """At the question that the bot failed on. None before the start."""


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """For a bot's work before the start."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BotError(f"{name} failed before the start") from error


@dataclass(frozen=True)
class Simulation:
    """Each bot chooses its build, unless the rules are `stock_only`."""

    board: Board
    seats: Sequence[BotSeat]
    laps: int
    seed: int
    weather: Weather | Literal["roll"] = "sun"
    rules: Rules = Rules()  # noqa: RUF009

    def prepare(self) -> None:
        """Has the bots do their slow work now."""
        board, laps, rules = self.board, self.laps, self.rules
        check_grid(board, len(self.seats))
        skies: tuple[Weather, ...] = ("changeable", "rain") if self.weather == "roll" else (self.weather,)
        for seat in self.seats:
            with blaming(seat.name):
                seat.bot.prepare(board, laps, rules.for_driver(seat.points))
                if isinstance(seat.bot, ComputerDriver):
                    for weather in skies if rules.has_weather else ("sun",):
                        seat.bot.prepare_car(board, laps, rules, self._build(seat, weather), weather)

    def race(self, number: int) -> FinishedRace:
        """Runs one race. Its dice depend only on the seed and `number`."""
        dice = Random(f"{self.seed}/{number}")
        race = self.on_the_grid(dice)
        rounds: dict[int, int] = {}
        while question := race.table.question:
            seat, now = question.car.seat, race.table.round
            race = self.step(race, dice)
            if race.table.cars[seat].place:
                rounds.setdefault(seat, now)
        return FinishedRace(race, rounds)

    def step(self, race: Race, dice: Random) -> Race:
        """The race after the die or the bot that it waits for."""
        question = race.table.question
        assert question
        if question.kind == "die":
            return race.taking(_roll(dice, question.options))
        name, bot, _ = self.seats[question.car.seat]
        try:
            if type(bot) is ComputerDriver:
                return race.taking(bot.choice(race))
            answer = bot.answer(race)
        except (Exception, SystemExit) as error:
            raise BotError(f"{name} raised an exception in round {race.round}", race) from error
        try:
            if type(answer) is not dict and not isinstance(answer, Mapping):
                raise IllegalAnswerError(
                    "A bot must return an option’s .answer, such as {example}.",
                    example=question.options[0].answer,
                )
            return race.answer(answer)
        except Exception as error:
            raise BotError(
                f"{name} gave an illegal answer in round {race.round}, {answer!r:.200}", race
            ) from error

    def on_the_grid(self, dice: Random) -> Race:
        board = self.board
        check_grid(board, len(self.seats))
        rolls: list[list[int]] = [[] for _ in self.seats]
        while (seat := next_to_roll_for_grid(rolls)) is not None:
            rolls[seat].append(_roll(dice, BLACK_DIE).value)
        slots = dict(zip(grid_order(rolls, self.rules), board.grid, strict=False))
        weather = weather_for(board, _roll(dice, BLACK_DIE).value) if self.weather == "roll" else self.weather
        cars = [
            {**self._car(driver, weather), "cell": slots[seat].id, "stops": stops_on_the_grid(slots[seat])}
            for seat, driver in enumerate(self.seats)
        ]
        return new_race(board, cars, laps=self.laps, weather=weather, rules=rules_document(self.rules))

    def _build(self, driver: BotSeat, weather: Weather) -> Points:
        rules = self.rules.for_driver(driver.points)
        if rules.build_after_weather:
            return driver.bot.build_for_weather(self.board, self.laps, weather, rules)
        return (
            stock_build(rules) if rules.stock_only else driver.bot.choose_build(self.board, self.laps, rules)
        )

    def _car(self, driver: BotSeat, weather: Weather) -> dict[str, object]:
        (name, bot, points), board, laps, rules = driver, self.board, self.laps, self.rules
        with blaming(name):
            car: dict[str, object] = {
                "name": name,
                "points": points,
                "build": dict(self._build(driver, weather)),
                "compound": bot.choose_tyres(board, laps, weather, rules.for_driver(points)),
            }
            # Tried alone, so that a car that the rules refuse is laid at the right door.
            if type(bot) is not ComputerDriver:
                new_race(board, [car], laps=laps, rules=rules_document(rules))
        return car


def _roll(dice: Random, die: Sequence[Face]) -> Face:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return die[int(dice.random() * len(die))]
