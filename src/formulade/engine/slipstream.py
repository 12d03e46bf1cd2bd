"""Who gets a tow (rules, part 9)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from formulade.engine.car import Car, plus, points
from formulade.engine.moves import Move, price_again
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


def with_corner_toll(moves: Iterable[Move], car: Car, factor: int, rules: Rules) -> Iterator[Move]:
    """The moves of a tow. The brakes that entering a corner on it may cost are paid before any braking."""
    toll = points(brakes=rules.edition.tow_into_corner)
    tolled = car.paying(toll)
    for move in moves:
        if not (toll and _enters_a_corner(move)):
            yield move
        elif tolled.wear["brakes"] >= 0 and (priced := price_again(move, tolled, factor, rules)):
            yield priced._replace(cost=plus(priced.cost, toll))


def _enters_a_corner(move: Move) -> bool:
    return any(end.corner not in (None, start.corner) for start, end in pairwise(move.path))
