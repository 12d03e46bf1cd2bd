"""Choosing a gear. The guide settles most; close calls and blocked roads are looked at face by face."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from formulade.bots.driving.outlook import Outlook
from formulade.engine.board import Cell, mask
from formulade.engine.car import POOL, Car
from formulade.engine.dice import GEAR_DICE
from formulade.engine.driving import look_ahead
from formulade.engine.gears import Shift
from formulade.engine.moves import Stride, is_blocked, legal_moves, rolled
from formulade.engine.paths import Reach
from formulade.engine.pits import pits_open
from formulade.engine.tyres import grip

_CHANCES = {
    gear: [(roll, faces / len(die)) for roll, faces in Counter(face.value for face in die).items()]
    for gear, die in GEAR_DICE.items()
}
_CLOSE_CALL = 0.05
"""How much better than on an empty road a gear is allowed to turn out, when deciding to look at it."""
_CROWD = 3
"""So many cars in the corners within reach are worth a close look."""


def best_shift(outlook: Outlook, choice: tuple[Shift, ...]) -> Shift:
    if outlook.race.rules.qualifying or (_may_turn_in(outlook) and outlook.wants_the_pits()):
        return min(choice, key=lambda shift: _face_by_face(outlook, shift))
    plain = sorted([(hope, it.gear, it) for hope, it in zip(outlook.of_shifts(choice), choice, strict=True)])
    # What is held against a gear only ever adds, so most gears are ruled out without it.
    bound = plain[0][0] + outlook.against(plain[0][2])
    close = [(bound, *plain[0][1:])]
    close += [
        (hope + outlook.against(it), gear, it) for hope, gear, it in plain[1:] if hope <= bound + _CLOSE_CALL
    ]
    close.sort()
    first_hope, _, best = close[0]
    if not outlook.others:
        return best
    is_close = len(close) > 1 and close[1][0] - first_hope <= _CLOSE_CALL
    if not (is_close or _is_crowded(outlook, best)):
        return best
    hopes = sorted([(hope + outlook.against(it), gear, it) for hope, gear, it in plain if it is not best])
    least, felt = _face_by_face(outlook, best), _feeling(outlook)
    for hope, _, shift in hopes:
        if felt(hope - _CLOSE_CALL) < least and (rounds := _face_by_face(outlook, shift)) < least:
            best, least = shift, rounds
    return best


def _may_turn_in(outlook: Outlook) -> bool:
    """Whether the pits are open and the car is past its last corner before them."""
    race, cell = outlook.race, outlook.car.cell
    if not (race.rules.compounds or outlook.car.mechanics) or not race.board.before_the_line(cell):
        return False
    box, last = race.board.box(outlook.car.seat), race.board.grid[0].coming
    return bool(box) and cell.coming is last and pits_open(outlook.as_it_is(outlook.car).lap, race.laps)


def _stride(outlook: Outlook, roll: int) -> Stride:
    return rolled(roll, grip(outlook.car, outlook.race.raining, outlook.race.rules))


def _reach(outlook: Outlook, shift: Shift) -> Reach:
    car = outlook.as_it_is(outlook.car)
    depth = _stride(outlook, GEAR_DICE[shift.gear][-1].value).depth
    return look_ahead(outlook.race.table, car.driven(car.cell, car.lap, shift.gear, car.stops), depth)


def _is_crowded(outlook: Outlook, shift: Shift) -> bool:
    """Whether cars within reach may bar the road, or take the places in a corner."""
    stride = _stride(outlook, GEAR_DICE[shift.gear][-1].value)
    in_reach = _within(outlook.car.cell, stride.depth) & outlook.others
    if not in_reach:
        return False
    cells = [car.cell for car in outlook.race.cars if car.cell.bit & in_reach and car.racing]
    if sum([cell.corner is not None for cell in cells]) >= _CROWD:
        return True
    # One car can bar only a corner or a single lane.
    may_bar = len(cells) > 1 or cells[0].corner is not None or len(cells[0].next) == 1
    return may_bar and is_blocked(_reach(outlook, shift), stride)


@lru_cache(maxsize=1 << 14)
def _within(cell: Cell, steps: int) -> int:
    cells, bits = {cell}, 0
    for _ in range(steps):
        cells = {onward for here in cells for onward in here.next}
        bits |= mask(cells)
    return bits


def _face_by_face(outlook: Outlook, shift: Shift) -> float:
    """The value of a gear among the cars where they stand."""
    car = outlook.car.paying(shift.cost)
    car = car.driven(car.cell, car.lap, shift.gear, car.stops)
    coasting, tyres = _without_brakes(car), grip(car, outlook.race.raining, outlook.race.rules)
    reach, faces = _reach(outlook, shift), []
    for roll, chance in _CHANCES[shift.gear]:
        stride = rolled(roll, tyres)
        # Paying seldom beats a free move, and the free ones are far quicker to list.
        free = [move for move in legal_moves(reach, stride, coasting) if not (move.short or move.overshoot)]
        rounds, move = outlook.best_move(car, free or legal_moves(reach, stride, car))
        faces.append((chance, rounds if move else outlook.of_no_move(car)))
    this_turn, felt = 1 + outlook.against(shift), _feeling(outlook)
    return sum([chance * felt(this_turn + rounds) for chance, rounds in faces])


def _feeling(outlook: Outlook) -> Callable[[float], float]:
    return outlook.stakes.felt if outlook.stakes else float


def _without_brakes(car: Car) -> Car:
    return car._replace(wear={POOL: 1} if POOL in car.wear else {**car.wear, "brakes": 0})
