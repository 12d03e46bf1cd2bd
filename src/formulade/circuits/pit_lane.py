"""The pit lane: it runs beside the grid, and is as many cells long as the track that it bypasses."""

from typing import Any

import numpy as np
import shapely

from formulade.circuits.centre_line import CentreLine, Floats
from formulade.circuits.measures import GRID_SLOTS, HALF_TRACK, LANE_WIDTH, PIT_WALL
from formulade.circuits.shapes import degrees, polygon, rounded

_RAMP = 2  # cells before the first box, and after the last
_TAPER = 0.9  # how far the two end cells reach along the track's edge, in cells
_HAIRLINE = 0.8  # keeps it off track cells, whose sides cut across a curve

# The front edges of the track cells that it leaves and rejoins, in cells from the start line.
LEAVES = -GRID_SLOTS - _RAMP
REJOINS = _RAMP + 1

_IDS = [f"P{number}" for number in range(1, REJOINS - LEAVES)]
FIRST_CELL = _IDS[0]
# All are before the line, so that a stop falls in the same lap for every car.
BOXES = _IDS[_RAMP:-_RAMP]


def pit_cells(centre: CentreLine, lane: int, rejoins: str) -> list[dict[str, Any]]:
    """The pit lane's cells, beside track lane `lane`, leading to the cell `rejoins`."""
    side = lane - 1
    cells = []
    for index, (name, following) in enumerate(zip(_IDS, [*_IDS[1:], rejoins], strict=True)):
        back = LEAVES + index
        start = back - (_TAPER if name == _IDS[0] else 0)
        end = back + 1 + (_TAPER if name == _IDS[-1] else 0)
        distances = np.linspace(start, end, 12)
        near, far = (centre.position(distances, side * edge) for edge in _edges(distances))
        outline = shapely.LineString(np.vstack([near, far[::-1]])).simplify(0.1)
        middle = np.array(back + 0.5)
        position = centre.position(middle, side * np.mean(_edges(middle)))
        cells.append(
            {
                "id": name,
                "lane": "pit",
                "progress": back % centre.lap + 1,
                "next": [following],
                "outline": polygon(shapely.get_coordinates(outline)),
                "pose": rounded([*position, degrees(centre.heading(middle))]),
            }
        )
    return cells


def _edges(distances: Floats) -> tuple[Floats, Floats]:
    """How far its two edges are from the centre line: it opens off the track, then clears the wall."""
    inside = np.minimum(distances - LEAVES, REJOINS - 1 - distances)
    near = HALF_TRACK + np.interp(inside, [0.8, _RAMP], [_HAIRLINE, PIT_WALL])
    far = HALF_TRACK + np.interp(inside, [-_TAPER, 0.3, _RAMP], [1.2, LANE_WIDTH, LANE_WIDTH + PIT_WALL])
    return near, far
