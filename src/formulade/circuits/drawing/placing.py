"""Where each cell lies in the picture, and how a car stands on it."""

import cmath
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from formulade.circuits.drawing.oval import oval_outlines

BoardData = Mapping[str, Any]
CellOutline = list[tuple[float, float]]
Pose = tuple[float, float, float]


def outlines(document: BoardData) -> dict[str, CellOutline]:
    """Each cell's polygon. Unless every cell has its own, the board is laid out on an oval."""
    if not _has_outlines(document):
        return oval_outlines(document["cells"])
    return {cell["id"]: [(x, y) for x, y in cell["outline"]] for cell in document["cells"]}


def poses(document: BoardData) -> dict[str, Pose]:
    """Each cell's `(x, y, heading)`, in degrees clockwise from +x as in SVG's `rotate`."""
    cells = document["cells"]
    if _has_outlines(document) and all(cell.get("pose") for cell in cells):
        return {cell["id"]: tuple(cell["pose"]) for cell in cells}

    middles = {name: _middle(outline) for name, outline in outlines(document).items()}
    lanes = {cell["id"]: cell["lane"] for cell in cells}
    along = dict.fromkeys(middles, 0j)
    for cell in cells:
        for step in cell["next"]:
            way = middles[step] - middles[cell["id"]]
            # A lane change tells the heading only of a cell that has nothing better.
            weight = 1 if lanes[step] == cell["lane"] else 1e-3
            for end in cell["id"], step:
                along[end] += weight * way / (abs(way) or 1)
    return {
        name: (middle.real, middle.imag, round(math.degrees(cmath.phase(along[name]))) % 360)
        for name, middle in middles.items()
    }


def shapes(rings: Sequence[ArrayLike]) -> NDArray[np.object_]:
    """Outlines as valid geometry, made in one call because a board has hundreds."""
    if not rings:
        return np.empty(0, dtype=object)
    points = [np.asarray(ring, dtype=float) for ring in rings]
    owners = np.repeat(np.arange(len(points)), [len(ring) for ring in points])
    polygons = shapely.polygons(shapely.linearrings(np.vstack(points), indices=owners))
    return np.asarray(shapely.make_valid(polygons))


def _has_outlines(document: BoardData) -> bool:
    return all(len(cell.get("outline") or ()) >= 3 for cell in document["cells"])


def _middle(outline: CellOutline) -> complex:
    shape = shapely.Polygon(outline)
    middle = shape.centroid
    if shape.is_valid and not shape.contains(middle):
        middle = shape.representative_point()
    return complex(round(middle.x, 4), round(middle.y, 4))
