"""Changing lane and overtaking (rules, part 5)."""

from formulade.engine.board import Board, Cell

LanesLeft = tuple[tuple[int, bool], ...]
"""The lanes left during this move, oldest first, each with whether a car in it has since been passed."""

MOST_CHANGES = 2


def lanes_after(board: Board, left: LanesLeft, start: Cell, end: Cell, cars: int) -> LanesLeft | None:
    """What the car remembers after one step, or None if it may not take that step."""
    if start.corner or start.in_pits or end.in_pits:
        return ()
    returning = (end.lane, True) in left or (end.lane, False) in left
    if end.lane != start.lane and not returning:
        if len(left) == MOST_CHANGES:
            return None
        left = (*left, (start.lane, False))
    if cars:
        left = tuple((lane, passed or bool(board.passed(lane, start, end) & cars)) for lane, passed in left)
    if not returning:
        return left
    return left[:-1] if left[-1] == (end.lane, True) else None


def cells_watched(board: Board, left: LanesLeft, start: Cell) -> int:
    """The only cells where a car makes any difference to the next step."""
    watched = 0
    for end in start.next:
        watched |= end.bit
        if not (start.corner or start.in_pits):
            watched |= board.passed(start.lane, start, end)
            for lane, _ in left:
                watched |= board.passed(lane, start, end)
    return watched
