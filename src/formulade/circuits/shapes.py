"""Where the track's cells lie on the board: their outlines, and how a car stands on each."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from formulade.circuits.cells import LaneCell, Lanes, lane_offset
from formulade.circuits.centre_line import CentreLine, Floats
from formulade.circuits.measures import HALF_TRACK, LANE_WIDTH

_TURN_A_POINT = np.radians(11)


def rounded(values: ArrayLike) -> list[float]:
    """One decimal, and no ".0": a board is stored with every race."""
    tenths = np.asarray(values, dtype=float).round(1).ravel().tolist()
    return [int(value) if value.is_integer() else value for value in tenths]


def polygon(points: Floats) -> list[list[float]]:
    """A ring of points as the board format has it."""
    flat = rounded(points)
    return [flat[index : index + 2] for index in range(0, len(flat), 2)]


def cell_outlines(centre: CentreLine, lanes: Lanes) -> dict[str, list[list[float]]]:
    """Neighbours take their common edge from the same points, so they meet without overlapping."""
    edges = [_edge(centre, lanes, edge) for edge in range(4)]
    cells = [cell for lane in lanes for cell in lane]
    rings = [
        shapely.LineString(np.vstack([_along(edges[c.lane], c), _along(edges[c.lane + 1], c)[::-1]]))
        for c in cells
    ]
    # Only points in the middle of a straight side go.
    lean = shapely.simplify(rings, 0.04, preserve_topology=False)
    # In a draft, a bend that is far too tight may leave a cell with no width.
    lean = np.where(shapely.get_num_points(lean) < 3, np.array(rings), lean)
    return {c.id: polygon(shapely.get_coordinates(ring)) for c, ring in zip(cells, lean, strict=True)}


def cell_poses(centre: CentreLine, lane: Sequence[LaneCell]) -> dict[str, list[float]]:
    """A car stands halfway along its cell, pointing along the lane."""
    offset = lane_offset(lane[0].lane)
    distances = np.linspace(lane[0].back, lane[-1].front, 10 * centre.lap)
    halfway = centre.driven([(cell.back, cell.front) for cell in lane], offset).mean(axis=1)
    middles = np.interp(halfway, centre.driven(distances, offset), distances)
    poses = np.column_stack([centre.position(middles, offset), degrees(centre.heading(middles))])
    return {cell.id: rounded(pose) for cell, pose in zip(lane, poses, strict=True)}


def degrees(heading: Floats) -> Floats:
    """Whole degrees, from 0 to 359."""
    return np.asarray(np.round(np.degrees(heading)) % 360)


def _edge(centre: CentreLine, lanes: Lanes, edge: int) -> tuple[Floats, Floats]:
    """The distances and points of the line to the left of lane `edge`, closer together in bends."""
    beside = lanes[max(edge - 1, 0) : edge + 1]
    cuts = np.unique([end for lane in beside for cell in lane for end in (cell.back, cell.front)])
    halves = centre.heading(np.linspace(cuts[:-1], cuts[1:], 3))
    turned = np.abs(np.diff(halves, axis=0)).sum(axis=0)
    pieces = np.maximum(np.ceil(turned / _TURN_A_POINT), 1)
    reached = np.append(0, np.cumsum(pieces))
    distances = np.interp(np.arange(reached[-1] + 1), reached, cuts)
    return distances, centre.position(distances, edge * LANE_WIDTH - HALF_TRACK)


def _along(edge: tuple[Floats, Floats], cell: LaneCell) -> Floats:
    distances, points = edge
    first, last = distances.searchsorted((cell.back - 1e-6, cell.front + 1e-6))
    return points[first:last]
