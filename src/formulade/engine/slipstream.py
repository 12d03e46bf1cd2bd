"""Who gets a tow (rules, part 9)."""

from collections.abc import Iterable
from itertools import pairwise

from formulade.engine.car import Car, plus, points
from formulade.engine.moves import Move
from formulade.engine.rulebook import Rules
from formulade.engine.table import Table

TOW_CELLS = 3
LOWEST_TOW_GEAR = 4


def towed_by(table: Table, car: Car, move: Move, cause: str = "roll") -> Car | None:
    """The car whose slipstream `car` would be in after this move, which comes from `cause`."""
    if car.gear < LOWEST_TOW_GEAR or not table.rules.slipstream:
        return None
    if cause == "pit_exit" or (cause == "tow" and table.rules.slipstream == "once"):
        return None
    if move.short or move.overshoot or move.finishes or move.cell.in_pits:
        return None
    ahead = move.cell.ahead
    for other in table.cars:
        if other.cell is ahead and other.racing and LOWEST_TOW_GEAR <= other.gear <= car.gear:
            return other
    return None


def with_corner_toll(moves: Iterable[Move], car: Car, rules: Rules) -> list[Move]:
    """The moves of a tow, with the brakes that the rulebook asks for entering a corner on it."""
    toll = points(brakes=rules.edition.tow_into_corner)
    tolled = (
        move._replace(cost=plus(move.cost, toll)) if toll and _enters_a_corner(move) else move
        for move in moves
    )
    return [move for move in tolled if move.cost.get("brakes", 0) <= car.wear["brakes"]]


def _enters_a_corner(move: Move) -> bool:
    return any(end.corner not in (None, start.corner) for start, end in pairwise(move.path))
