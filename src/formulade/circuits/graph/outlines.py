"""Draws the cells that have only a centre, and finds the bridges.

A cell is a piece of a smooth ribbon along its lane. Each side reaches as far as a disc that touches the
lane there can grow before it meets another, so neighbours meet halfway and never overlap.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from formulade.circuits.drawing.placing import shapes
from formulade.circuits.graph.lanes import FittedLanes
from formulade.circuits.graph.lap import OpenedLap
from formulade.circuits.graph.mesh import Floats, Mesh, Numbers, Points, unit
from formulade.circuits.graph.progress import SAME_STRETCH

Shapes = NDArray[np.object_]

_STATIONS = np.array([1, 2, 3]) / 3
"""From a cell's centre to one end."""
_SMOOTHING = (0.5, -0.53) * 3  # Taubin's pairs, which iron out a shaky hand without shrinking a bend
_LONGEST, _LONGEST_IN_PITS = 3.5, 1.9  # in usual cells; a longer arrow passes under something
_BATCH = 50
_DECK = 2.2  # cells' lengths each side of a crossing


def levels(mesh: Mesh, lap: OpenedLap, lanes: FittedLanes) -> Numbers:
    """1 for the cells on a bridge. Unless the graph says which are, the later stretch goes over."""
    raised = np.array([cell.level or 0 for cell in mesh.cells])
    if raised.any():
        return raised
    every = np.arange(len(raised))
    over, under = np.repeat(every, mesh.nearest.shape[1]), mesh.nearest.ravel()
    goes_on = (lanes.ahead >= 0) & ~mesh.pit
    apart = (lap.steps[over] > lap.steps[under]) & ~_one_stretch(lap, over, under)
    over, under = (cells[apart & goes_on[over] & goes_on[under]] for cells in (over, under))
    lines = np.asarray(shapely.linestrings(_as_pairs(np.column_stack([mesh.at, mesh.at[lanes.ahead]]))))
    free = np.array([cell.level is None and not cell.pit for cell in mesh.cells])
    for n in np.unique(over[shapely.intersects(lines[over], lines[under])]):
        near = np.abs(mesh.at - (mesh.at[n] + mesh.at[lanes.ahead[n]]) / 2) < _DECK * mesh.length
        raised[free & near & _one_stretch(lap, every, n)] = 1
    return raised


def outlines(mesh: Mesh, lap: OpenedLap, lanes: FittedLanes, raised: Numbers) -> list[list[list[float]]]:
    """Each cell's own outline, or one that is drawn for it."""
    found = [[list(point) for point in cell.outline or ()] for cell in mesh.cells]
    bare = np.flatnonzero([not outline for outline in found])
    if not bare.size:
        return found
    drawn = np.asarray(shapely.polygons(_as_pairs(_rings(mesh, lap, lanes, raised, bare))))
    twisted = ~shapely.is_valid(drawn)
    drawn[twisted] = shapely.buffer(drawn[twisted], 0)
    given = np.flatnonzero([bool(outline) for outline in found])
    _make_way(drawn, shapes([found[n] for n in given]), np.r_[bare, given], lap, raised, mesh.width)
    for index in np.flatnonzero(
        (shapely.get_type_id(drawn) != 3) | (shapely.area(drawn) < mesh.width**2 / 50)
    ):
        dot = shapely.Point(mesh.cells[bare[index]].centre).buffer(mesh.width / 8, quad_segs=2)
        drawn[index] = max([dot, *shapely.get_parts(drawn[index])], key=lambda part: part.area)

    decimals = max(2 - int(np.floor(np.log10(mesh.width))), 0)
    lean = np.asarray(shapely.get_exterior_ring(shapely.simplify(drawn, mesh.width / 60)))
    points = shapely.get_coordinates(lean).round(decimals).tolist()
    ends = np.cumsum(shapely.get_num_coordinates(lean)).tolist()
    for n, start, end in zip(bare, [0, *ends], ends, strict=False):
        found[n] = points[start : end - 1]
    rounded = shapely.polygons(
        shapely.linearrings(points, indices=np.repeat(np.arange(len(ends)), np.diff([0, *ends])))
    )
    # Rounding can twist the tip of a cell on the inside of a hairpin.
    for index in np.flatnonzero(~shapely.is_valid(rounded)):
        found[bare[index]] = shapely.get_coordinates(lean[index])[:-1].tolist()
    return found


