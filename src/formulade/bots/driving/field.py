"""Where a car stands in the field: its chance of winning, and its place in the order of play."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from operator import attrgetter

from formulade.bots.driving.stakes import Stakes
from formulade.engine.board import Board
from formulade.engine.car import Car
from formulade.engine.moves import Move
from formulade.engine.race import Race

_CONTENDERS = 4
"""Only so many of the leading rivals are weighed, for speed."""
_HOW_FAR = attrgetter("lap", "cell.progress")
_MOVES_LATER, _HAS_MOVED = 0.15, 0.85
"""Added to a rival's rounds. One that has moved is a round further on, but is likely to move first again."""
_A_CELL, _A_CELL_AT_THE_END = 0.025, 0.06
"""What a cell further on is worth in rounds, just for moving sooner next round."""
_LAST_ROUNDS = 3
_MOST_CELLS = 6
"""Giving up more than this is a plan, such as a pit stop, and the guide has priced it."""


def stakes_for(
    race: Race, car: Car, rounds: float, rounds_of: Callable[[Car], float], luck: float
) -> Stakes | None:
    """None once the race has been won."""
    table, seat, rivals = race.table, car.seat, []
    for each in table.cars:
        if each.status != "out" and each.seat != seat:
            if each.place:
                return None
            rivals.append(each)
    rivals.sort(key=_HOW_FAR)
    later = table.yet_to_play
    return Stakes(
        rounds,
        [
            rounds_of(each) + (_MOVES_LATER if each.seat in later else _HAS_MOVED)
            for each in rivals[-_CONTENDERS:]
        ],
        luck,
    )


def hanging_back(
    board: Board, car: Car, moves: Sequence[Move], rounds: float
) -> Callable[[Car, Move], float]:
    """What each move loses in the order of play, against the longest of these.

    Whoever moves first finds the corners empty, and wins if two cars reach the flag in one round.
    """
    lap, cell = lap_and_cell(board)
    a_cell = _A_CELL if rounds > _LAST_ROUNDS else _A_CELL_AT_THE_END
    furthest = -inf
    for move in moves:
        end = move.trail[1]
        if (far := (car.lap + end.crossed) * lap + end.cell.progress) > furthest:
            furthest = far

    def loss(mover: Car, move: Move) -> float:
        end = move.trail[1]
        cells = (furthest - (mover.lap + end.crossed) * lap - end.cell.progress) / cell
        return a_cell * (cells if cells < _MOST_CELLS else _MOST_CELLS)

    return loss


@lru_cache(maxsize=32)
def lap_and_cell(board: Board) -> tuple[float, float]:
    """Their lengths, in the board's own measure of progress."""
    progress = [cell.progress for cell in board.cells.values()]
    lanes = [cell.lane for cell in board.cells.values() if not cell.in_pits]
    span = max(progress) - min(progress)
    cell = span / max(map(lanes.count, set(lanes)), default=1) or 1
    return span + cell / 2, cell
