"""The wear gauges as array axes, and what each price does to them. The engine sets every price."""

from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formulade.bots.solver.problem import Problem
from formulade.engine.board import Cell
from formulade.engine.car import POOL, VITAL_PARTS, Car, Points
from formulade.engine.damage import at_stake
from formulade.engine.gears import STRAINED_GEARS, TOP_GEAR, shifts
from formulade.engine.moves import Move, price_again

Slots = NDArray[np.intp]

GEARS = TOP_GEAR + 1
SPENT_ALONE = ("tyres", "brakes", "fuel", "engine", POOL)
_WORTH = {"tyres": 3, "brakes": 2}


class Toll(NamedTuple):
    """All that the price of a move depends on, besides the car's wear, and the gear that it is made in."""

    short: int
    overshoot: int
    blocked: bool
    finishes: bool
    redlined: bool
    factor: int
    gear: int


def _ranges(build: Points) -> dict[str, range]:
    return {part: range(part in VITAL_PARTS, build[part] + 1) for part in SPENT_ALONE if part in build}


def states_of(build: Points) -> int:
    """In how many ways a lone car of this build can be worn."""
    return prod(map(len, _ranges(build).values()))


def cut_down(build: Points, most_states: int) -> Points:
    """The parts that a lone car spends, less the points it would miss least until few states are left."""
    kept = {part: build[part] for part in _ranges(build)}
    while states_of(kept) > most_states:
        kept[max(kept, key=lambda part: kept[part] / _WORTH.get(part, 1))] -= 1
    return kept


class Gauges:
    """Numbers each state of wear. A *block* holds one value for each gear and state, then two more slots."""

    def __init__(self, problem: Problem) -> None:
        self._problem, new = problem, problem.car
        ranges = _ranges(new.build)
        self.cars = [
            new._replace(wear={**new.build, **dict(zip(ranges, left, strict=True))}, mechanics=mechanics)
            for mechanics, *left in product(range(new.mechanics + 1), *ranges.values())
        ]
        self.size = len(self.cars)
        self.never, self.out, self.block = (GEARS * self.size + n for n in range(3))
        """The slots of what can't be done and of being out, and the length of a block."""
        self._steps: dict[str, int] = {}
        self._offsets: list[tuple[str, list[int]]] = []
        step = 1
        for part, amounts in reversed(ranges.items()):
            self._steps[part] = step
            self._offsets.append(
                (part, [max(left - amounts.start, 0) * step for left in range(amounts.stop)])
            )
            step *= len(amounts)
        self._mechanic_step, self._mechanics = step, new.mechanics
        self._paid: dict[tuple[object, ...], tuple[Slots, NDArray[np.bool_]]] = {}

    def state(self, car: Car) -> int:
        """Points beyond the problem's build are left out."""
        wear, state = car.wear, min(car.mechanics, self._mechanics) * self._mechanic_step
        for part, offsets in self._offsets:
            state += offsets[wear[part]] if wear[part] < len(offsets) else offsets[-1]
        return state

    def _fall(self, cost: Points) -> int:
        return sum(self._steps[part] * amount for part, amount in cost.items())

    def after_move(self, toll: Toll, move: Move) -> Slots:
        """For each state, its slot once a move like this one is paid for."""
        if toll[:-1] not in self._paid:
            states, spun = np.full(self.size, -1), np.zeros(self.size, bool)
            for state, car in enumerate(self.cars):
                if priced := price_again(move, car, toll.factor, self._problem.rules):
                    states[state], spun[state] = state - self._fall(priced.cost), priced.spins(car)
            self._paid[toll[:-1]] = states, spun
        states, spun = self._paid[toll[:-1]]
        return np.where(states < 0, self.never, states + np.where(spun, 0, toll.gear * self.size))

    def after_shifts(self, cell: Cell) -> Slots:
        """By gear held, choice and state: the slot once that shift is paid for."""
        slots = np.full((GEARS, GEARS, self.size), self.never)
        for held, (state, car) in product(range(GEARS), enumerate(self.cars)):
            for n, (gear, cost) in enumerate(shifts(self._problem.board, car.driven(cell, 0, held, 0))):
                slots[held, n, state] = gear * self.size + state - (self._fall(cost) if cost else 0)
        return slots[:, (slots != self.never).any(axis=(0, 2))]

    def after_strain(self) -> Slots:
        """For each slot, the one that a failed engine test leads to. Cars in low gears take no test."""
        rules = self._problem.rules
        point, _ = at_stake("engine", rules, raining=False)
        last = np.array([any(car.wear[part] == 1 for part in point) for car in self.cars])
        slots, states = np.arange(self.block), np.arange(self.size)
        for gear in STRAINED_GEARS:
            own = gear * self.size + states
            slots[own] = np.where(last, states if rules.forgiving else self.out, own - self._fall(point))
        return slots
