"""A driven ribbon made exact: each lane's edges are drawn onto the lines, and it is cut into cells."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from formulade.circuits.tracing.arrays import (
    Array,
    at,
    distances,
    headings,
    read,
    runs,
    smooth,
    steady_path,
    tidy_ring,
)
from formulade.circuits.tracing.follow import STEP
from formulade.circuits.tracing.scan import LANE, Scan

FINE = 4
"""Rows of a lane to each step of the drive."""
ROWS_A_LANE = FINE * LANE / STEP


@dataclass(eq=False)
class Strand:
    """Its edges and the nearest pose at each row of the ribbon. `slot` counts from the left."""

    slot: int
    left: Array
    right: Array
    poses: Array

    @cached_property
    def along(self) -> Array:
        return distances((self.left + self.right) / 2)

    def rows(self, along: Array) -> Array:
        return np.asarray(np.interp(along, self.along, np.arange(len(self.along))))

    def points(self, rows: Array, across: Array) -> Array:
        """A table of points: a row for each of `rows`, and a column for each share of the way across."""
        left, right = at(self.left, rows)[:, None], at(self.right, rows)[:, None]
        return np.asarray(left + (right - left) * across)


@dataclass(eq=False)
class Cut:
    """A line across a lane: how plain it is, and how much of it is in a corner's colour."""

    row: float
    plain: float
    painted: float


@dataclass(eq=False)
class Patch:
    """A cell, as it is being found."""

    lane: Strand
    back: Cut
    front: Cut
    pit: bool = False
    corner: int | None = None
    first: bool = False
    next: list["Patch"] = field(default_factory=list)

    @property
    def middle(self) -> float:
        return (self.back.row + self.front.row) / 2

    @cached_property
    def length(self) -> float:
        return float(np.ptp(at(self.lane.along, [self.back.row, self.front.row])))

    @cached_property
    def centre(self) -> complex:
        return complex(self.points(np.array([0.5]), np.array([0.5]))[0, 0])

    @cached_property
    def heading(self) -> complex:
        back, front = self.points(np.array([0.3, 0.7]), np.array([0.5]))[:, 0]
        return complex((front - back) / abs(front - back))

    @cached_property
    def outline(self) -> Array:
        sides = self.points(np.linspace(0, 1, 2 + int(self.length / 9)), np.array([0, 1]))
        ring = np.concatenate([sides[:, 0], sides[::-1, 1]])
        return tidy_ring(ring)

    def paved(self, scan: Scan) -> float:
        """The share of it that looks like tarmac."""
        points = self.points(np.linspace(0.2, 0.8, 5), np.linspace(0.3, 0.7, 3))
        return float(scan.road(points, self.lane.poses[[int(self.middle)] * 5]).mean())

    def points(self, along: Array, across: Array) -> Array:
        """By shares of its length from the back, and of its width from the left."""
        back = at(self.lane.along, self.back.row)
        return self.lane.points(self.lane.rows(back + along * self.length), across)


def find_lanes(scan: Scan, poses: Array) -> list[tuple[Strand, Array]]:
    """Each lane, and the rows at which it is there."""
    rows = np.arange((len(poses) - 1) * FINE + 1) / FINE
    nearest = poses[np.rint(rows).astype(int)]
    slots = np.arange(poses["left"].min(), (poses["left"] + poses["lanes"]).max() + 1)
    place = slots[:, None] - nearest["left"]
    inner = (place > 0) & (place < nearest["lanes"])
    across = (slots[:, None] - poses["left"] - poses["lanes"] / 2) * poses["width"]
    edges = np.array([at(smooth(edge, 0.7), rows) for edge in poses["at"] + 1j * poses["heading"] * across])
    heading = at(smooth(poses["heading"], 1), rows)
    shifts = np.arange(-5, 6)
    for reach in 1.0, 0.5:
        right = 1j * heading / np.abs(heading)
        tried = edges[:, :, None] + right[:, None] * shifts * reach
        seen = scan.line(tried, heading[:, None])
        # The lines move together first, which no arrow can mislead, and then each a little by itself.
        if reach == 1:
            weights = np.where(inner, 1, 0.3 * ((place >= 0) & (place <= nearest["lanes"])))
            moves = [steady_path((seen * weights[:, :, None]).sum(axis=0) - 0.005 * shifts**2, 0.5)] * len(
                slots
            )
        else:
            moves = [steady_path(gains - 0.006 * shifts**2, 0.2) for gains in seen]
        edges = np.array(
            [
                smooth(edge + right * shifts[move] * reach, 2.5)
                for edge, move in zip(edges, moves, strict=True)
            ]
        )
        heading = smooth((np.gradient(edges, axis=1) * (inner + 0.05)).sum(axis=0), 3)
    return [
        (Strand(int(slot), left, right, nearest), (number >= 0) & (number < nearest["lanes"]))
        for slot, left, right, number in zip(slots, edges, edges[1:], place, strict=False)
    ]


