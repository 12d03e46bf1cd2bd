"""Changing gear (rules, part 4)."""

from typing import NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import FREE, Car, Points, points
from formulade.engine.dice import GEAR_DICE

TOP_GEAR = max(GEAR_DICE)
PIT_EXIT_GEAR = 4
STRAINED_GEARS = (5, 6)

_SKIP_COSTS = (FREE, points(fuel=1), points(fuel=1, brakes=1), points(fuel=1, brakes=1, engine=1))


class Shift(NamedTuple):
    gear: int
    cost: Points

    @property
    def answer(self) -> dict[str, object]:
        return {"gear": self.gear}


def shifts(board: Board, car: Car) -> tuple[Shift, ...]:
    """The gears that the car may take now, lowest first."""
    if car.gear == 0:
        top = PIT_EXIT_GEAR if car.cell is board.box(car.seat) else 1
        return tuple(Shift(gear, FREE) for gear in range(1, top + 1))
    found = [Shift(gear, FREE) for gear in range(min(car.gear + 1, TOP_GEAR), car.gear - 1, -1)]
    for gear, cost in zip(range(car.gear - 1, 0, -1), _SKIP_COSTS, strict=False):
        if not _can_pay(car, cost):
            break
        found.append(Shift(gear, cost))
    return tuple(reversed(found))


def _can_pay(car: Car, cost: Points) -> bool:
    # The last engine point can't be spent.
    return not cost or all(car.wear[part] - (part == "engine") >= amount for part, amount in cost.items())


def is_flat_out(gear: int, roll: int) -> bool:
    """20 in 5th or 30 in 6th, which tests the engines and may change the weather."""
    return gear in STRAINED_GEARS and roll == GEAR_DICE[gear][-1].value
