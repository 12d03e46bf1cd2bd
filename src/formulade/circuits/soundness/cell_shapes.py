"""The checks on a board's outlines, in whatever units it has."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from formulade.circuits.soundness.flaw import Flaw, spot
from formulade.errors import BadFileError

CellData = Mapping[str, Any]
Shapes = NDArray[np.object_]

_HAIRLINE = 0.05  # of a usual cell's area: more than rounding can cause
_ONE_PLACE = 5  # overlaps within this many cell widths are one problem
_BATCH = 40
_MOST_PAIRS = 1500  # a board of cells all in a heap is refused as quickly as any other


def outline_problems(cells: Sequence[CellData]) -> Iterator[Flaw]:
    """Misshapen cells, and cells that overlap anywhere but at a bridge."""
    cells = [cell for cell in cells if cell.get("outline")]
    if not cells:
        return
    points = np.array([point for cell in cells for point in cell["outline"]], dtype=float)
    owners = np.repeat(np.arange(len(cells)), [len(cell["outline"]) for cell in cells])
    shapes = _polygons(points, owners)
    areas = shapely.area(shapes)
    usual = float(np.median(areas))
    valid = shapely.is_valid(shapes) & (areas > 0)
    for index in np.flatnonzero(~valid):
        reason = BadFileError("The outline of the cell “{name}” is misshapen.", name=cells[index]["id"])
        yield Flaw(reason, spot(cells[index]["outline"]))

    # Shrunk a little, neighbours no longer touch, which leaves few pairs to measure.
    middles = np.column_stack([np.bincount(owners, axis) / np.bincount(owners) for axis in points.T])
    shrunk = _polygons(points + (middles[owners] - points) * _HAIRLINE / 2, owners)
    shrunk[~valid] = None
    told: list[list[float]] = []
    for one, other in _meeting(shrunk, cells):
        common = shapes[one].intersection(shapes[other])
        if common.area > _HAIRLINE * usual:
            at = spot(common.centroid.coords)
            if all(math.dist(at, earlier) > _ONE_PLACE * math.sqrt(usual) for earlier in told):
                told.append(at)
                reason = BadFileError(
                    "The cells “{name}” and “{other}” overlap.",
                    name=cells[one]["id"],
                    other=cells[other]["id"],
                )
                yield Flaw(reason, at)


def _polygons(points: NDArray[np.float64], owners: NDArray[np.int_]) -> Shapes:
    return np.asarray(shapely.polygons(shapely.linearrings(points, indices=owners)))


def _meeting(shapes: Shapes, cells: Sequence[CellData]) -> list[tuple[int, int]]:
    tree = shapely.STRtree(shapes)
    pairs: list[tuple[int, int]] = []
    for first in range(0, len(shapes), _BATCH):
        ones, others = tree.query(shapes[first : first + _BATCH], "intersects").tolist()
        pairs += [
            (first + one, other)
            for one, other in zip(ones, others, strict=True)
            if first + one < other and not _bridged(cells[first + one], cells[other])
        ]
        if len(pairs) > _MOST_PAIRS:
            break
    return pairs[:_MOST_PAIRS]


def _bridged(one: CellData, other: CellData) -> bool:
    """Cells on different levels may overlap, unless they are the two sides of the ramp."""
    joined = one["id"] in other["next"] or other["id"] in one["next"]
    return bool(one.get("level")) != bool(other.get("level")) and not joined
