"""Stops and overshoots (rules, part 6)."""

from typing import Literal, NamedTuple

from formulade.engine.board import Cell, Corner

Crash = Literal["missed_stops", "into_next_corner", "through_next_corner"]


class Cornering(NamedTuple):
    """How a path stands with the corners."""

    stops: int = 0
    """Made in the corner that the car is in or, once it has overshot, in that one."""
    missed: Corner | None = None
    overshoot: int = 0
    crash: Crash | None = None


CLEAN = Cornering()


def cornering_after(
    so_far: Cornering, start: Cell, end: Cell, pays_into_corners: bool = False
) -> Cornering | None:
    """How the path stands after one more step, or None if an overshooting car may not take it."""
    stops, missed, overshoot, crash = so_far
    left = start.corner if start.corner is not end.corner else None
    if missed:
        if left:
            crash = crash or "through_next_corner"
    elif left and stops < left.stops:
        missed = left
        if left.stops - stops > 1:
            crash = "missed_stops"
    else:
        return CLEAN if left else so_far

    if (end.in_pits and not start.in_pits) or start.ahead not in (None, end):
        return None
    if end.corner and not stops and not pays_into_corners:
        crash = crash or "into_next_corner"
    # Not counting on past a crash lets the doomed paths merge.
    return Cornering(stops, missed, 0 if crash else overshoot + 1, crash)
