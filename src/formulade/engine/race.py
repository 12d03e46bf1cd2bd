"""A race: it says what it waits for, and takes one answer at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from formulade.engine import damage
from formulade.engine.answers import Answer, chosen, retires
from formulade.engine.board import Board, Cell, mask
from formulade.engine.car import Car
from formulade.engine.dice import Weather
from formulade.engine.events import Event
from formulade.engine.order import standings
from formulade.engine.rulebook import Rules
from formulade.engine.table import Option, Question, Table
from formulade.engine.turn import begin_round
from formulade.errors import IllegalAnswerError

RETIRE: Answer = {"retire": True}

_END: Answer = {}

_History: TypeAlias = "tuple[Option | None, _History] | None"


@dataclass(frozen=True, slots=True)
class Start:
    """The position that a race begins from: usually the grid, but it may be any."""

    board: Board
    cars: tuple[Car, ...]
    laps: int
    rules: Rules
    weather: Weather = "sun"
    round: int = 1
    debris: tuple[Cell, ...] = ()


class Race:
    """One moment of a race. It never changes: `answer` gives the next moment."""

    __slots__ = ("_history", "start", "table")

    def __init__(self, start: Start, table: Table | None = None, history: _History = None) -> None:
        if table is None:
            raining = start.weather == "rain"
            table = Table(
                start.board,
                start.rules,
                start.laps,
                start.weather,
                raining,
                start.round,
                start.cars,
                mask(start.debris),
            )
            begin_round(table)
        self.start = start
        self.table = table
        self._history = history

    def __repr__(self) -> str:
        waiting = f"{self.question.kind} of {self.question.car.name}" if self.question else "over"
        return f"<Race at {self.board.name}, round {self.round}: {waiting}>"

    @property
    def board(self) -> Board:
        return self.start.board

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def laps(self) -> int:
        return self.start.laps

    @property
    def round(self) -> int:
        return self.table.round

    @property
    def weather(self) -> Weather:
        """The weather in force: a changeable race may settle."""
        return self.table.weather

    @property
    def raining(self) -> bool:
        return self.table.raining

    @property
    def cars(self) -> tuple[Car, ...]:
        """In entry order."""
        return self.table.cars

    @property
    def standings(self) -> list[Car]:
        """Leader first; once the race is over, the classification."""
        return standings(self.table.cars)

    @property
    def debris(self) -> list[Cell]:
        return self.board.cells_in(self.table.debris)

    @property
    def question(self) -> Question | None:
        """None once the race is over."""
        return self.table.question

    @property
    def events(self) -> list[Event]:
        """What the last answer set off."""
        return self.table.events

    @property
    def log(self) -> list[dict[str, Any]]:
        entries, history = [], self._history
        while history:
            option, history = history
            entries.append(option.answer if option else dict(RETIRE))
        return entries[::-1]

    def answer(self, answer: Answer) -> Race:
        """The race after this log entry. Raises `IllegalAnswerError` if the rules refuse it."""
        table = self.table.copy()
        option = _take(table, self.table.question, answer)
        return Race(self.start, table, (option, self._history))

    def taking(self, option: Option) -> Race:
        """A quicker `answer`, which does not check that this is one of the question's own options."""
        table, question = self.table.copy(), self.table.question
        assert question
        question.then(table, question.car.seat, option)
        if table.question is None:
            table.play_on()
        return Race(self.start, table, (option, self._history))

    def after(self, log: Iterable[Answer]) -> Race:
        """The race after all these entries. The error names the entry at fault, counting from 1."""
        table, question, history = self.table.copy(), self.table.question, self._history
        cells = self.board.cells
        for number, (entry, following) in enumerate(pairwise((*log, _END)), 1):
            # Nobody sees the moments in between, so one copy of the table serves for them all.
            table.question, table.events = None, []
            goal = following.get("move") if type(following) is dict else None
            table.foreseen = cells.get(goal) if type(goal) is str else None
            try:
                history = _take(table, question, entry), history
            except IllegalAnswerError as reason:
                raise IllegalAnswerError(
                    "Log entry {number}: {reason}", number=number, reason=reason
                ) from reason
            question = table.question
        return self if history is self._history else Race(self.start, table, history)


def _take(table: Table, question: Question | None, answer: Answer) -> Option | None:
    """Plays one answer on the table. Gives the option that it chose, or None for retiring."""
    if question is None:
        raise IllegalAnswerError("The race is over.")
    if type(answer) is not dict and not isinstance(answer, Mapping):
        raise IllegalAnswerError("An answer must be a JSON object.")
    option = None
    # The weather may be rolled by a driver who is no longer racing.
    if "retire" in answer and retires(answer) and question.purpose != "weather":
        damage.take_out(table, question.car.seat, {"reason": "retired"})
    else:
        option = chosen(question, answer)
        question.then(table, question.car.seat, option)
    if table.question is None:
        table.play_on()
    return option
