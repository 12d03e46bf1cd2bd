"""Choosing a gear. The guide settles most; close calls and blocked roads are looked at face by face."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from formulade.bots.driving.outlook import Outlook
from formulade.engine.board import Board, Cell, mask
from formulade.engine.car import POOL, Car
from formulade.engine.dice import GEAR_DICE
from formulade.engine.driving import look_ahead, road_ahead
from formulade.engine.gears import Shift
from formulade.engine.moves import Stride, is_blocked, legal_moves, rolled
from formulade.engine.paths import Reach, has_room
from formulade.engine.pits import pits_open
from formulade.engine.tyres import grip

_CHANCES = {
    gear: [(roll, faces / len(die)) for roll, faces in Counter(face.value for face in die).items()]
    for gear, die in GEAR_DICE.items()
}


def best_shift(outlook: Outlook, choice: tuple[Shift, ...]) -> Shift:
    rules, margin = outlook.race.table.rules, outlook.character.close_call
    may_refit = rules.compounds or outlook.car.mechanics
    if rules.qualifying or (may_refit and _may_turn_in(outlook) and outlook.wants_the_pits()):
        return min(choice, key=lambda shift: _face_by_face(outlook, shift))
    plain = sorted(zip(outlook.of_shifts(choice), choice, strict=True))
    # What is held against a gear only ever adds, so most gears are ruled out without it.
    hope, best = plain[0]
    bound, is_close = hope + outlook.against(best), False
    if len(plain) > 1 and plain[1][0] <= bound + margin:
        close = [(hope + outlook.against(it), it) for hope, it in plain[1:] if hope <= bound + margin]
        (first, best), (second, _), *_ = sorted([(bound, best), *close])
        is_close = second - first <= margin
    if not (outlook.others and (is_close or _is_crowded(outlook, best))):
        return best
    hopes = sorted([(hope + outlook.against(it), it) for hope, it in plain if it is not best])
    least, felt = _face_by_face(outlook, best), _feeling(outlook)
    for hope, shift in hopes:
        if felt(hope - margin) < least and (rounds := _face_by_face(outlook, shift)) < least:
            best, least = shift, rounds
    return best


def _may_turn_in(outlook: Outlook) -> bool:
    """Whether the pits are open and the car is past its last corner before them."""
    race, cell = outlook.race, outlook.car.cell
    if not race.board.before_the_line(cell):
        return False
    box, last = race.board.box(outlook.car.seat), race.board.grid[0].coming
    return bool(box) and cell.coming is last and pits_open(outlook.as_it_is(outlook.car).lap, race.laps)


def _longest(outlook: Outlook, shift: Shift) -> Stride:
    table = outlook.race.table
    return rolled(GEAR_DICE[shift.gear][-1].value, grip(outlook.car, table.raining, table.rules))


def _in_gear(outlook: Outlook, shift: Shift) -> Car:
    car = outlook.as_it_is(outlook.car)
    return car.driven(car.cell, car.lap, shift.gear, car.stops)


def _reach(outlook: Outlook, shift: Shift) -> Reach:
    return look_ahead(outlook.race.table, _in_gear(outlook, shift), _longest(outlook, shift).depth)


def _is_crowded(outlook: Outlook, shift: Shift) -> bool:
    """Whether cars within reach may bar the road, or take the places in a corner."""
    stride, table, car = _longest(outlook, shift), outlook.race.table, outlook.car
    in_reach = _within(car.cell, stride.depth) & outlook.others
    if not in_reach:
        return False
    in_corners = in_reach & table.board.in_corners
    if in_corners.bit_count() >= outlook.character.crowd:
        return True
    # One car can bar only a corner or a single lane.
    if not in_corners and in_reach.bit_count() == 1 and not in_reach & _single_file(table.board):
        return False
    road = road_ahead(table, _in_gear(outlook, shift))
    if not stride.slide and has_room(table.board, car.cell, car.stops, road, stride.cells):
        return False
    return is_blocked(_reach(outlook, shift), stride)


@lru_cache(maxsize=32)
def _single_file(board: Board) -> int:
    return mask(cell for cell in board.cells.values() if len(cell.next) == 1)


@lru_cache(maxsize=1 << 15)
def _within(cell: Cell, steps: int) -> int:
    bits = 0
    for onward in cell.next if steps else ():
        bits |= onward.bit | _within(onward, steps - 1)
    return bits


def _face_by_face(outlook: Outlook, shift: Shift) -> float:
    """The value of a gear among the cars where they stand."""
    car = outlook.car.paying(shift.cost)
    car = car.driven(car.cell, car.lap, shift.gear, car.stops)
    table = outlook.race.table
    coasting, tyres = _without_brakes(car), grip(car, table.raining, table.rules)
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
