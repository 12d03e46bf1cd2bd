"""A solved problem, and the value of any choice in it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from formulade.bots.solver.gauges import Gauges
from formulade.bots.solver.packing import FROM_POLE, part_number, values_in
from formulade.bots.solver.places import places_of
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.stints import Stints
from formulade.engine.board import Cell
from formulade.engine.car import FREE, Car, Points
from formulade.engine.damage import at_stake
from formulade.engine.dice import BLACK_DIE
from formulade.engine.driving import after_move
from formulade.engine.gears import STRAINED_GEARS, Shift
from formulade.engine.moves import Move

MOST_BLOCKS = 3000
"""Kept unpacked, by all solutions together. One takes 19 kB for a stock car."""

Place = tuple[Cell, int]
"""A cell, with the stops made there."""
PlaceValues = Sequence[float]
"""A place's values by slot: those before the gear is chosen, then those once it is paid for."""


class ValueSheet(dict[Place | None, PlaceValues]):
    """The blocks for one lap and set of tyres, each unpacked when first wanted. None is reaching the box."""

    def __init__(self, unpack: Callable[[Place | None], PlaceValues], left_out: float) -> None:
        self._unpack = unpack
        self.left_out = left_out
        """Rounds to add to each value."""

    def __missing__(self, place: Place | None) -> PlaceValues:
        needed = place and (place[0], min(place[1], place[0].corner.stops if place[0].corner else 0))
        block = self[place] = self._unpack(place) if place == needed else self[needed]
        _unpacked.append((self, place))
        if len(_unpacked) > MOST_BLOCKS:
            sheet, oldest = _unpacked.popleft()
            sheet.pop(oldest, None)
        return block


_unpacked: deque[tuple[ValueSheet, Place | None]] = deque()


class Solution:
    """Every value is rounds still to drive, plus the cost of going out times its chance."""

    def __init__(self, problem: Problem, part: Callable[[int], bytes]) -> None:
        """`part` reads the packed solution."""
        self.problem, self._part = problem, part
        self._from_pole = np.frombuffer(part(FROM_POLE), "<f4")
        self._places = places_of(problem.board, problem.seat)
        self.gauges, self._stints = Gauges(problem), Stints(problem)
        self._strained = self.gauges.after_strain()
        self._sheets: dict[tuple[object, ...], ValueSheet] = {}

    def from_pole(self, car: Car | None = None) -> float:
        """Before the start roll."""
        return float(self._from_pole[self.gauges.state(car or self.problem.car)])

    def waiting(self, car: Car, raining: bool, cost: Points = FREE) -> float:
        """At the start of the car's turn, that turn included, if it has paid that cost first."""
        sheet, worn = self.sheet(car, raining), self.gauges.worn(car)
        slot = car.gear * self.gauges.size + (worn.after(cost) if cost else worn.state)
        return sheet[car.cell, car.stops][slot] + sheet.left_out

    def slot(self, car: Car, gear: int, cost: Points = FREE) -> int:
        """Where a block has `waiting` for the car in that gear, once it has paid that cost."""
        worn = self.gauges.worn(car)
        return gear * self.gauges.size + (worn.after(cost) if cost else worn.state)

    def after_shift(self, car: Car, shift: Shift, raining: bool) -> float:
        """With that gear taken and its die not yet rolled, this turn included."""
        return self.after_shifts(car, (shift,), raining)[0]

    def after_shifts(self, car: Car, shifts: Iterable[Shift], raining: bool) -> list[float]:
        sheet, gauges = self.sheet(car, raining), self.gauges
        block, left_out, size = sheet[car.cell, car.stops], sheet.left_out, gauges.size
        first, worn = gauges.block, gauges.worn(car)
        return [
            block[first + shift.gear * size + (worn.after(shift.cost) if shift.cost else worn.state)]
            + left_out
            for shift in shifts
        ]

    def after_move(self, car: Car, move: Move, raining: bool, flat_out: bool = False) -> float:
        """Once this turn is over. A move onto the car's box includes the best stop there."""
        if move.finishes:
            return 0
        moved, box = after_move(car, move), self._places.box
        if box and move.cell is self.problem.board.box(car.seat) is not car.cell:
            moved = moved.driven(box, moved.lap, moved.gear, 0)
            block = (sheet := self.sheet(moved, raining))[None]
        else:
            block = (sheet := self.sheet(moved, raining))[move.cell, moved.stops + move.counts_as_stop]
        slot = self.slot(moved, moved.gear)
        value = block[slot]
        if flat_out and moved.on_track and moved.gear in STRAINED_GEARS:
            risk = at_stake("engine", self.problem.rules, raining)[1] / len(BLACK_DIE)
            value += risk * (block[self._strained[slot]] - value)
        return value + sheet.left_out

    def sheet(self, car: Car, raining: bool) -> ValueSheet:
        """For the rest of the car's lap. With `slot`, it is the quick way to value many places."""
        lap, fitted, strayed = car.lap, car.fitted, False
        if lap < fitted or not lap:
            # A record may put a car anywhere on lap 0, where only the cells ahead of the grid were solved.
            strayed = not lap and car.cell not in self._places.on_the_grid
            # Tyres fitted for the next lap were solved only between the box and the line.
            if car.cell not in self._places.out_of_the_pits:
                fitted = min(fitted, lap + strayed)
        key = lap, strayed, car.compound, fitted, raining
        if (sheet := self._sheets.get(key)) is None:
            laps = self.problem.laps
            stint = self._stints.of(min(lap, laps) + strayed, car.compound, fitted, raining)
            unpack = partial(self._block, self._stints.sheet(stint))
            sheet = self._sheets[key] = ValueSheet(unpack, self.from_pole() / laps if strayed else 0)
        return sheet

    def _block(self, sheet: int, place: Place | None) -> PlaceValues:
        gauges, places = self.gauges, self._places
        waiting, in_gear = both = np.zeros((2, gauges.block), np.float32)
        both[:, gauges.never :] = np.inf
        both[:, gauges.out :] = self.problem.out_cost
        node = places.place(*place) if place else places.box_node
        if part := self._part(part_number(sheet, places.nodes, node)):
            in_gear[: gauges.never] = values_in(part)
        if place:
            shifts = gauges.box_shifts if place == (places.box, 0) else gauges.shifts
            waiting[: gauges.never] = in_gear.take(shifts).min(axis=1).ravel()
        else:
            waiting[:] = in_gear
        # A view gives Python's own floats, in half the time that the array takes.
        return both.ravel().data
