"""Why a cell is not on offer. The search is asked again with one rule after another lifted."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple, cast

from formulade.engine.board import Board, Cell
from formulade.engine.car import Car
from formulade.engine.corners import Cornering, Crash
from formulade.engine.driving import road_ahead
from formulade.engine.lanes import MOST_CHANGES
from formulade.engine.moves import Stride, cells_short, is_blocked, price_again, staying
from formulade.engine.paths import Reach, Road, Waypoint, search
from formulade.engine.pits import may_enter_pits
from formulade.engine.prices import price
from formulade.engine.race import Race

Why = Literal[
    "occupied",
    "standing",
    "too_near",
    "cannot_pay",
    "tow_toll",
    "zigzag",
    "third_change",
    "blocked",
    "pits_shut",
    "pits_on_tow",
    "pits_gear",
    "past_box",
    "past_finish",
    "keep_lane",
    "too_far",
    "behind",
    "pit_wall",
    "arrows",
    "sideways",
]

_Ends = dict[Cell, list[tuple[int, Cornering]]]
"""For each cell, the paths to it that are not too long: how many cells short each is, and its corners."""


class Reason(NamedTuple):
    why: Why | Crash
    cells: int = 0
    """How many short, how many beyond the corner or how many away, as the reason has it."""
    corner: str | None = None
    zigzag: bool = False
    """Whether weaving, if it were allowed, would use up the cells that are too many."""


def reasons(race: Race) -> dict[Cell, Reason]:
    """One for each cell that the present question does not offer. Empty unless it asks for a move."""
    asked = race.question
    if asked is None or asked.kind not in ("move", "slipstream"):
        return {}
    stride: Stride = cast("partial[None]", asked.then).keywords["stride"]
    found: dict[Cell, Reason] = {}
    for cell, reason in _candidates(race, asked.car, stride):
        found.setdefault(cell, reason)
    for move in asked.options:
        del found[move.cell]
    return found


def _candidates(race: Race, car: Car, stride: Stride) -> Iterator[tuple[Cell, Reason]]:
    """The first that is given for a cell is the one that holds."""
    board, rules = race.board, race.rules
    road = road_ahead(race.table, car, may_pit=stride.cause != "tow")
    cars = race.table.occupied(besides=car.seat)
    reach = search(board, car.cell, car.stops, road, stride.depth + rules.redline)
    blocked = is_blocked(reach, stride)
    one_more = staying(reach)._replace(redlined=True)
    if rules.redline and stride.cause == "roll" and price_again(one_more, car, stride.factor, rules):
        stride = stride._replace(extra=stride.extra + 1)

    yield from _each(board.cells_in(cars), "occupied")
    if not blocked:
        yield car.cell, Reason("standing")
    weaving = _forgetting(board, reach, road, stride, stops=False)
    for cell, paths in _ends(reach, stride).items():
        short, (_, missed, overshoot, crash) = min(paths, key=_mildest)
        corner = missed.name if missed else None
        if crash:
            yield cell, Reason(crash, corner=corner)
        elif price(car, short, 0, stride.factor, blocked, rules) is None:
            weaves = any(not fewer for fewer, _ in weaving.get(cell, ()))
            yield cell, Reason("too_near", short, zigzag=weaves)
        else:
            yield cell, Reason("cannot_pay", overshoot, corner) if missed else Reason(_unpaid(stride), short)
    yield from _too_winding(weaving, car.cell)

    empty = road._replace(obstacles=tuple(lap & ~cars for lap in road.obstacles))
    open_pits = road._replace(obstacles=(0,) * len(road.obstacles))
    no_box = open_pits._replace(box=None)
    endless = no_box._replace(obstacles=(0,) * (stride.depth + 1))
    lifted: tuple[tuple[Road, Why], ...] = (
        (empty, "blocked"),
        (open_pits, _why_shut(race, car, stride)),
        (no_box, "past_box"),
        (endless, "past_finish"),
    )
    for easier, why in lifted:
        yield from _each(_ends(search(board, car.cell, car.stops, easier, stride.depth), stride), why)
    yield from _too_winding(_forgetting(board, reach, endless, stride, stops=False), car.cell)
    yield from _each(_forgetting(board, reach, endless, stride, stops=True), "keep_lane")
    yield from _out_of_reach(board, car.cell)


def _each(cells: Iterable[Cell], why: Why) -> Iterator[tuple[Cell, Reason]]:
    return ((cell, Reason(why)) for cell in cells)


def _too_winding(cells: Iterable[Cell], start: Cell) -> Iterator[tuple[Cell, Reason]]:
    for cell in cells:
        too_wide = abs(cell.lane - start.lane) > MOST_CHANGES and not (cell.in_pits or start.in_pits)
        yield cell, Reason("third_change" if too_wide else "zigzag")


def _mildest(path: tuple[int, Cornering]) -> tuple[bool, int, int]:
    short, cornering = path
    return cornering.crash is not None, short, cornering.overshoot


def _unpaid(stride: Stride) -> Why:
    """The braking alone could be paid for, and no corner is missed."""
    return "tow_toll" if stride.cause == "tow" else "too_near"


def _why_shut(race: Race, car: Car, stride: Stride) -> Why:
    if stride.cause == "tow":
        return "pits_on_tow"
    too_fast = may_enter_pits(1, race.rules) and not may_enter_pits(car.gear, race.rules)
    return "pits_gear" if too_fast else "pits_shut"


def _ends(reach: Reach, stride: Stride) -> _Ends:
    ends: _Ends = {}
    for length, layer in enumerate(reach.layers):
        for end in layer:
            if (short := cells_short(stride, length, end)) is not None:
                ends.setdefault(end.cell, []).append((short, end.cornering))
    for length, (_, end, _) in reach.arrivals:
        if cells_short(stride, length, end) is not None:
            ends.setdefault(end.cell, []).append((0, end.cornering))
    return ends


def _forgetting(board: Board, reach: Reach, road: Road, stride: Stride, stops: bool) -> _Ends:
    """The ends for a car that forgets at each step the lanes it has left and, if asked, the stops it owes."""
    ends: _Ends = {}
    layer = list(reach.layers[0])
    for length in range(1, stride.depth + 1):
        ahead: dict[tuple[Cell, Cornering, int, bool, int], Waypoint] = {}
        for here in layer:
            cell = here.cell
            owed = Cornering(cell.corner.stops if cell.corner else 0) if stops else here.cornering
            fresh = Waypoint(board, cell, (), owed, here.crossed, here.pitted, here.turned, here.ways)
            for end in fresh.steps(board, road.obstacles[here.crossed] & fresh.watched):
                if (short := cells_short(stride, length, end)) is not None:
                    ends.setdefault(end.cell, []).append((short, end.cornering))
                if end.crossed < len(road.obstacles) and end.cell is not road.box:
                    ahead[end.cell, end.cornering, end.crossed, end.pitted, end.turned] = end
        layer = list(ahead.values())
    return ends


def _out_of_reach(board: Board, start: Cell) -> Iterator[tuple[Cell, Reason]]:
    """What is left is a matter of where the cell lies. Half of the lap counts as ahead."""
    progress = [cell.progress for cell in board.cells.values()]
    lap = max(progress) - min(progress) + 1
    lead = {cell: (cell.progress - start.progress) % lap for cell in board.cells.values()}
    away, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for other in cell.next:
            if other not in away and lead[other] > lead[cell]:
                away[other] = away[cell] + 1
                queue.append(other)
    for cell, ahead in lead.items():
        if ahead > lap / 2:
            yield cell, Reason("behind")
        elif cell in away:
            yield cell, Reason("too_far", away[cell])
        elif cell.in_pits != start.in_pits:
            yield cell, Reason("pit_wall")
        else:
            yield cell, Reason("arrows" if ahead and (start.corner or cell.corner) else "sideways")