def crossings(scan: Scan, lane: Strand) -> tuple[Array, Array, Array, Array]:
    """For each pixel along a lane: its row, how plain and how painted a line across is, and how bare."""
    rows = lane.rows(np.arange(lane.along[-1]))
    across = np.linspace(0.17, 0.83, 9)
    points = lane.points(rows, across)
    forward = headings(points[:, 4])[:, None]
    plain, painted = np.zeros((2, len(rows)))
    for skew in 0, -2.5, 2.5, -5, 5:
        skewed = points + forward * skew * (across - 0.5)
        marks, before, after = (read(scan.marks, skewed + forward * gap) for gap in (0, -3.5, 3.5))
        ridge = np.sort(np.clip(marks - (before + after) / 2, -0.3, 1), axis=1)
        whole = np.sort(np.minimum(marks, 1), axis=1)[:, :3].mean(axis=1)
        plain = np.maximum(plain, 0.6 * ridge[:, :7].mean(axis=1) + 0.4 * whole - 0.015 * abs(skew))
        painted = np.maximum(painted, np.sort(read(scan.paint, skewed), axis=1)[:, 1:6].mean(axis=1))
    road = scan.road(points, lane.poses[rows.astype(int)]) * (read(scan.chalk, points) < 0.15)
    return rows, np.maximum(plain, 0.9 * painted * (plain > 0.3)), painted, smooth(road.mean(axis=1), 1.5)


def cut_lane(scan: Scan, lane: Strand, there: Array, length: float) -> list[Patch]:
    """The cuts that best agree with both the lines and the usual length of a cell."""
    rows, plain, painted, bare = crossings(scan, lane)
    # On bare tarmac a missing line means that there is none. Under a bridge or a logo it means little.
    gains = 2.2 * (plain - 0.36) * np.where(plain > 0.36, 1, 0.15 + 0.85 * bare**2)
    cells = []
    near = np.convolve(there[np.rint(rows).astype(int)], np.ones(int(2.6 * length)))
    for low, high in runs(near[int(1.3 * length) :][: len(rows)] > 0):
        cuts = [
            Cut(rows[i], plain[i], painted[max(i - 1, 0) : i + 2].max())
            for i in (low + _cuts(gains[low:high], rows[low:high], length)).tolist()
        ]
        cells += [Patch(lane, back, front) for back, front in pairwise(cuts)]
    # The drive may gain a lane late or drop it early, so a plain cell just past its end counts too.
    return [
        cell
        for cell in cells
        if there[int(cell.middle)]
        or (min(cell.back.plain, cell.front.plain) > 0.4 and cell.paved(scan) > 0.7)
    ]


def _cuts(gains: Array, rows: Array, length: float) -> Array:
    spans = np.arange(int(0.36 * length), int(2.9 * length))
    usual = np.log(spans / length)
    total, came = np.full(len(gains), -np.inf), np.full(len(gains), -1)
    free = int(1.2 * length)
    total[:free] = gains[:free]
    for block in range(spans[0], len(gains), spans[0]):
        ends = np.arange(block, min(block + spans[0], len(gains)))
        starts = ends[:, None] - spans
        # On the inside of a bend, cells may be as much shorter as their lane is.
        abreast = np.log((rows[ends, None] - rows[np.maximum(starts, 0)] + 0.1) * STEP / FINE / length)
        ratio = np.clip(0.8 * abreast + 0.2 * usual, usual, np.maximum(usual, 0))
        costs = np.where(ratio < 0, 2.6, 1.3) * ratio**2
        options = np.where(starts >= 0, total[np.maximum(starts, 0)] - costs, -np.inf)
        reached = options.max(axis=1) + gains[ends]
        better = reached > total[ends]
        total[ends[better]], came[ends[better]] = (
            reached[better],
            (ends - spans[options.argmax(axis=1)])[better],
        )
    cuts = [max(len(gains) - free, 0) + int(total[-free:].argmax())]
    while came[cuts[-1]] >= 0:
        cuts.append(came[cuts[-1]])
    return np.array(cuts[::-1])
