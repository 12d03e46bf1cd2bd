"""The wear gauges as array axes, and what each price does to them. The engine sets every price."""

from collections.abc import Callable
from itertools import product
from math import prod
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from propcache import cached_property

from formulade.bots.solver.problem import Problem
from formulade.engine.board import Cell
from formulade.engine.car import POOL, VITAL_PARTS, Car, Points
from formulade.engine.damage import at_stake
from formulade.engine.gears import STRAINED_GEARS, TOP_GEAR, shifts
from formulade.engine.moves import Move, price_again

Slots = NDArray[np.intp]

GEARS = TOP_GEAR + 1
_SPENT_MOVING = ("tyres", "brakes", POOL)
SPENT_ALONE = (*_SPENT_MOVING, "engine", "fuel")
_WORTH = {"tyres": 3, "brakes": 2}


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


class Worn:
    """A car's state of wear, and those that it can pay its way to."""

    __slots__ = ("_after", "_car", "_number", "state")

    def __init__(self, car: Car, number: Callable[[Car], int]) -> None:
        self._car, self._number = car, number
        self.state = number(car)
        self._after: dict[tuple[tuple[str, int], ...], int] = {}

    def after(self, cost: Points) -> int:
        key = tuple(cost.items())
        if (state := self._after.get(key)) is None:
            state = self._after[key] = self._number(self._car.paying(cost))
        return state


class Gauges:
    """Numbers each state of wear. A *block* holds one value for each gear and state, then two more runs.

    A *run* is the neighbouring states that differ only in what no move spends. A move takes a run to a run.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem, new = problem, problem.car
        self._ranges = ranges = _ranges(new.build)
        self.cars = [
            new._replace(wear={**new.build, **dict(zip(ranges, left, strict=True))}, mechanics=mechanics)
            for *left, mechanics in product(*ranges.values(), range(new.mechanics + 1))
        ]
        self.size = len(self.cars)
        self._steps: dict[str, int] = {}
        step = new.mechanics + 1
        for part, amounts in reversed(ranges.items()):
            self._steps[part] = step
            step *= len(amounts)
        spent = (*_SPENT_MOVING, "engine") if problem.rules.redline else _SPENT_MOVING
        self.run = min(step for part, step in self._steps.items() if part in spent)
        self.never, self.out, self.block = (GEARS * self.size + n * self.run for n in range(3))
        """The first slots of what can't be done and of being out, and the length of a block."""
        self._left = itemgetter(*ranges)
        self._worn: dict[tuple[object, int], Worn] = {}

    def worn(self, car: Car) -> Worn:
        key = self._left(car.wear), car.mechanics
        return self._worn.get(key) or self._worn.setdefault(key, Worn(car, self._number))

    def state(self, car: Car) -> int:
        return self.worn(car).state

    def _number(self, car: Car) -> int:
        """Points beyond the problem's build are left out."""
        return min(car.mechanics, self.cars[-1].mechanics) + sum(
            self._steps[part] * min(max(car.wear[part] - amounts.start, 0), len(amounts) - 1)
            for part, amounts in self._ranges.items()
        )

    def _fall(self, cost: Points) -> int:
        return sum(self._steps[part] * amount for part, amount in cost.items())

    def after_move(self, move: Move, factor: int) -> Slots:
        """By gear and run of states: the run of the block that a move like this one leads to."""
        slots: Slots = np.full((GEARS, self.size // self.run), self.never)
        for state in range(0, self.size, self.run):
            if priced := price_again(move, self.cars[state], factor, self._problem.rules):
                gears = 0 if priced.spins(self.cars[state]) else np.arange(GEARS)
                slots[:, state // self.run] = gears * self.size + state - self._fall(priced.cost)
        slots //= self.run
        return slots

    @cached_property
    def shifts(self) -> Slots:
        """By gear held, choice and state: the slot once that shift is paid for."""
        return self._after_shifts(self._problem.board.grid[0])

    @cached_property
    def box_shifts(self) -> Slots:
        """The same, for a car in its box."""
        board = self._problem.board
        return self._after_shifts(board.box(self._problem.seat) or board.grid[0])

    def _after_shifts(self, cell: Cell) -> Slots:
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
