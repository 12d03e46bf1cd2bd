"""The figures on the driver's sheets, each found by asking the engine."""

from collections import Counter
from typing import NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import Car, Points, stock_build
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import TOP_GEAR, shifts
from formulade.engine.prices import price
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import grip

ORDINARY_DICE = (4, 6, 8, 10, 12, 20)
COLUMNS = 6


class StandIn(NamedTuple):
    """An ordinary die, and the cells that each of its faces stands for, from face 1."""

    sides: int
    cells: tuple[int, ...]


def stand_in(gear: int) -> StandIn:
    """The smallest ordinary die whose faces can be shared out in the gear die's proportions."""
    faces = Counter(face.value for face in GEAR_DICE[gear])
    total = faces.total()
    sides = next(n for n in ORDINARY_DICE if all(n * times % total == 0 for times in faces.values()))
    shared = Counter({value: sides * times // total for value, times in faces.items()})
    return StandIn(sides, tuple(shared.elements()))


class Prices(NamedTuple):
    """Each table lists the cost of 1, 2, 3… gears or cells."""

    skipping: list[Points]
    braking: list[Points]
    emergency: list[Points]
    overshooting: list[Points]


def prices(board: Board, rules: Rules) -> Prices:
    """What a car pays on hard tyres in the dry, if it has the points."""
    rich = dict.fromkeys(stock_build(rules), 99)
    car = Car("", 0, board.grid[0], gear=TOP_GEAR, build=rich, wear=rich)
    factor = grip(car, False, rules).factor

    def table(short: int, over: int, *, blocked: bool = False) -> list[Points]:
        costs = (price(car, n * short, n * over, factor, blocked, rules) for n in range(1, COLUMNS + 1))
        return [cost for cost in costs if cost]

    skipping = [shift.cost for shift in reversed(shifts(board, car)) if shift.cost]
    return Prices(skipping, table(1, 0), table(1, 0, blocked=True), table(0, 1))
