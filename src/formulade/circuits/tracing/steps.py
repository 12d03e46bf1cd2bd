"""The steps of tracing, in order."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from formulade.circuits.board_file import MAX_CELLS
from formulade.circuits.graph.bare import Point
from formulade.circuits.tracing.arrays import Array
from formulade.circuits.tracing.arrows import link_cells
from formulade.circuits.tracing.corners import mark_corners
from formulade.circuits.tracing.draft import Draft
from formulade.circuits.tracing.follow import Drive
from formulade.circuits.tracing.pits import find_boxes, find_pit_lane, join_pit_lane
from formulade.circuits.tracing.result import Tracing
from formulade.circuits.tracing.route import Branch, branch_through, drive_lap, find_branches, passes, take
from formulade.circuits.tracing.sample import no_cells, sample_cells
from formulade.circuits.tracing.sheet import Sheet
from formulade.circuits.tracing.start import find_grid, place_line
from formulade.circuits.tracing.track import Track
from formulade.errors import BadFileError

_FEWEST_STEPS = 30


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
    sheet = Sheet(picture, sample_cells(picture, complex(*start), complex(*towards)))
    tap, *points = sheet.from_picture(np.array([complex(*point) for point in (start, *via)]))
    progress(0.15)
    drive = drive_lap(sheet, lambda share: progress(0.15 + 0.45 * share))
    if len(drive.poses) < _FEWEST_STEPS:
        raise no_cells()
    progress(0.6)
    drive, branches = _routed(sheet, drive, points)
    progress(0.75)
    track = Track(sheet, drive)
    place_line(sheet, track, tap)
    corners = mark_corners(sheet, track)
    unread = link_cells(sheet, track)
    grid, marked = find_grid(sheet, track)
    progress(0.85)
    if pits := find_pit_lane(sheet, track):
        join_pit_lane(track, pits)
    if len(track.cells) + len(pits) > MAX_CELLS:
        raise BadFileError("The board has more than the limit of {limit} cells.", limit=MAX_CELLS)
    boxes = find_boxes(sheet, pits)
    draft = Draft(sheet, track, pits, corners)
    doubts = draft.doubts(arrows=unread, boxes=boxes, grid=[] if marked else grid)
    progress(1)
    return Tracing(graph=draft.graph(name, grid, boxes), doubts=doubts, forks=list(map(draft.fork, branches)))


def _decoded(data: bytes, taps: list[Point]) -> Array:
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if picture is None:
        raise BadFileError("The picture is cut short or damaged.")
    height, width = picture.shape[:2]
    for x, y in taps:
        if not (0 <= x < width and 0 <= y < height):
            raise BadFileError(
                "The point {point} is outside the picture, which is {width} × {height} pixels.",
                point=f"{x:g},{y:g}",
                width=width,
                height=height,
            )
    return picture


def _routed(sheet: Sheet, drive: Drive, via: list[complex]) -> tuple[Drive, list[Branch]]:
    """The lap through these points, and the ways that it leaves untaken."""
    if not drive.arrived:
        return drive, []
    lap, readings = drive.poses, [sheet, sheet.in_chalk()]
    for point in via:
        if passes(lap, point):
            continue
        branch = branch_through(readings, lap, point)
        if branch is None:
            where = sheet.to_picture(np.array(point))
            raise BadFileError(
                "No road through {point} leaves the lap and comes back to it.",
                point=f"{where.real:.0f},{where.imag:.0f}",
            )
        lap = take(sheet, lap, branch)
    return Drive(lap, True), find_branches(readings, lap)
