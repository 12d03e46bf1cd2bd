"""How far each car has come, in cells. The gap between two cars is the difference."""

from bisect import bisect_right
from functools import lru_cache

from formulade.engine.board import MOST_LANES, Board
from formulade.engine.car import Car


@lru_cache(maxsize=64)
def _milestones(board: Board) -> list[float]:
    """A board's `progress` has no unit, so cells are counted along its longest lane."""
    track = board.cells_in(board.track)
    lanes = [sorted(cell.progress for cell in track if cell.lane == lane) for lane in range(MOST_LANES)]
    return max(lanes, key=len)


def distance(board: Board, car: Car) -> int:
    """From the start line, so it is no more than 0 on the grid."""
    milestones = _milestones(board)
    return (car.lap - 1) * len(milestones) + bisect_right(milestones, car.cell.progress)
