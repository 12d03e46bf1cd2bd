"""Orders: a turn that its driver has played ahead, and what they answer when the turn comes.

They are kept beside the race's actions, never among them, so no frame or record can show one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from formulade.engine.answers import Answer
from formulade.engine.moves import Move, best_first
from formulade.engine.race import Race

Otherwise = Literal["ask", "stand-in"]
Tow = Literal["ask", "take", "leave"]
Spoiler = Literal["taken", "blocked", "dearer", "weather", "gear"]


class Wish(NamedTuple):
    """A cell, and the price that was shown for it."""

    cell: str
    cost: Mapping[str, int]
    overshoot: int

    def granted_by(self, move: Move) -> bool:
        no_dearer = all(amount <= self.cost.get(part, 0) for part, amount in move.cost.items())
        # On bald tyres an overshoot costs no points, but spins the car.
        return move.cell.id == self.cell and no_dearer and (self.overshoot > 0 or not move.overshoot)


@dataclass(frozen=True, slots=True)
class Order:
    seat: int
    round: int
    by: str
    """Who has seen its roll. The gear binds whoever drives the car, and the rest only this person."""
    gear: int
    raining: bool
    typed: Mapping[str, int | None] = field(default_factory=dict)
    """In a race with typed dice, the roll for each purpose, or None for the server's."""
    wishes: tuple[Wish, ...] = ()
    otherwise: Otherwise = "ask"
    tow: Tow = "ask"
    pit: Mapping[str, Any] | None = None
    complete: bool = False
    """Whether its driver has said all that can be said ahead."""
    rewound: bool = False
    """Whether everyone has since agreed to play earlier turns again."""

    def to_come(self, race: Race) -> bool:
        now = race.round + (self.seat not in race.table.yet_to_play)
        return self.round >= now and race.cars[self.seat].racing

    def in_play(self, race: Race) -> bool:
        return (self.round, self.seat) == (race.round, race.table.playing) and race.question is not None

    def after_a_rewind(self) -> "Order":
        return Order(self.seat, self.round, self.by, self.gear, self.raining, self.typed, rewound=True)

    def without_its_list(self) -> "Order":
        return replace(self, wishes=())


class Report(NamedTuple):
    """What came of a list of cells, for its giver alone."""

    by: str
    round: int
    choice: int | None
    """Which of them was played, from 1."""
    spoiler: Spoiler | None
    """Why the first was not."""


def _granted(order: Order, race: Race) -> tuple[int, Move] | None:
    moves: tuple[Move, ...] = race.question.options if race.question else ()
    matches = ((n, move) for n, wish in enumerate(order.wishes, 1) for move in moves if wish.granted_by(move))
    return next(matches, None)


def is_for_the_list(order: Order, race: Race) -> bool:
    asked = race.question
    return bool(order.wishes and asked and asked.kind == "move" and asked.purpose != "pit_exit")


def report_on(order: Order, race: Race) -> Report:
    """While the race asks what the list is for."""
    assert race.question is not None
    choice, first, car = (_granted(order, race) or (None,))[0], order.wishes[0].cell, race.question.car
    causes: dict[Spoiler, bool] = {
        "gear": car.gear != order.gear,
        "taken": any(other.cell.id == first and other.racing and other is not car for other in race.cars),
        "weather": race.raining != order.raining,
        "dearer": any(move.cell.id == first for move in race.question.options),
        "blocked": True,
    }
    spoiler = None if choice == 1 else next(cause for cause, holds in causes.items() if holds)
    return Report(order.by, order.round, choice, spoiler)


def binding_answer(order: Order, race: Race) -> Answer | None:
    """The gear, or the nearest that is still allowed: whoever has seen a roll does not choose again."""
    asked = race.question
    assert asked is not None
    if asked.kind == "gear":
        return {"gear": min((shift.gear for shift in asked.options), key=lambda gear: abs(gear - order.gear))}
    if asked.kind == "die" and asked.purpose in order.typed:
        typed = order.typed[asked.purpose]
        return {"die": typed if any(face.value == typed for face in asked.options) else None}
    return None


def wished_answer(order: Order, race: Race) -> Answer | None:
    asked = race.question
    assert asked is not None
    if is_for_the_list(order, race):
        return granted[1].answer if (granted := _granted(order, race)) else None
    if asked.kind == "pit":
        return order.pit if any(stop.answer == order.pit for stop in asked.options) else None
    if asked.kind == "slipstream" and order.tow == "leave":
        return {"move": asked.car.cell.id}
    if (asked.kind == "slipstream" and order.tow == "take") or (asked.purpose == "pit_exit" and order.pit):
        furthest: Move = min(asked.options, key=best_first)
        return furthest.answer if furthest.free else None
    return None
