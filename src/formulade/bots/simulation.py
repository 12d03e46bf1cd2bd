"""Races between bots, with no screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from formulade.bots.bot import Bot
from formulade.engine.board import Board
from formulade.engine.dice import BLACK_DIE, Face, Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.records.new import new_race
from formulade.records.reader import check_grid
from formulade.records.writer import rules_document


class Entrant(NamedTuple):
    name: str
    bot: Bot


class Result(NamedTuple):
    race: Race
    """At its end. Its cars are in the entrants' order."""
    rounds: dict[int, int]
    """By seat, the round in which each finisher took the flag."""


@dataclass(frozen=True)
class Simulation:
    board: Board
    entrants: Sequence[Entrant]
    laps: int
    seed: int
    weather: Weather | Literal["roll"] = "sun"
    rules: Rules = Rules()  # noqa: RUF009

    def race(self, number: int) -> Result:
        """Runs one race. Its dice depend only on the seed and `number`."""
        dice = Random(f"{self.seed}/{number}")
        race, rounds = self._on_the_grid(dice), {}
        while question := race.question:
            seat, now = question.car.seat, race.round
            if question.kind == "die":
                race = race.answer(_roll(dice, question.options).answer)
            else:
                race = race.answer(self.entrants[seat].bot.answer(race))
                if race.cars[seat].place:
                    rounds[seat] = now
        return Result(race, rounds)

    def _on_the_grid(self, dice: Random) -> Race:
        board = self.board
        check_grid(board, len(self.entrants))
        rolls: list[list[int]] = [[] for _ in self.entrants]
        while (seat := next_to_roll_for_grid(rolls)) is not None:
            rolls[seat].append(_roll(dice, BLACK_DIE).value)
        slots = dict(zip(grid_order(rolls, self.rules), board.grid, strict=False))
        weather = weather_for(board, _roll(dice, BLACK_DIE).value) if self.weather == "roll" else self.weather
        cars = [
            {
                "name": name,
                "cell": slots[seat].id,
                "compound": bot.choose_tyres(board, self.laps, weather, self.rules),
            }
            for seat, (name, bot) in enumerate(self.entrants)
        ]
        return new_race(board, cars, laps=self.laps, weather=weather, rules=rules_document(self.rules))


def _roll(dice: Random, die: Sequence[Face]) -> Face:
    # Only `random()` is promised to give the same numbers in every version of Python.
    return die[int(dice.random() * len(die))]


@dataclass
class Tally:
    """How one seat has fared so far."""

    seat: int
    races: int = 0
    wins: int = 0
    finishes: int = 0
    rounds: int = 0

    def add(self, result: Result) -> None:
        self.races += 1
        self.wins += result.race.cars[self.seat].place == 1
        self.finishes += self.seat in result.rounds
        self.rounds += result.rounds.get(self.seat, 0)

    @property
    def win_share(self) -> float:
        return self.wins / self.races

    @property
    def out_share(self) -> float:
        return (self.races - self.finishes) / self.races

    @property
    def mean_rounds(self) -> float | None:
        """None if it never finished."""
        return self.rounds / self.finishes if self.finishes else None
