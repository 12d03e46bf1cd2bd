"""The pit lane: a single file of cells beside the line, followed both ways until it meets the track."""

from itertools import pairwise

import cv2
import numpy as np

from formulade.circuits.tracing.arrays import Array, at, pairs, read, smooth, tidy_ring
from formulade.circuits.tracing.follow import STEP, backwards, follow, poses_at
from formulade.circuits.tracing.lanes import FINE, Cut, Patch, Strand, cut_lane, find_lanes
from formulade.circuits.tracing.scan import LANE, Scan
from formulade.circuits.tracing.track import Track

BOXES = 10
_FEWEST_CELLS = 7
_SEED_STEPS = 25
_LONGEST_TAIL = 7
_BEYOND_DOUBT = 7


def find_pit_lane(scan: Scan, track: Track) -> list[Patch]:
    """Its cells in order, or none."""
    off = _distance_off(scan, track)
    lanes: list[tuple[float, list[Patch]]] = []
    for seed in _seeds(scan, track, off):
        lanes.append(_lane_from(scan, track, off, seed))
        if lanes[-1][0] > _BEYOND_DOUBT:
            break
    worth, cells = max(lanes, key=lambda lane: lane[0], default=(0.0, []))
    if worth < -0.5:
        return []
    for cell in cells:
        cell.pit = True
    return cells


def _distance_off(scan: Scan, track: Track) -> Array:
    """How far each pixel is from the track, in lanes."""
    free = np.ones(scan.tone.shape, np.uint8)
    for cell in track.cells:
        cv2.fillPoly(free, [np.rint(pairs(cell.outline)).astype(np.int32)], 0)
    return cv2.distanceTransform(free, cv2.DIST_L2, 3) / LANE


def _fit(scan: Scan, poses: Array, off: Array) -> Array:
    """Tarmac between two lines is not enough, as any service road has that: lines must cross it too."""
    heading = poses["heading"][:, None]
    right = 1j * heading * poses["width"][:, None]
    middle = poses["at"][:, None]
    road = scan.road(middle + right * np.array([-0.3, 0, 0.3]), poses)
    road = (road.mean(axis=1) + road.max(axis=1)) / 2
    lines = scan.line(middle + right * np.array([-0.5, 0.5]), heading)
    verges = 1 - scan.road(middle + right * np.array([-0.7, 0.7]), poses)
    edges = np.maximum(lines, 0.65 * verges)
    edged = (edges.mean(axis=1) + edges.min(axis=1)) / 2
    ahead = middle + heading * np.linspace(-0.375, 0.375, 4) * STEP
    crossed = np.minimum(*(scan.line(ahead + side * right, 1j * heading) for side in (-0.2, 0.2))).max(axis=1)
    away = off.take(scan.pixels(poses["at"]))
    fit = 0.35 * road + edged * (0.15 + 0.35 * road) + 0.6 * crossed * road * edged - 0.5
    # The mouths are bare wedges, which are part of the lane all the same.
    fit = np.where((road > 0.9) & (away < 1.3), np.maximum(fit, 0.04), fit)
    fit -= 2 * poses["bend"] ** 2 + 0.1 * np.maximum(away - 3, 0)
    return np.asarray(np.where(away > 0.4, fit, np.where(away > 0.1, np.minimum(fit, -0.3), -1.7)))


def _seeds(scan: Scan, track: Track, off: Array) -> list[Array]:
    """The likeliest strips that run beside the track near the line, with lines across them."""
    steps = int(track.line / FINE) + np.arange(-75, 45)
    main = track.poses.take(steps, mode="wrap" if track.closed else "clip")
    gaps = np.arange(0.4, 4.5, 0.08)
    found = []
    for side in -1, 1:
        aside = side * (main["lanes"] / 2 + gaps[:, None]) * main["width"]
        points = main["at"] + 1j * smooth(main["heading"], 2) * aside
        # The pit lane may have a shade of its own.
        like, pixels = np.tile(main, (len(gaps), 1)), scan.pixels(points)
        like["tone"] += np.clip(cv2.blur(scan.tone.take(pixels), (15, 1)) - main["tone"], -0.15, 0.25)
        change = cv2.blur(pairs(scan.tint.take(pixels)), (15, 1)) @ np.array([1, 1j]) - main["tint"]
        like["tint"] += change / np.maximum(np.abs(change) / 0.04, 1)
        tries = []
        for share in 0.8, 0.9, 1.0, 1.15:
            poses = poses_at(points, main["heading"], share * main["width"], 1, like)
            fits = _fit(scan, poses, off).reshape(points.shape)
            tries.append(
                (cv2.blur(np.maximum(fits, 0.4 * fits), (_SEED_STEPS, 1)), poses.reshape(points.shape))
            )
        scores = np.array([score for score, _ in tries])
        for _ in range(3):
            width, gap, step = map(int, np.unravel_index(scores.argmax(), scores.shape))
            found.append((scores[width, gap, step], tries[width][1][gap, step : step + 1].copy()))
            scores[:, max(gap - 6, 0) : gap + 7, max(step - 30, 0) : step + 30] = -1
    return [pose for score, pose in sorted(found, key=lambda seed: -seed[0])[:4] if score > -0.1]


