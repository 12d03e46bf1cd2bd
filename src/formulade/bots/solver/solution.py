"""A solved problem, and the value of any choice in it."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from formulade.bots.solver.gauges import Gauges
from formulade.bots.solver.packing import FROM_POLE, Values, part_number, values_in
from formulade.bots.solver.places import places_of
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.stints import Stints
from formulade.engine.board import Cell
from formulade.engine.car import Car
from formulade.engine.damage import at_stake
from formulade.engine.dice import BLACK_DIE
from formulade.engine.driving import after_move
from formulade.engine.gears import STRAINED_GEARS, Shift
from formulade.engine.moves import Move


class Solution:
    """Every value is rounds still to drive, plus the cost of going out times its chance."""

    def __init__(self, problem: Problem, part: Callable[[int], bytes]) -> None:
        """`part` reads the packed solution."""
        self.problem, self._part = problem, part
        self._from_pole = np.frombuffer(part(FROM_POLE), "<f4")
        self._places = places_of(problem.board, problem.seat)
        self._gauges, self._stints = Gauges(problem), Stints(problem)
        self._strained = self._gauges.after_strain()
        self._sheets: dict[tuple[object, ...], tuple[int, float]] = {}

    def from_pole(self, car: Car | None = None) -> float:
        """Before the start roll."""
        return float(self._from_pole[self._gauges.state(car or self.problem.car)])

    def waiting(self, car: Car, raining: bool) -> float:
        """At the start of the car's turn, that turn included."""
        sheet, left_out = self._sheet(car, raining)
        return self._waiting(sheet + self._places.place(car.cell, car.stops)).item(self._slot(car)) + left_out

    def waiting_ahead(self, car: Car, raining: bool) -> Callable[[Cell, int], float]:
        """`waiting` by cell and stops, for the rest of the car's lap (not lap 0). Quick for many cells."""
        sheet, slot = self._sheet(car, raining)[0], self._slot(car)
        block, place = self._waiting, self._places.place
        return lambda cell, stops: block(sheet + place(cell, stops)).item(slot)

    def after_shift(self, car: Car, shift: Shift, raining: bool) -> float:
        """With that gear taken and its die not yet rolled, this turn included."""
        return self.after_shifts(car, (shift,), raining)[0]

    def after_shifts(self, car: Car, shifts: Iterable[Shift], raining: bool) -> list[float]:
        sheet, left_out = self._sheet(car, raining)
        gauges, value = self._gauges, self._in_gear(sheet + self._places.place(car.cell, car.stops)).item
        unworn = gauges.state(car)
        return [
            value(gear * gauges.size + (gauges.state(car.paying(cost)) if cost else unworn)) + left_out
            for gear, cost in shifts
        ]

    def after_move(self, car: Car, move: Move, raining: bool, flat_out: bool = False) -> float:
        """Once this turn is over. A move onto the car's box includes the best stop there."""
        if move.finishes:
            return 0
        moved = after_move(car, move)
        if move.counts_as_stop:
            moved = moved.driven(moved.cell, moved.lap, moved.gear, moved.stops + 1)
        places = self._places
        box = places.box if move.cell is self.problem.board.box(car.seat) is not car.cell else None
        if box:
            moved = moved._replace(cell=box)
        sheet, left_out = self._sheet(moved, raining)
        block = self._waiting(sheet + (places.box_node if box else places.place(moved.cell, moved.stops)))
        slot = self._slot(moved)
        value: float = block.item(slot)
        if flat_out and moved.on_track and moved.gear in STRAINED_GEARS:
            risk = at_stake("engine", self.problem.rules, raining)[1] / len(BLACK_DIE)
            value += risk * (block.item(self._strained[slot]) - value)
        return value + left_out

    def _block(self, number: int) -> Values:
        gauges = self._gauges
        block = np.zeros(gauges.block, np.float32)
        block[gauges.never :] = np.inf
        block[gauges.out :] = self.problem.out_cost
        if part := self._part(number):
            block[: gauges.never] = values_in(part)
        return block

    # These two caches serve all solutions together, so they bound the memory: 9 kB a block for a stock car.
    @lru_cache(maxsize=1024)  # noqa: B019
    def _in_gear(self, number: int) -> Values:
        return self._block(number)

    @lru_cache(maxsize=4096)  # noqa: B019
    def _waiting(self, number: int) -> Values:
        block, places, gauges = self._block(number), self._places, self._gauges
        node = (number - part_number(0, places.nodes, 0)) % places.nodes
        if node != places.box_node:
            in_box = places.box and node == places.place(places.box, 0)
            shifts = gauges.box_shifts if in_box else gauges.shifts
            block[: gauges.never] = block.take(shifts).min(axis=1).ravel()
        return block

    def _slot(self, car: Car) -> int:
        return car.gear * self._gauges.size + self._gauges.state(car)

    def _sheet(self, car: Car, raining: bool) -> tuple[int, float]:
        """The first part with the values of the car's lap and tyres, and the rounds that they omit."""
        cell, lap, places = car.cell, car.lap, self._places
        # A record may put a car anywhere on lap 0, where only the cells ahead of the grid were solved.
        strayed = not lap and cell not in places.on_the_grid
        # Tyres fitted for the next lap were solved only between the box and the line.
        key = lap, strayed, cell in places.out_of_the_pits, car.compound, car.fitted, raining
        if (sheet := self._sheets.get(key)) is None:
            lap = min(lap, self.problem.laps) + strayed
            fitted = car.fitted if cell in places.out_of_the_pits else min(car.fitted, lap)
            stint = self._stints.of(lap, car.compound, fitted, raining)
            start = part_number(self._stints.sheet(stint), places.nodes, 0)
            sheet = self._sheets[key] = start, self.from_pole() / self.problem.laps if strayed else 0
        return sheet
