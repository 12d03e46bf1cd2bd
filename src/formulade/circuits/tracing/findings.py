"""What was found, as a bare graph with its doubts and forks, in the picture's pixels."""

from collections.abc import Iterator

import numpy as np

from formulade.circuits.graph.bare import BareCell, BareCorner, BareGraph, Point
from formulade.circuits.tracing.arrays import Array, runs
from formulade.circuits.tracing.corners import PAINTED, likely_stops
from formulade.circuits.tracing.lanes import FINE, Patch
from formulade.circuits.tracing.result import Doubt, DoubtKind, Fork, Prong
from formulade.circuits.tracing.route import Branch
from formulade.circuits.tracing.scan import LANE, Scan
from formulade.circuits.tracing.track import Track

_FAINT = 0.33
_BLIND_STEPS = 10
_TEXTS: dict[DoubtKind, str] = {
    "stops": "Check this corner’s stops against its flag.",
    "cell": "The lines between these cells are hard to see.",
    "arrows": "The arrows here are hard to read.",
    "corner": "It is not clear where this corner starts or ends.",
    "gap": "The track was lost here.",
    "pits": "Check where the pit lane leaves the track and where it comes back.",
    "boxes": "Check which cells of the pit lane are boxes.",
    "grid": "The grid’s marks are hard to see.",
}


class Findings:
    """Cells are numbered from the line, and then along the pit lane."""

    def __init__(self, scan: Scan, track: Track, pits: list[Patch], corners: list[list[Patch]]) -> None:
        self.scan, self.track, self.pits, self.corners = scan, track, pits, corners
        self.numbers = {
            cell: n for n, cell in enumerate([*sorted(track.cells, key=track.past_line), *pits], 1)
        }

    def ids(self, cells: list[Patch]) -> list[str]:
        return [str(self.numbers[cell]) for cell in cells]

    def points(self, points: Array | list[complex]) -> list[Point]:
        return [(round(z.real, 2), round(z.imag, 2)) for z in self.scan.to_picture(np.array(points)).tolist()]

    def graph(self, name: str, grid: list[Patch], boxes: list[Patch]) -> BareGraph:
        cells = [
            BareCell(
                id=str(number),
                centre=self.points([cell.centre])[0],
                outline=self.points(cell.outline),
                next=self.ids(cell.next),
                corner=str(cell.corner) if cell.corner else None,
                pit=cell.pit,
                first=cell.first,
            )
            for cell, number in self.numbers.items()
        ]
        corners = {str(n): BareCorner(stops=likely_stops(corner)) for n, corner in enumerate(self.corners, 1)}
        return BareGraph(name=name, cells=cells, corners=corners, grid=self.ids(grid), boxes=self.ids(boxes))

    def doubts(self, **places: list[Patch]) -> list[Doubt]:
        """In the order of the lap. `places` are those that the earlier steps were unsure of, by kind."""
        found = sorted(self._doubts(places), key=lambda doubt: min(self.numbers[cell] for cell in doubt[1]))
        return [
            Doubt(
                kind=kind,
                at=self.points([cells[len(cells) // 2].centre])[0],
                cells=self.ids(cells),
                corner=str(cells[0].corner) if kind in ("stops", "corner") else None,
                text=_TEXTS[kind],
            )
            for kind, cells in found
        ]

    def _doubts(self, places: dict[str, list[Patch]]) -> Iterator[tuple[DoubtKind, list[Patch]]]:
        cells = self.track.cells
        bordered = any(cell.back.painted > PAINTED for corner in self.corners for cell in corner)
        for corner in self.corners:
            yield "stops", corner
            ends = [
                cell
                for cell in corner
                if cell.next and not cell.next[0].corner and cell.front.painted < PAINTED
            ]
            ends += [
                cell.next[0]
                for cell in cells
                if cell.next and not cell.corner and cell.next[0] in corner and cell.front.painted < PAINTED
            ]
            if ends and bordered:
                yield "corner", ends
        odd = [
            cell
            for cell in [*cells, *self.pits[1:-1]]
            if (cell.front.plain < _FAINT and not any(near.first for near in [cell, *cell.next]))
            or not 0.55 < cell.length / self.track.length < (2.4 if cell.corner else 1.6)
            or not any(near.lane is cell.lane for near in cell.next)
        ]
        yield from (("cell", group) for group in self._groups(odd))
        yield from (("arrows", group) for group in self._groups(places["arrows"]))
        for first, last in runs(self.track.poses["fit"] < -0.2):
            rows = self.track.first_row + FINE * first, self.track.first_row + FINE * last
            if last - first > _BLIND_STEPS and (
                unseen := [cell for cell in cells if rows[0] < cell.middle < rows[1]]
            ):
                yield "gap", unseen
        if not self.track.closed:
            yield from (("gap", end) for end in (cells[:3], cells[-3:]))
        yield from (("pits", [end]) for end in self.pits[:1] + self.pits[-1:] or [next(iter(self.numbers))])
        if places["boxes"]:
            yield "boxes", places["boxes"]
        if places["grid"]:
            yield "grid", places["grid"]

    def _groups(self, cells: list[Patch]) -> list[list[Patch]]:
        """Cells near enough to be looked at together."""
        groups: list[list[Patch]] = []
        for cell in sorted(cells, key=self.numbers.__getitem__):
            if not groups or abs(cell.centre - groups[-1][0].centre) > 8 * LANE:
                groups.append([])
            groups[-1].append(cell)
        return groups

    def fork(self, branch: Branch) -> Fork:
        lines = self.track.poses["at"][branch.leaves : branch.rejoins + 1], branch.poses["at"]
        apart = np.abs(lines[0][:, None] - lines[1])
        ways = [
            Prong(line=self.points(line), via=self.points([line[far.argmax()]])[0], taken=line is lines[0])
            for line, far in zip(lines, (apart.min(axis=1), apart.min(axis=0)), strict=True)
        ]
        return Fork(at=ways[0].line[0], ways=ways)
