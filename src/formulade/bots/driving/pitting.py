"""Estimates for the pit lane and the choice of tyres, which the guide leaves out."""

from functools import lru_cache
from statistics import fmean

from formulade.engine.board import Board, Cell
from formulade.engine.car import Car, Compound
from formulade.engine.dice import BLACK_DIE, GEAR_DICE, Weather, weather_for
from formulade.engine.gears import PIT_EXIT_GEAR, shifts
from formulade.engine.pits import PitStop, exit_cells, rolls_to_leave
from formulade.engine.rulebook import Rules

_LONGEST_PIT_LANE = 60
_SKY_IS_ROLLED = 0.6
"""For how much of the lap ahead a changeable race is likely to run on a new weather roll."""


def cells_to(cell: Cell, box: Cell | None) -> int | None:
    """How far down the pit lane the box is; None if it is not ahead."""
    here: Cell | None = cell
    for cells in range(_LONGEST_PIT_LANE):
        if here is None:
            break
        if here is box:
            return cells
        here = here.ahead
    return None


@lru_cache(maxsize=4096)
def turns_to_drive(board: Board, cells: int, gear: int) -> float:
    """The turns that a car needs to reach its box, changing up all the way."""
    if cells <= 0:
        return 0.0
    top = shifts(board, Car("", 0, board.grid[0], gear=gear))[-1].gear
    return 1 + fmean([turns_to_drive(board, cells - face.value, top) for face in GEAR_DICE[top]])


@lru_cache(maxsize=1024)
def _quick_exits(box: Cell) -> tuple[tuple[float, Cell, int], ...]:
    chances: dict[tuple[Cell, int], float] = {}
    for face in BLACK_DIE:
        cell, cells = box, exit_cells(face.value)
        for _ in range(cells or 0):
            cell = cell.next[0]
        way = (cell, PIT_EXIT_GEAR if cells else 0)
        chances[way] = chances.get(way, 0) + 1 / len(BLACK_DIE)
    return tuple((chance, cell, gear) for (cell, gear), chance in chances.items())


def ways_out(box: Cell, stop: PitStop, rules: Rules) -> tuple[tuple[float, Cell, int], ...]:
    """Where a stop may leave the car at the end of the turn: the chance, the cell and the gear."""
    return _quick_exits(box) if rolls_to_leave(stop, rules) else ((1.0, box, 0),)


def chance_of_a_change(board: Board, weather: Weather, raining: bool) -> float:
    """The share of the lap ahead that is likely to be driven in the other weather."""
    if weather != "changeable":
        return 0.0
    changes = sum((weather_for(board, face.value) == "rain") != raining for face in BLACK_DIE)
    return _SKY_IS_ROLLED * changes / len(BLACK_DIE)


def tyres_for(raining: bool, rules: Rules, softs_too: bool) -> tuple[Compound, ...]:
    """The compounds worth a thought on this track."""
    if not rules.compounds:
        return ("hard",)
    return ("wet",) if raining else ("hard", "soft") if softs_too else ("hard",)
