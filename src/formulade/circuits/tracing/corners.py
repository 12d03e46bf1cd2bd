"""Which cells form corners: those with arrows in them, between lines of another colour."""

from collections import defaultdict

import numpy as np

from formulade.circuits.tracing.arrays import best_path, read
from formulade.circuits.tracing.lanes import ROWS_A_LANE, Patch
from formulade.circuits.tracing.scan import Scan
from formulade.circuits.tracing.track import Track

PAINTED = 0.45


def inked(scan: Scan, cell: Patch) -> float:
    """How much of a cell's length has ink somewhere near its middle."""
    ink = read(scan.ink, cell.points(np.linspace(0.25, 0.75, 10), np.linspace(0.28, 0.72, 7)))
    return float(np.minimum(ink.max(axis=1), 1).mean())


def mark_corners(scan: Scan, track: Track) -> list[list[Patch]]:
    """Set each cell's `corner`, and return the corners in the order of the lap."""
    # The borders' colour may be faded, so it is set against the strongest on this board.
    cuts = {cut for cell in track.cells for cut in (cell.back, cell.front)}
    strongest = np.clip(np.percentile([cut.painted for cut in cuts], 96), 0.15, 0.8)
    for cut in cuts:
        cut.painted *= 0.8 / strongest
    ink = np.array([inked(scan, cell) for cell in track.cells])
    bare, full = np.percentile(ink, [25, 90])
    likely = np.clip(3 * ((ink - bare) / max(full - bare, 0.25) - 0.5), -1, 1)
    middles = np.array([cell.middle for cell in track.cells])
    beside = np.abs(middles[:, None] - middles) < 1.2 * ROWS_A_LANE
    likely = 0.6 * likely + 0.6 * (beside @ likely) / beside.sum(axis=1)
    lanes = defaultdict(list)
    for index, cell in enumerate(track.cells):
        lanes[cell.lane].append(index)
    inside = []
    for indices in lanes.values():
        cells = [track.cells[index] for index in indices]
        # The states are straight, corner, and each of them just entered, which a painted line makes likely.
        gains = np.outer(likely[indices], [-0.5, 0.5, -0.5, 0.5])
        gains[:, 2:] += np.array([[-1.3 + 2.4 * min(cell.back.painted / 0.7, 1)] for cell in cells])
        gains[0, 2:] = -np.inf
        never = np.inf
        moves = np.array(
            [[0, never, 0, never], [never, 0, never, 0], [never, 0, never, 0], [0, never, 0, never]]
        )
        inside += [cell for cell, state in zip(cells, best_path(gains, moves), strict=True) if state % 2]
    corners = [part for group in _groups(track, inside) for part in _parted(group) if _is_corner(part)]
    for number, corner in enumerate(corners, 1):
        for cell in corner:
            cell.corner = number
    return corners


def _groups(track: Track, cells: list[Patch]) -> list[list[Patch]]:
    """Cells that overlap along the lap, counted from the line."""
    groups: list[list[Patch]] = []
    reach = -np.inf
    for cell in sorted(cells, key=track.past_line):
        half = (cell.front.row - cell.back.row) / 2
        if track.past_line(cell) - half > reach + 2:
            groups.append([])
        groups[-1].append(cell)
        reach = max(reach, track.past_line(cell) + half)
    return groups


def _parted(group: list[Patch]) -> list[list[Patch]]:
    """Two corners may meet with no straight between them, at a painted line across every lane."""
    lanes: dict[int, list[Patch]] = defaultdict(list)
    for cell in group:
        lanes[cell.lane.slot].append(cell)
    joins = [[i for i in range(1, len(lane)) if lane[i].back.painted > PAINTED] for lane in lanes.values()]
    if (
        not all(joins)
        or np.ptp([lane[i[0]].back.row for lane, i in zip(lanes.values(), joins, strict=True)])
        > 4 * ROWS_A_LANE
    ):
        return [group]
    before = {cell for lane, join in zip(lanes.values(), joins, strict=True) for cell in lane[: join[0]]}
    return [
        [cell for cell in group if cell in before],
        *_parted([cell for cell in group if cell not in before]),
    ]


def _is_corner(cells: list[Patch]) -> bool:
    """The grid's numbers and the line's chequers are ink too, but they neither bend nor have a border."""
    bordered = sum(cell.back.painted > PAINTED or cell.front.painted > PAINTED for cell in cells) >= 3
    ways = np.array([cell.heading for cell in cells])
    return (
        len({cell.lane for cell in cells}) > 1
        and len(cells) > 3
        and (bordered or np.ptp(np.angle(ways / ways[0])) > 0.5)
    )


def likely_stops(corner: list[Patch]) -> int:
    """A guess from its length, since the flags are too small and too varied to read."""
    length = len(corner) / len({cell.lane for cell in corner})
    return 1 if length < 6.2 else 2 if length < 11.5 else 3