def _lane_from(scan: Scan, track: Track, off: Array, seed: Array) -> tuple[float, list[Patch]]:
    def judge(scan: Scan, poses: Array) -> Array:
        # It mostly keeps its distance from the track, which helps where cars are painted in the boxes.
        drift = np.abs(off.take(scan.pixels(poses["at"])) - off.take(scan.pixels(seed["at"])))
        return np.asarray(_fit(scan, poses, off) + 0.06 - 0.3 * np.minimum(drift, 0.4))

    def joined(poses: Array, step: int) -> Array:
        """Only where the wall ends: the tarmac runs on from here to the track."""
        across = poses["at"][:, None] + 1j * poses["heading"][:, None] * LANE * np.linspace(-0.5, 0.5, 9)
        away = off.take(scan.pixels(across))
        walled = (scan.road(across, poses) < 0.5) & (away <= away[:, 4:5])
        return np.asarray((away[:, 4] > 0.1) & (away[:, 4] < 0.4) & ~walled.any(axis=1))

    before, after = (
        follow(scan, pose, joined, 40, 36, judge, 160, False) for pose in (backwards(seed), seed)
    )
    poses = np.concatenate([backwards(before.poses)[:-1], after.poses])
    line = track.poses["at"].take(int(track.line / FINE), mode="wrap")
    if len(poses) < 12 or np.abs(poses["at"] - line).min() > 6 * track.length:
        return -np.inf, []
    [(lane, there)] = find_lanes(scan, poses)
    cells = _with_ends(lane, cut_lane(scan, lane, there, track.length), track.length)
    if len(cells) < _FEWEST_CELLS:
        return -np.inf, []
    worth = (
        sum(np.clip(cell.back.plain, 0.22, 0.7) - 0.25 for cell in cells[1:])
        + 0.05 * judge(scan, poses).clip(-0.2).sum()
    )
    return worth + before.arrived + after.arrived - 1, cells


def _with_ends(lane: Strand, cells: list[Patch], length: float) -> list[Patch]:
    """The cells at the two ends are wedges of any length, with no line across their tips."""
    if not cells:
        return []
    cuts = [cells[0].back, *(cell.front for cell in cells)]
    start, end = Cut(0, 1, 0), Cut(len(lane.along) - 1, 1, 0)
    # A long tail with no lines across it is a run-off area that the drive strayed into.
    seen = [index for index, cut in enumerate(cuts[:-1]) if min(cut.plain, cuts[index + 1].plain) > 0.25]
    if len(seen) >= _FEWEST_CELLS and seen[0] > _LONGEST_TAIL:
        start = cuts[seen[0] - 1]
    if len(seen) >= _FEWEST_CELLS and len(cuts) - seen[-1] - 2 > _LONGEST_TAIL:
        end = cuts[seen[-1] + 2]
    first, last = at(lane.along, [start.row, end.row])
    along = at(lane.along, [cut.row for cut in cuts])
    inner = [
        cut
        for cut, room in zip(cuts, np.minimum(along - first, last - along), strict=True)
        if room > (0.45 if cut.plain > 0.45 else 2) * length
    ]
    return [Patch(lane, back, front) for back, front in zip([start, *inner], [*inner, end], strict=True)]


def join_pit_lane(track: Track, pits: list[Patch]) -> None:
    """Link the pit cells, and each end to the track's cell beside it."""
    for cell, following in pairwise(pits):
        cell.next = [following]
    centres = np.array([cell.centre for cell in track.cells])
    for cell in pits:
        near = np.flatnonzero(np.abs(centres - cell.centre) < cell.length + track.length)
        cell.outline = tidy_ring(cell.outline, [track.cells[index].outline for index in near])
    for end, onwards in (pits[0], -1), (pits[-1], 1):
        root, tip = end.points(np.array([0.0, 1.0])[::onwards], np.array([0.5]))[:, 0]
        nearest = track.cells[np.abs(centres - tip).argmin()]
        beyond = ((centres - root) / nearest.heading).real * onwards
        beside = [
            (far, index)
            for index, far in enumerate(beyond)
            if track.cells[index].lane is nearest.lane
            and far > 0.7 * track.length
            and abs(centres[index] - tip) < 2.5 * track.length
        ]
        for rank, (far, index) in enumerate(sorted(beside)[:2] or [(0, track.cells.index(nearest))]):
            if rank == 0 or far < end.length + 0.9 * track.length:
                source, target = (end, track.cells[index])[::onwards]
                source.next.append(target)


def find_boxes(scan: Scan, pits: list[Patch]) -> list[Patch]:
    """The row of cells with the most garage beside it: ground unlike that beside the lane's ends."""
    inner = pits[1:-1]
    if len(inner) <= BOXES:
        return inner
    scores = np.zeros(len(inner))
    for across in (-1.6, -0.7), (1.7, 2.6), (0.15, 0.85):
        colours = np.array(
            [
                read(scan.colour, cell.points(np.linspace(0.1, 0.9, 6), np.linspace(*across, 5))).mean(
                    axis=(0, 1)
                )
                for cell in inner
            ]
        )
        scores += np.minimum(np.abs(colours[:, None] - colours[[0, -1]]).max(axis=2).min(axis=1), 60)
    first = int(np.convolve(scores, np.ones(BOXES), "valid").argmax())
    return inner[first : first + BOXES]
