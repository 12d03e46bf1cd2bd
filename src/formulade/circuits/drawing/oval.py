"""A plain oval for a board that has no outlines, laid out from its lanes and progress."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Any

import numpy as np

from formulade.circuits.centre_line import trace
from formulade.circuits.measures import LANE_WIDTH, PIT_WALL
from formulade.engine.board import MOST_LANES

_SHAPE = [(0, 10, 4), (0, 0, 4), (17, 0, 4), (17, 10, 4)]
_LINE = 3.6
_SHORTEST_LAP, _LONGEST_LAP = 40, 600

Cells = Sequence[Mapping[str, Any]]


def oval_outlines(cells: Cells) -> dict[str, list[tuple[float, float]]]:
    """Each cell reaches back to the cell before it in its lane."""
    lanes = {
        lane: sorted((cell for cell in cells if cell["lane"] == lane), key=lambda cell: cell["progress"])
        for lane in (*range(MOST_LANES), "pit")
    }
    gaps = [b["progress"] - a["progress"] for lane in lanes.values() for a, b in pairwise(lane)]
    step = median([gap for gap in gaps if gap > 0] or [1])
    progress = [cell["progress"] for cell in cells]
    line = min(progress) - step / 2
    lap = max(progress) - line or 1
    centre = trace(_SHAPE, round(min(max(lap / step, _SHORTEST_LAP), _LONGEST_LAP)), _LINE)

    found = {}
    middle = max((lane for lane in range(MOST_LANES) if lanes[lane]), default=0) / 2
    for lane, row in lanes.items():
        offset = _pit_offset(cells, middle) if isinstance(lane, str) else (lane - middle) * LANE_WIDTH
        for index, cell in enumerate(row):
            before = row[index - 1]
            gap = (cell["progress"] - before["progress"]) % lap or step
            length = gap if cell["id"] in before["next"] else min(gap, step)
            distances = (cell["progress"] - line - np.linspace(length, 0, 5)) / lap * centre.lap
            if np.ptp(centre.heading(distances)) < 1e-3:
                distances = distances[[0, -1]]
            left = centre.position(distances, offset - LANE_WIDTH / 2)
            right = centre.position(distances[::-1], offset + LANE_WIDTH / 2)
            found[cell["id"]] = [(x, y) for x, y in np.vstack([left, right]).round(1).tolist()]
    return found


def _pit_offset(cells: Cells, middle: float) -> float:
    """The pit lane lies on the side that cars enter it from."""
    pits = {cell["id"] for cell in cells if cell["lane"] == "pit"}
    on_the_left = any(cell["lane"] == 0 and pits.intersection(cell["next"]) for cell in cells)
    return ((middle + 1) * LANE_WIDTH + PIT_WALL) * (-1 if on_the_left else 1)
