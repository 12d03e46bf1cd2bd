"""The lap's cells, and which of them lie ahead of which."""

from dataclasses import replace

import numpy as np

from formulade.circuits.tracing.arrays import Array
from formulade.circuits.tracing.follow import FollowedRoad, slots_apart
from formulade.circuits.tracing.lanes import FINE, ROWS_A_LANE, Patch, cut_lane, find_lanes
from formulade.circuits.tracing.scan import Scan

_OVERLAP = 24
"""Steps of a closed lap that are repeated at each end, so that the cells at the join are cut like any."""


class Track:
    def __init__(self, scan: Scan, drive: FollowedRoad) -> None:
        self.closed, self.poses = drive.arrived, drive.poses
        self.rows = len(self.poses) * FINE
        poses, self._shift = self.poses, 0
        if self.closed:
            self._shift = slots_apart(poses[-1], poses[0])
            before, after = poses[-_OVERLAP:].copy(), poses[:_OVERLAP].copy()
            before["left"] -= self._shift
            after["left"] += self._shift
            poses = np.concatenate([before, poses, after])
        lanes = find_lanes(scan, poses)
        cut = [cut_lane(scan, lane, there, scan.length) for lane, there in lanes]
        self.length = float(np.median([cell.length for cells in cut for cell in cells] or [scan.length]))
        self.cells = sorted((cell for cells in cut for cell in cells), key=lambda cell: cell.middle)
        self._drop_verges(scan)
        self.first_row = _OVERLAP * FINE * self.closed
        self.line = 0.0
        if self.closed:
            self._drop_repeats()

    def _drop_verges(self, scan: Scan) -> None:
        """A short narrowing may be driven straight past, which leaves cells beside the road."""
        paved = np.array([cell.paved(scan) for cell in self.cells])
        middles = np.array([cell.middle for cell in self.cells])
        beside = np.abs(middles[:, None] - middles) < 1.2 * ROWS_A_LANE
        kept = (paved > 0.3) | (beside @ (paved > 0.75).astype(int) < 2)
        self.cells = [cell for cell, keep in zip(self.cells, kept, strict=True) if keep]

    def _drop_repeats(self) -> None:
        cells = [cell for cell in self.cells if cell.middle >= self.first_row]
        opening: dict[int, float] = {}
        for cell in cells:
            if cell.back.row < self.first_row + 3 * ROWS_A_LANE:
                opening.setdefault(cell.lane.slot + self._shift, cell.back.row)
        self.cells = [
            cell for cell in cells if cell.middle < opening.get(cell.lane.slot, self.first_row) + self.rows
        ]
        for slot, row in opening.items():
            for last in [cell for cell in self.cells[-8:] if cell.lane.slot == slot][-1:]:
                if abs(last.front.row - row - self.rows) < ROWS_A_LANE:
                    front = replace(last.front, row=row + self.rows)
                    self.cells[self.cells.index(last)] = Patch(last.lane, last.back, front)

    def past_line(self, cell: Patch) -> float:
        """In rows, up to a lap."""
        return (cell.middle - self.first_row - self.line) % self.rows

    def spans(self) -> tuple[Array, Array, Array]:
        """Every cell's slot, back and front, then the same for the next lap and for the last."""
        table = np.array([(cell.lane.slot, cell.back.row, cell.front.row) for cell in self.cells])
        lap = np.array([self._shift, self.rows, self.rows])
        slots, backs, fronts = np.concatenate(
            [table + lap * laps for laps in ((0, 1, -1) if self.closed else (0,))]
        ).T
        return slots, backs, fronts

    def ahead(self) -> dict[Patch, dict[int, Patch]]:
        """For each cell, where a step to the left (-1), straight on (0) or to the right (1) would lead."""
        slots, backs, fronts = self.spans()
        found: dict[Patch, dict[int, Patch]] = {}
        for cell in self.cells:
            found[cell] = {}
            for side in 0, -1, 1:
                reach = cell.front.row + (0.3 if cell.corner or not side else 0.08) * ROWS_A_LANE
                near = np.flatnonzero(
                    (slots == cell.lane.slot + side) & (fronts > reach) & (backs < reach + 0.6 * ROWS_A_LANE)
                )
                if len(near):
                    found[cell][side] = self.cells[near[fronts[near].argmin()] % len(self.cells)]
        return found
