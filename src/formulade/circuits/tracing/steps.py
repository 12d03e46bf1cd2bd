"""The steps of tracing, in order."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from formulade.circuits.board_file import MAX_CELLS
from formulade.circuits.graph.bare import Point
from formulade.circuits.tracing.arrays import Array
from formulade.circuits.tracing.arrows import link_cells
from formulade.circuits.tracing.corners import mark_corners
from formulade.circuits.tracing.findings import Findings
from formulade.circuits.tracing.follow import FollowedRoad
from formulade.circuits.tracing.lanes import Patch
from formulade.circuits.tracing.pits import find_boxes, find_pit_lane, join_pit_lane
from formulade.circuits.tracing.result import Tracing
from formulade.circuits.tracing.route import (
    Branch,
    branch_through,
    drive_lap,
    find_branches,
    narrowed,
    passes,
    take,
)
from formulade.circuits.tracing.sample import sample_cells
from formulade.circuits.tracing.scan import LANE, Scan
from formulade.circuits.tracing.start import find_grid, place_line
from formulade.circuits.tracing.track import Track
from formulade.errors import BadFileError

_FEWEST_STEPS = 30
_MOST_SAMPLES = 3
_MOST_PIXELS = 12_000_000


def trace_picture(
    data: bytes,
    start: Point,
    towards: Point,
    via: Sequence[Point],
    name: str,
    progress: Callable[[float], None],
) -> Tracing:
    # A server's workers have a core each.
    cv2.setNumThreads(1)
    picture = _decoded(data, [start, towards, *via])
    if abs(complex(*towards) - complex(*start)) < 5:
        raise BadFileError("The two taps are at the same place. Make the second a few cells past the line.")
    scan, drive = _best_drive(picture, complex(*start), complex(*towards), progress)
    tap, *points = scan.from_picture(np.array([complex(*point) for point in (start, *via)]))
    progress(0.6)
    drive, branches = _routed(scan, drive, points)
    progress(0.75)
    track, pits = _cells(scan, drive, tap)
    progress(0.9)
    corners = mark_corners(scan, track)
    unread = link_cells(scan, track)
    grid, marked = find_grid(scan, track)
    if pits:
        join_pit_lane(track, pits)
    if len(track.cells) + len(pits) > MAX_CELLS:
        raise BadFileError("The board has more than the limit of {limit} cells.", limit=MAX_CELLS)
    boxes = find_boxes(scan, pits)
    findings = Findings(scan, track, pits, corners)
    doubts = findings.doubts(arrows=unread, boxes=boxes, grid=[] if marked else grid)
    progress(1)
    return Tracing(
        graph=findings.graph(name, grid, boxes), doubts=doubts, forks=list(map(findings.fork, branches))
    )


def _cells(scan: Scan, drive: FollowedRoad, tap: complex) -> tuple[Track, list[Patch]]:
    """A pit lane whose wall does not show is driven as one more lane, so failing any other, that is tried."""
    tries = []
    for poses in drive.poses, narrowed(drive.poses, at_line=True):
        track = Track(scan, FollowedRoad(poses, drive.arrived))
        place_line(scan, track, tap)
        tries.append((track, find_pit_lane(scan, track)))
        if tries[-1][1]:
            return tries[-1]
        if poses["lanes"].max() == np.median(poses["lanes"]):
            break
    return tries[0]


def _decoded(data: bytes, taps: list[Point]) -> Array:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if picture is None:
        raise BadFileError("The picture is cut short or damaged.")
    height, width = picture.shape[:2]
    for x, y in taps:
        if not (0 <= x < width and 0 <= y < height):
            raise BadFileError(
                "The point {x:g},{y:g} is outside the picture, which is {width} × {height} pixels.",
                x=x,
                y=y,
                width=width,
                height=height,
            )
    return picture


def _best_drive(
    picture: Array, start: complex, towards: complex, progress: Callable[[float], None]
) -> tuple[Scan, FollowedRoad]:
    """What looked like cells may be a grandstand or a row of garages. Only real ones lead round a lap."""
    reached = 0.0

    def rising(share: float) -> None:
        nonlocal reached
        reached = max(reached, share)
        progress(0.15 + 0.45 * reached)

    best, most = None, 0.0
    for number, sample in enumerate(sample_cells(picture, start, towards)[:_MOST_SAMPLES]):
        if picture.shape[0] * picture.shape[1] * (LANE / sample.width) ** 2 > _MOST_PIXELS:
            if number:
                continue
            raise BadFileError("The cells are too small a part of this picture. Crop it to the board.")
        rising(0)
        scan = Scan(picture, sample)
        drive = drive_lap(scan, rising)
        if drive.arrived and np.median(drive.poses["fit"]) > 0.2:
            return scan, drive
        if len(drive.poses) >= _FEWEST_STEPS and drive.poses["fit"].sum() > most:
            best, most = (scan, drive), drive.poses["fit"].sum()
    if best is None:
        raise BadFileError(
            "No cells can be made out there. Tap a cell at the line and one a few cells on,"
            " or try a larger or sharper picture."
        )
    return best


def _routed(scan: Scan, drive: FollowedRoad, via: list[complex]) -> tuple[FollowedRoad, list[Branch]]:
    """The lap through these points, and the ways that it leaves untaken."""
    if not drive.arrived:
        return drive, []
    lap, readings = drive.poses, [scan, scan.in_chalk()]
    for point in via:
        if passes(lap, point):
            continue
        branch = branch_through(readings, lap, point)
        if branch is None:
            where = complex(scan.to_picture(np.array(point)))
            raise BadFileError(
                "No road through {x},{y} leaves the lap and comes back to it.",
                x=round(where.real),
                y=round(where.imag),
            )
        lap = take(scan, lap, branch)
    return FollowedRoad(lap, True), find_branches(readings, lap)
