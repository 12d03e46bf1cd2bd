"""What each gear may bring, from the real faces and the cars in the way."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from formulade.engine.board import Cell, Corner
from formulade.engine.car import Car
from formulade.engine.car import stops_owed as stops_owed
from formulade.engine.corners import Cornering, cornering_after
from formulade.engine.damage import collision_cells
from formulade.engine.dice import GEAR_DICE
from formulade.engine.driving import look_ahead
from formulade.engine.gears import TOP_GEAR, Shift
from formulade.engine.moves import Move, legal_moves, rolled
from formulade.engine.paths import Waypoint
from formulade.engine.pits import may_enter_pits
from formulade.engine.race import Race
from formulade.engine.tyres import grip

Outcome = Literal["short", "corner", "finish", "pay", "out"]

HIGHEST_ROLL = GEAR_DICE[TOP_GEAR][-1].value
_FACES = {gear: Counter(face.value for face in die) for gear, die in GEAR_DICE.items()}


class Prospect(NamedTuple):
    roll: int
    faces: int
    """How many faces of the die show this roll."""
    moves: tuple[Move, ...]


def prospects(race: Race, car: Car, shifts: tuple[Shift, ...]) -> dict[int, list[Prospect]]:
    """For each gear, the moves that each roll would offer once the shift is paid for."""
    tyres = grip(car, race.raining, race.rules)
    # One search serves all the gears that may enter the pit lane, and one all those that may not.
    tops = {may_enter_pits(gear, race.rules): gear for gear in sorted(shift.gear for shift in shifts)}
    reaches = {
        may_pit: look_ahead(race.table, car._replace(gear=top), rolled(max(_FACES[top]), tyres).depth)
        for may_pit, top in tops.items()
    }
    found = {}
    for gear, cost in shifts:
        shifted, reach = car.paying(cost)._replace(gear=gear), reaches[may_enter_pits(gear, race.rules)]
        found[gear] = [
            Prospect(roll, faces, legal_moves(reach, rolled(roll, tyres), shifted))
            for roll, faces in _FACES[gear].items()
        ]
    return found


def corner_ahead(car: Car) -> Corner | None:
    """The corner where the car must next stop."""
    return car.cell.corner if stops_owed(car) else car.cell.coming


def outcome(car: Car, moves: tuple[Move, ...]) -> Outcome:
    """The best that can be made of one roll."""
    free = [move for move in moves if move.free]
    if any(move.finishes for move in moves):
        return "finish"
    if not free:
        return "pay" if moves else "out"
    corner, done_here = corner_ahead(car), not stops_owed(car)
    # With one corner on the board, the corner ahead may be the one that the car has yet to leave.
    stops = any(move.cell.corner is corner and not (done_here and move.stops_kept) for move in free)
    return "corner" if corner and stops else "short"


def _any_clean(ends: Iterable[Waypoint]) -> bool:
    return any(not end.cornering.missed for end in ends)


def longest_safe_roll(race: Race, car: Car) -> int:
    """The highest roll of any die that could be driven for nothing, the pits aside; 0 if there is none."""
    tyres = grip(car, race.raining, race.rules)
    # A corner soon ends most clean paths, so the search goes no deeper than it must.
    for most in (HIGHEST_ROLL // 3, 2 * HIGHEST_ROLL // 3, HIGHEST_ROLL):
        reach = look_ahead(race.table, car, rolled(most, tyres).depth, may_pit=False)
        # Pricing is the slow part, and off the pit lane a roll that outruns every clean path can't be free.
        clean = (n for n, layer in reversed(list(enumerate(reach.layers))) if _any_clean(layer))
        furthest = HIGHEST_ROLL if reach.arrivals or car.cell.in_pits else next(clean)
        if furthest < rolled(most, tyres).cells:
            break
    for roll in range(HIGHEST_ROLL, 0, -1):
        stride = rolled(roll, tyres)
        if stride.cells <= furthest and any(move.free for move in legal_moves(reach, stride, car)):
            return roll
    return 0


def room_ahead(cell: Cell) -> int:
    """The cells of its corner still ahead in its lane, which tells two stops in one lane apart."""
    corner, room = cell.corner, 0
    while corner and cell.ahead and cell.ahead.corner is corner and room < HIGHEST_ROLL:
        cell, room = cell.ahead, room + 1
    return room


class Tests(NamedTuple):
    debris: int
    collision: bool


def tests_after(race: Race, car: Car, move: Move) -> Tests:
    """What the black die would decide, if the car ended its turn with this move."""
    if move.finishes or race.rules.qualifying:
        return Tests(0, False)
    others = race.table.occupied(besides=car.seat)
    return Tests(move.debris, bool(collision_cells(move.cell, race.rules) & others))


def flag_is_next(race: Race, car: Car) -> bool:
    """Whether the car can reach the finish with no corner left to stop in."""
    if car.lap < race.laps:
        return False
    cell, cornering = car.cell, Cornering(car.stops)
    while cell.next:
        step = cell.ahead or min(cell.next, key=lambda other: other.in_pits)
        after = cornering_after(cornering, cell, step)
        if after is None or after.missed:
            return False
        if step.progress < cell.progress:
            return True
        cell, cornering = step, after
    return False
