"""Who gets a tow (rules, part 9)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from formulade.engine.car import Car, plus, points
from formulade.engine.moves import Move, price_again
from formulade.engine.rulebook import Rules
from formulade.engine.table import Table

TOW_CELLS = 3
LOWEST_TOW_GEAR = 4


def earns_tow(car: Car, move: Move, cause: str, rules: Rules) -> bool:
    """Whether this move, which comes from `cause`, would be towed if it ended behind the right car."""
    if car.gear < LOWEST_TOW_GEAR or not rules.slipstream:
        return False
    if cause == "pit_exit" or (cause == "tow" and rules.slipstream == "once"):
        return False
    return not (move.short or move.overshoot or move.finishes or move.cell.in_pits)


def gives_tow(leader: Car, car: Car) -> bool:
    return leader.racing and LOWEST_TOW_GEAR <= leader.gear <= car.gear


def towed_by(table: Table, car: Car, move: Move, cause: str = "roll") -> Car | None:
    """The car whose slipstream `car` would be in after this move."""
    if table.rules.slipstream and earns_tow(car, move, cause, table.rules):
        ahead = move.cell.ahead
        for other in table.cars:
            if other.cell is ahead and gives_tow(other, car):
                return other
    return None


def with_corner_toll(moves: Iterable[Move], car: Car, factor: int, rules: Rules) -> Iterator[Move]:
    """The moves of a tow."""
    for move in moves:
        if not (rules.edition.tow_into_corner and _enters_a_corner(move)):
            yield move
        elif priced := into_a_corner(move, car, factor, rules):
            yield priced


def into_a_corner(move: Move, car: Car, factor: int, rules: Rules) -> Move | None:
    """The brakes that entering a corner on a tow may cost are paid before any braking."""
    toll = points(brakes=rules.edition.tow_into_corner)
    tolled = car.paying(toll)
    priced = price_again(move, tolled, factor, rules) if tolled.wear["brakes"] >= 0 else None
    return priced and priced._replace(cost=plus(priced.cost, toll))


def _enters_a_corner(move: Move) -> bool:
    return any(end.corner not in (None, start.corner) for start, end in pairwise(move.path))
