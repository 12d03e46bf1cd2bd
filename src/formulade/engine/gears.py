"""Changing gear (rules, part 4)."""

from functools import lru_cache
from typing import NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import FREE, POOL, Car, Points, points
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
    wear = car.wear
    # The last point of the engine, or of a pool, can't be spent.
    if POOL in wear:
        return _pool_shifts(car.gear, wear[POOL] - 1)
    return _shifts(car.gear, wear["fuel"], wear["brakes"], wear["engine"] - 1)


@lru_cache(maxsize=4096)
def _shifts(gear: int, fuel: int, brakes: int, engine: int) -> tuple[Shift, ...]:
    to_spend = {"fuel": fuel, "brakes": brakes, "engine": engine}
    down = [
        Shift(lower, cost)
        for lower, cost in zip(range(gear - 1, 0, -1), _SKIP_COSTS, strict=False)
        if all(amount <= to_spend[part] for part, amount in cost.items())
    ]
    return (*reversed(down), *(Shift(other, FREE) for other in (gear, gear + 1) if other <= TOP_GEAR))


@lru_cache(maxsize=1024)
def _pool_shifts(gear: int, to_spend: int) -> tuple[Shift, ...]:
    priced = (Shift(other, points(pool=sum(cost.values()))) for other, cost in _shifts(gear, 1, 1, 1))
    return tuple(shift for shift in priced if shift.cost.get(POOL, 0) <= to_spend)


def is_flat_out(gear: int, roll: int) -> bool:
    """20 in 5th or 30 in 6th, which tests the engines and may change the weather."""
    return gear in STRAINED_GEARS and roll == GEAR_DICE[gear][-1].value
