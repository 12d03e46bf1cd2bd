"""One numbering of every choice, the same on any board and under any rulebook."""

from itertools import combinations_with_replacement, product
from typing import Any, get_args

from formulade.engine.board import PIT, Cell
from formulade.engine.car import PARTS, Compound, mechanics_for
from formulade.engine.gears import TOP_GEAR
from formulade.engine.moves import Move
from formulade.engine.pits import PitStop
from formulade.engine.table import Question
from formulade.records.reader import MAX_LAPS

_IN_A_LANE = 32
_REPAIRS = [
    repair
    for spent in range(mechanics_for(MAX_LAPS) + 1)
    for repair in combinations_with_replacement([part for part in PARTS if part != "tyres"], spent)
]
_STOPS = {stop: n for n, stop in enumerate(product(_REPAIRS, get_args(Compound)))}

MOVES = range(TOP_GEAR, TOP_GEAR + (PIT + 1) * _IN_A_LANE)
NO_TOW = MOVES.stop
ACTIONS = NO_TOW + 1 + len(_STOPS)


def lane_slot(cell: Cell) -> int:
    """A fourth lane shares the third's, so that the numbering is the same on any board."""
    return PIT if cell.in_pits else min(cell.lane, PIT - 1)


def numbered(question: Question) -> dict[int, Any]:
    """The question's options, by action."""
    if question.kind == "gear":
        return {shift.gear - 1: shift for shift in question.options}
    if question.kind == "pit":
        return {_pit_action(stop): stop for stop in question.options}
    actions: dict[int, Move] = {}
    crowded: list[Move] = []
    taken = [0] * (PIT + 1)
    for move in sorted(question.options, key=lambda move: (move.crossings, move.cell.progress), reverse=True):
        lane = lane_slot(move.cell)
        if question.kind == "slipstream" and move.cell is question.car.cell:
            actions[NO_TOW] = move
        elif taken[lane] < _IN_A_LANE:
            actions[MOVES[lane * _IN_A_LANE + taken[lane]]] = move
            taken[lane] += 1
        else:
            crowded.append(move)
    spare = (action for action in reversed(MOVES) if action not in actions)
    return actions | dict(zip(spare, crowded, strict=False))


def _pit_action(stop: PitStop) -> int:
    repair = tuple(part for part in PARTS for _ in range(stop.repair.get(part, 0)))
    return NO_TOW + 1 + _STOPS[repair, stop.compound]
