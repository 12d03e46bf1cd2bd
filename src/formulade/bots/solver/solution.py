"""A solved problem, and the value of any choice in it."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from formulade.bots.solver.gauges import Gauges
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.routes import routes_for
from formulade.bots.solver.stints import Stints
from formulade.bots.solver.sweep import Sweep, Values
from formulade.engine.board import Cell
from formulade.engine.car import Car
from formulade.engine.damage import at_stake
from formulade.engine.dice import BLACK_DIE
from formulade.engine.driving import after_move
from formulade.engine.gears import STRAINED_GEARS, Shift
from formulade.engine.moves import Move


class Tables(NamedTuple):
    from_pole: Values
    waiting: Values
    in_gear: Values


@contextmanager
def _without_the_collector() -> Iterator[None]:
    """Solving makes millions of tuples and no garbage cycles, so collecting would only take time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_the_collector()
def tabulate(problem: Problem, keep: bool = True) -> Tables:
    """Without `keep`, only `from_pole` means anything, and memory does not grow with the laps."""
    routes = routes_for(problem.board, problem.rules, problem.car)
    with routes.lock:
        sweep = Sweep(problem, routes, Gauges(problem), Stints(problem), keep)
        return Tables(sweep.run(), sweep.waiting, sweep.in_gear)


class Solution:
    """Every value is rounds still to drive, plus the cost of going out times its chance."""

    def __init__(self, problem: Problem, tables: Tables) -> None:
        self.problem = problem
        self._tables = tables
        self._routes = routes_for(problem.board, problem.rules, problem.car)
        self._gauges, self._stints = Gauges(problem), Stints(problem)
        self._strained = self._gauges.after_strain()
        self._on_the_grid = self._routes.downstream(problem.board.grid)
        self._out_of_the_pits = self._routes.downstream([self._routes.box] if self._routes.box else [])
        self._sheets: dict[tuple[object, ...], tuple[int, float]] = {}

    def from_pole(self, car: Car | None = None) -> float:
        return float(self._tables.from_pole[self._gauges.state(car or self.problem.car)])

    def waiting(self, car: Car, raining: bool) -> float:
        """At the start of the car's turn, that turn included."""
        sheet, left_out = self._sheet(car, raining)
        return self._tables.waiting.item(sheet + self._block(car) + self._slot(car)) + left_out

    def waiting_ahead(self, car: Car, raining: bool) -> Callable[[Cell, int], float]:
        """`waiting` by cell and stops, for the rest of the car's lap (not lap 0). Quick for many cells."""
        start = self._sheet(car, raining)[0] + self._slot(car)
        value, place, block = self._tables.waiting.item, self._routes.place, self._gauges.block
        return lambda cell, stops: value(start + place(cell, stops) * block)

    def after_shift(self, car: Car, shift: Shift, raining: bool) -> float:
        """With that gear taken and its die not yet rolled, this turn included."""
        return self.after_shifts(car, (shift,), raining)[0]

    def after_shifts(self, car: Car, shifts: Iterable[Shift], raining: bool) -> list[float]:
        sheet, left_out = self._sheet(car, raining)
        start, gauges, value = sheet + self._block(car), self._gauges, self._tables.in_gear.item
        unworn = gauges.state(car)
        return [
            value(start + gear * gauges.size + (gauges.state(car.paying(cost)) if cost else unworn))
            + left_out
            for gear, cost in shifts
        ]

    def after_move(self, car: Car, move: Move, raining: bool, flat_out: bool = False) -> float:
        """Once this turn is over. A move onto the car's box includes the best stop there."""
        if move.finishes:
            return 0
        moved = after_move(car, move)
        if move.counts_as_stop:
            moved = moved.driven(moved.cell, moved.lap, moved.gear, moved.stops + 1)
        box = self._routes.box if move.cell is self.problem.board.box(car.seat) is not car.cell else None
        if box:
            moved = moved._replace(cell=box)
        sheet, left_out = self._sheet(moved, raining)
        start = sheet + (self._routes.box_node * self._gauges.block if box else self._block(moved))
        slot = self._slot(moved)
        value: float = self._tables.waiting.item(start + slot)
        if flat_out and moved.on_track and moved.gear in STRAINED_GEARS:
            risk = at_stake("engine", self.problem.rules, raining)[1] / len(BLACK_DIE)
            value += risk * (self._tables.waiting.item(start + self._strained[slot]) - value)
        return value + left_out

    def _slot(self, car: Car) -> int:
        return car.gear * self._gauges.size + self._gauges.state(car)

    def _block(self, car: Car) -> int:
        return self._routes.place(car.cell, car.stops) * self._gauges.block

    def _sheet(self, car: Car, raining: bool) -> tuple[int, float]:
        """Where the values of the car's lap and tyres begin in a table, and the rounds that they omit."""
        cell, lap = car.cell, car.lap
        # A record may put a car anywhere on lap 0, where only the cells ahead of the grid were solved.
        strayed = not lap and cell not in self._on_the_grid
        # Tyres fitted for the next lap were solved only between the box and the line.
        key = lap, strayed, cell in self._out_of_the_pits, car.compound, car.fitted, raining
        if (sheet := self._sheets.get(key)) is None:
            lap = min(lap, self.problem.laps) + strayed
            fitted = car.fitted if cell in self._out_of_the_pits else min(car.fitted, lap)
            stint = self._stints.of(lap, car.compound, fitted, raining)
            start = int(np.ravel_multi_index((lap, stint.number, 0, 0), self._tables.waiting.shape))
            sheet = self._sheets[key] = start, self.from_pole() / self.problem.laps if strayed else 0
        return sheet
