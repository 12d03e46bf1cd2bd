"""What every computer driver is."""

from abc import ABC, abstractmethod

from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import Compound, Points, stock_build
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import compounds


class Bot(ABC):
    """A driver needs only `answer`. One bot may drive several cars, in several races at once."""

    @abstractmethod
    def answer(self, race: Race) -> Answer:
        """One of the legal answers to `race.question`: a gear, a move, a tow or a pit stop, never a die."""

    def choose_build(self, board: Board, laps: int, rules: Rules) -> Points:
        """A build that the rules allow."""
        return stock_build(rules)

    def build_for_weather(self, board: Board, laps: int, weather: Weather, rules: Rules) -> Points:
        """Asked instead of `choose_build` where cars are built once the weather is known."""
        return self.choose_build(board, laps, rules)

    def choose_tyres(self, board: Board, laps: int, weather: Weather, rules: Rules) -> Compound:
        """The compound to start on."""
        return "wet" if weather == "rain" and "wet" in compounds(rules) else "hard"

    def prepare(self, board: Board, laps: int, rules: Rules) -> None:  # noqa: B027
        """Does any slow work ahead of the race. Calling it or not must never change an answer."""
