"""The pieces on the table, and what is still to be done this turn.

A `Race` never changes. To take an answer it copies its table, and the rules play on the copy.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from formulade.engine.board import Board, Cell
from formulade.engine.car import Car, Points
from formulade.engine.dice import BLACK_DIE, Face, Weather
from formulade.engine.events import Event
from formulade.engine.moves import Stride
from formulade.engine.order import running_order
from formulade.engine.rulebook import Rules

Kind = Literal["gear", "die", "move", "slipstream", "pit"]
Step = Callable[["Table"], None]


class Option(Protocol):
    @property
    def answer(self) -> dict[str, object]: ...

    @property
    def cost(self) -> Points: ...


_Option = TypeVar("_Option", bound=Option)


class Question(NamedTuple):
    """What the race waits for."""

    kind: Kind
    car: Car
    options: tuple[Any, ...]
    """Each has an `answer` and a `cost`. For a die they are its faces, so a fair pick is a fair roll."""
    purpose: str
    """What a die is rolled for, or what a move comes from."""
    then: Callable[[Table, int, Any], None]


@dataclass(slots=True)
class Table:
    board: Board
    rules: Rules
    laps: int
    weather: Weather
    raining: bool
    round: int
    cars: tuple[Car, ...]
    debris: int
    yet_to_play: tuple[int, ...] = ()
    playing: int = 0
    """The seat whose turn it is."""
    agenda: tuple[Step, ...] = ()
    stop_counts: bool = True
    """False once this turn's car has overshot: ending in the next corner is then no stop."""
    stopped: int = 0
    """A bit for each seat that has counted a stop this turn."""
    last_sky: Weather | None = None
    """What the weather table said when it was last rolled in the race."""
    weather_due: int | None = None
    """The seat that will roll the weather at the end of this round."""
    _others: tuple[object, int, int] = field(default=(None, 0, 0), repr=False, compare=False)
    """The cars, a seat, and what `occupied` found for them. A turn asks again and again."""
    question: Question | None = None
    events: list[Event] = field(default_factory=list)
    foreseen: Cell | None = None
    """While a log is played, where its next entry moves to. If that is legal, no other move is priced."""

    def copy(self) -> Table:
        """The same position, with its question taken away and no news yet."""
        return Table(
            self.board,
            self.rules,
            self.laps,
            self.weather,
            self.raining,
            self.round,
            self.cars,
            self.debris,
            self.yet_to_play,
            self.playing,
            self.agenda,
            self.stop_counts,
            self.stopped,
            self.last_sky,
            self.weather_due,
            self._others,
        )

    def put(self, car: Car) -> None:
        cars = list(self.cars)
        cars[car.seat] = car
        before, self.cars = self.cars, tuple(cars)
        among, seat, cells = self._others
        if among is before and seat == car.seat:
            self._others = self.cars, seat, cells

    def in_order(self, cars: Iterable[Car]) -> list[Car]:
        """Those still racing, leader first."""
        return running_order(cars)

    def moved_by_hand(self, seat: int, stride: Stride) -> bool:
        """True where people move the cars on a real board, so that no move is offered."""
        return False

    def count_stop(self, seat: int) -> None:
        """Counts a stop for a car that stands in a corner, but never two in one turn."""
        car = self.cars[seat]
        if (corner := car.cell.corner) and car.racing and not self.stopped >> seat & 1:
            self.stopped |= 1 << seat
            self.put(car.driven(car.cell, car.lap, car.gear, car.stops + 1))
            self.tell(
                {
                    "type": "stop",
                    "car": seat,
                    "corner": corner.name,
                    "stops": car.stops + 1,
                    "of": corner.stops,
                }
            )

    def occupied(self, besides: int) -> int:
        """The track cells with a car on them, other than that seat's."""
        among, seat, cells = self._others
        if among is self.cars and seat == besides:
            return cells
        cells = 0
        for car in self.cars:
            if car.status == "racing" and car.seat != besides:
                cells |= car.cell.bit
        cells &= self.board.track
        self._others = self.cars, besides, cells
        return cells

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def do_next(self, *steps: Step) -> None:
        self.agenda = steps + self.agenda

    def ask(
        self,
        kind: Kind,
        seat: int,
        options: tuple[_Option, ...],
        then: Callable[[Table, int, _Option], None],
        purpose: str = "",
    ) -> None:
        self.question = tuple.__new__(Question, (kind, self.cars[seat], options, purpose, then))

    def roll_black(self, seat: int, purpose: str, then: Callable[[Table, int, Face], None]) -> None:
        self.ask("die", seat, BLACK_DIE, then, purpose)

    def play_on(self) -> None:
        """Works through the agenda until there is a question, or the race is over."""
        while self.question is None and self.agenda:
            step, self.agenda = self.agenda[0], self.agenda[1:]
            step(self)
