"""Who gets a tow (rules, part 9)."""

from formulade.engine.car import Car
from formulade.engine.moves import Move
from formulade.engine.table import Table

TOW_CELLS = 3
_LOWEST_GEAR = 4


def towed_by(table: Table, car: Car, move: Move) -> Car | None:
    """The car whose slipstream `car` would be in after this move."""
    if car.gear < _LOWEST_GEAR or not table.rules.slipstream:
        return None
    if move.short or move.overshoot or move.finishes or move.cell.in_pits:
        return None
    ahead = move.cell.ahead
    for other in table.cars:
        if other.cell is ahead and other.racing and _LOWEST_GEAR <= other.gear <= car.gear:
            return other
    return None
