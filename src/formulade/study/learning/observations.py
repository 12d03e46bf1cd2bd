"""What a driver sees, as numbers from -1 to 1. docs/studying.md lists them in order."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from formulade.engine.board import PIT, Board, Cell
from formulade.engine.car import MAX_CARS, PARTS, POOL, Car, Compound, stops_owed
from formulade.engine.gears import TOP_GEAR
from formulade.engine.moves import Move
from formulade.engine.pits import pits_open
from formulade.engine.race import Race
from formulade.study.learning.numbering import MOVES, lane_slot

_KINDS = ("gear", "move", "slipstream", "pit")
_CELLS, _POINTS, _STOPS = 40, 20, 3
_OWN, _RIVAL, _MOVE = 33, 5, 10
_GEARS_AT = _OWN + (MAX_CARS - 1) * _RIVAL
_MOVES_AT = _GEARS_AT + TOP_GEAR
SIZE = _MOVES_AT + len(MOVES) * _MOVE


class Observer:
    def __init__(self, board: Board) -> None:
        cells = board.cells.values()
        progress = sorted({cell.progress for cell in cells})
        # By rank, as progress may be in any unit.
        rank = {value: n / len(progress) for n, value in enumerate(progress)}
        self._round_the_lap = {cell: rank[cell.progress] for cell in cells}
        self._lap_cells = board.track.bit_count() / len(
            {cell.lane for cell in board.cells_in(board.track)} or {0}
        )
        self._room = {cell: _room(cell, len(cells)) for cell in cells}
        self._lengths = {
            corner: max((self._room[cell] + 1 for cell in cells if cell.corner is corner), default=0)
            for corner in board.corners.values()
        }

    def observe(self, race: Race, seat: int, actions: Mapping[int, Any]) -> NDArray[np.float32]:
        """`actions` are those open to that seat: none unless the race waits for it."""
        car, seen = race.cars[seat], np.zeros(SIZE, np.float32)
        seen[:_OWN] = self._own(race, car, race.question.kind if race.question and actions else None)
        rivals = [self._rival(car, other) for other in race.cars if other.racing and other.seat != seat]
        rivals.sort(key=lambda rival: abs(rival[1]))
        seen[_OWN : _OWN + len(rivals) * _RIVAL] = [value for rival in rivals for value in rival]
        for action, option in actions.items():
            if action < TOP_GEAR:
                seen[_GEARS_AT + action] = sum(option.cost.values()) / _POINTS
            elif action in MOVES:
                first = _MOVES_AT + MOVES.index(action) * _MOVE
                seen[first : first + _MOVE] = self._move(car, option)
        return seen.clip(-1, 1)

    def _own(self, race: Race, car: Car, kind: str | None) -> list[float]:
        cell, coming = car.cell, car.cell.coming
        return [
            *_one_of(_KINDS, kind),
            car.gear / TOP_GEAR,
            *_one_of(range(PIT + 1), lane_slot(cell)),
            *(car.wear.get(part, 0) / _POINTS for part in (*PARTS, POOL)),
            *_one_of(get_args(Compound), car.compound),
            (car.lap - car.fitted) / 2,
            car.mechanics / 2,
            self._round_the_lap[cell],
            (car.lap - 1 + self._round_the_lap[cell]) / race.laps,
            [other.seat for other in race.standings].index(car.seat) / MAX_CARS,
            pits_open(car.lap, race.laps),
            race.raining,
            race.weather == "changeable",
            cell.corner is not None,
            stops_owed(car) / _STOPS,
            self._room[cell] / _CELLS,
            cell.to_corner / _CELLS,
            coming.stops / _STOPS if coming else 0,
            self._lengths[coming] / _CELLS if coming else 0,
        ]

    def _rival(self, car: Car, other: Car) -> list[float]:
        gap = self._round_the_lap[other.cell] - self._round_the_lap[car.cell]
        on_the_road = ((gap + 0.5) % 1 - 0.5) * self._lap_cells / _CELLS
        return [1, on_the_road, other.lap - car.lap + gap, lane_slot(other.cell) / PIT, other.gear / TOP_GEAR]

    def _move(self, car: Car, move: Move) -> list[float]:
        tyres = move.cost.get("tyres", 0)
        return [
            (len(move.path) - 1) / _CELLS,
            tyres / _POINTS,
            (sum(move.cost.values()) - tyres) / _POINTS,
            move.overshoot / _CELLS,
            move.debris / _STOPS,
            move.spins(car),
            move.counts_as_stop,
            self._room[move.cell] / _CELLS,
            move.cell.to_corner / _CELLS,
            move.finishes,
        ]


def _one_of(choices: Iterable[object], chosen: object) -> list[float]:
    return [choice == chosen for choice in choices]


def _room(cell: Cell, most: int) -> int:
    """The cells left in this lane of the corner."""
    room = 0
    while cell.corner and cell.ahead and cell.ahead.corner is cell.corner and room < most:
        cell, room = cell.ahead, room + 1
    return room