def _make_way(
    drawn: Shapes, given: Shapes, cells: Numbers, lap: OpenedLap, raised: Numbers, width: float
) -> None:
    """Cuts from each drawn shape what still overlaps a later one. `cells` are those of both, in turn."""
    every = np.r_[drawn, given]
    cores = shapely.buffer(
        shapely.simplify(drawn, width / 60, preserve_topology=False), -width / 25, join_style="mitre"
    )
    tree = shapely.STRtree(every)
    for first in range(0, len(drawn), _BATCH):
        one, other = tree.query(cores[first : first + _BATCH], "intersects")
        if len(one) > 4 * _BATCH:
            return  # a heap of cells is left for the checks to refuse
        one += first
        apart = (raised[cells[one]] != raised[cells[other]]) & ~_one_stretch(lap, cells[one], cells[other])
        for index, later in np.sort(np.column_stack([one, other])[(one != other) & ~apart]):
            drawn[index] = drawn[index].difference(every[later])


def _rings(mesh: Mesh, lap: OpenedLap, lanes: FittedLanes, raised: Numbers, cells: Numbers) -> Points:
    spine, along = _spines(mesh, lanes)
    near = mesh.nearest[cells]
    neighbour = _one_stretch(lap, cells[:, None], near)
    in_the_way = neighbour | (raised[near] == raised[cells, None])
    beside = neighbour & (np.abs(lanes.of[near] - lanes.of[cells, None]) == 1)

    # By cell, station, nearby cell and its station: ahead, and to the right.
    ways = (spine[near][:, None] - spine[cells][:, :, None, None]) * along[cells].conj()[:, :, None, None]
    bends = 2 * ways.imag / (ways.real**2 + ways.imag**2 + (mesh.width / 100) ** 2)
    # A cell fills the gap to the next lane, but keeps its usual width where that lane has ended.
    abreast = beside[:, None, :, None] & (np.abs(ways.real) < 0.35 * np.abs(ways.imag))
    sides = []
    for side in -1, 1:
        room, to_next_lane = (
            1 / np.maximum((side * bends * among).max(axis=(2, 3)), 0.01 / mesh.width)
            for among in (in_the_way[:, None, :, None], abreast)
        )
        reach = np.minimum(room, np.where(to_next_lane < mesh.width, to_next_lane, mesh.width / 2))
        sides.append(spine[cells] + side * 1j * along[cells] * reach)
    return np.hstack([sides[0], sides[1][:, ::-1]])


def _spines(mesh: Mesh, lanes: FittedLanes) -> tuple[Points, Points]:
    """Points along the middle of each cell from back to front, and the lane's direction at each."""
    at, own = mesh.at, np.arange(len(mesh.at))
    longest = np.where(mesh.pit, _LONGEST_IN_PITS, _LONGEST) * mesh.length
    ahead, behind = (
        np.where((other >= 0) & (np.abs(at[other] - at) < longest), other, own)
        for other in (lanes.ahead, lanes.behind)
    )
    corner = np.array([cell.corner is not None for cell in mesh.cells])
    loose = ((ahead != own) & (behind != own)) * np.where(corner | corner[ahead] | corner[behind], 0.15, 1)
    for share in _SMOOTHING:
        at = at + share * loose * ((at[ahead] + at[behind]) / 2 - at)
    heading = unit(
        unit(at[ahead] - at) * (ahead != own) + unit(at - at[behind]) * (behind != own) + lanes.heading / 1000
    )

    halves = []
    for other, way in (behind, -1), (ahead, 1):
        target = np.where(other == own, at + way * heading * mesh.length, at[other])
        span = np.maximum(np.abs(target - at), mesh.length / 1000)
        # A corner's cell may be long, but the straight's that it meets is of the usual length.
        usual = np.minimum(0.55 * mesh.length / span, 0.5)
        end = np.where(corner == corner[other], 0.5, np.where(corner, 1 - usual, usual))
        leaving, arriving = way * span * heading, way * span * heading[other]
        points, directions = _curve(at, leaving, target, arriving, end[:, None] * _STATIONS)
        halves.append((points, way * directions))
    (back, back_along), (front, front_along) = halves
    return np.column_stack([back[:, ::-1], at, front]), np.column_stack(
        [back_along[:, ::-1], heading, front_along]
    )


def _curve(start: Points, leaving: Points, end: Points, arriving: Points, t: Floats) -> tuple[Points, Points]:
    """Points on Hermite's cubic, and its direction at each."""
    square = (3 * (end - start) - 2 * leaving - arriving)[:, None]
    cube = (2 * (start - end) + leaving + arriving)[:, None]
    points = start[:, None] + t * (leaving[:, None] + t * (square + t * cube))
    return points, unit(leaving[:, None] + t * (2 * square + 3 * t * cube))


def _one_stretch(lap: OpenedLap, one: Numbers, other: Numbers) -> NDArray[np.bool_]:
    apart = np.abs(lap.steps[one] - lap.steps[other])
    return np.asarray(np.minimum(apart, lap.steps.max() - apart) <= SAME_STRETCH)


def _as_pairs(points: Points) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)
