"""Turning a layout into a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from formulade.circuits import arrows, pit_lane
from formulade.circuits.bridges import LapPart, find_bridges
from formulade.circuits.cells import Lanes, cut_lanes
from formulade.circuits.centre_line import CentreLine, too_tight, trace, untraceable
from formulade.circuits.drawing.placing import shapes
from formulade.circuits.layout import Layout
from formulade.circuits.measures import CELL_LENGTH, GRID_SLOTS, HALF_TRACK
from formulade.circuits.shapes import cell_outlines, cell_poses, polygon
from formulade.circuits.soundness import checks
from formulade.circuits.soundness.flaw import Flaw, spot
from formulade.circuits.zones import Zone, place_zones, trimmed
from formulade.errors import BadFileError

_TIGHTEST_BEND = HALF_TRACK + 9
_OVERLAP = 20  # in square units, of a cell's 540: more than rounding can cause
_SMALLEST_PIT_CELL = 300  # the inside of a tight bend squeezes them below this
_SAMPLES_A_CELL = 4


@dataclass(frozen=True)
class Draft:
    """A layout built as far as it can be. Only with no `problems` is the board fit to race on."""

    board: dict[str, Any] | None
    problems: list[Flaw]
    scale: float  # board coordinates are the layout's times this
    centre: list[list[float]]  # the centre line from the start line round, in board coordinates
    places: list[float]  # the layout's place at each of those points


def build_board(layout: Layout) -> dict[str, Any]:
    """The board document, the same every time. Raises `BadFileError` if the layout can't be built."""
    built = draft(layout)
    if built.problems or built.board is None:
        raise built.problems[0].reason
    return built.board


def draft(layout: Layout) -> Draft:
    """Build whatever the shape, and say what is wrong and where."""
    if faults := untraceable(layout.points):
        return _bare_points(layout, faults)
    centre = trace(layout.points, layout.lap, layout.line)
    zones = place_zones(layout.corners, centre)
    bridges, meetings = find_bridges(centre, zones, layout.over)
    board = _board(layout, centre, trimmed(zones, layout.lap), bridges)
    problems = [*_tight_bends(centre), *_crowded_corners(centre, zones), *meetings, *_pit_room(board)]
    distances = np.arange(0, layout.lap, 1 / _SAMPLES_A_CELL)
    return Draft(
        board,
        # The board's own checks would tell of the same faults again, in terms of cells.
        problems or checks.problems(board),
        centre.scale,
        centre.position(distances).round(1).tolist(),
        (centre.place(distances).round(4) % len(layout.points)).tolist(),
    )


def _bare_points(layout: Layout, faults: dict[int, BadFileError]) -> Draft:
    points = np.array([point[:2] for point in layout.points])
    length = float(np.hypot(*(points - np.roll(points, 1, axis=0)).T).sum())
    scale = layout.lap * CELL_LENGTH / length if length > 1e-6 else 1.0
    problems = [Flaw(reason, spot(points[point] * scale)) for point, reason in faults.items()]
    return Draft(None, problems, scale, (points * scale).tolist(), np.arange(float(len(points))).tolist())


def _board(
    layout: Layout, centre: CentreLine, zones: Sequence[Zone], bridges: Sequence[LapPart]
) -> dict[str, Any]:
    lanes = cut_lanes(centre, zones)
    cells = _track_cells(centre, lanes, bridges)

    pit_side = 0 if layout.pit_side == "left" else 2
    beside = lanes[pit_side]
    cells[beside[pit_lane.LEAVES - 1].id]["next"].append(pit_lane.FIRST_CELL)
    pits = pit_lane.pit_cells(centre, pit_side, rejoins=beside[pit_lane.REJOINS - 1].id)

    pole = zones[0].inside if zones else 0
    return {
        "format": 1,
        "name": layout.name,
        "weather": layout.weather.model_dump(),
        "corners": [{"name": zone.name, "stops": zone.stops, "inside": zone.inside} for zone in zones],
        "grid": [lanes[2 - pole if slot % 2 else pole][-1 - slot].id for slot in range(GRID_SLOTS)],
        "boxes": list(pit_lane.BOXES),
        "scenery": {
            "theme": layout.scenery.theme,
            "water": polygon(np.array(layout.scenery.water) * centre.scale),
        },
        "cells": [*cells.values(), *pits],
    }


def _track_cells(centre: CentreLine, lanes: Lanes, bridges: Sequence[LapPart]) -> dict[str, dict[str, Any]]:
    steps = arrows.steps(lanes)
    touches = arrows.touches(lanes, steps)
    outlines = cell_outlines(centre, lanes)
    poses = {name: pose for lane in lanes for name, pose in cell_poses(centre, lane).items()}
    return {
        cell.id: {
            "id": cell.id,
            "lane": cell.lane,
            "progress": int(cell.front) if cell.front.is_integer() else cell.front,
            **({"corner": cell.zone.name} if cell.zone else {}),
            "next": steps[cell.id],
            "touches": touches[cell.id],
            "outline": outlines[cell.id],
            "pose": poses[cell.id],
            **({"level": 1} if any(bridge.meets(cell.back, cell.front) for bridge in bridges) else {}),
        }
        for cell in sorted((cell for lane in lanes for cell in lane), key=lambda cell: cell.front)
    }


def _tight_bends(centre: CentreLine) -> Iterator[Flaw]:
    for point in np.argsort(centre.radii, kind="stable").tolist():
        if centre.radii[point] < _TIGHTEST_BEND:
            yield Flaw(too_tight(point), spot(centre.position(centre.distance(point))))


def _crowded_corners(centre: CentreLine, zones: Sequence[Zone]) -> Iterator[Flaw]:
    for first, second in pairwise(zones):
        if second.start <= first.end:
            reason = BadFileError(
                "{first} and {second} need a straight cell between them.",
                first=first.name,
                second=second.name,
            )
            yield Flaw(reason, spot(centre.position((first.end + second.start) / 2)))
    before, after = 1 - pit_lane.LEAVES, pit_lane.REJOINS
    for zone in zones:
        if zone.start < after or zone.end > centre.lap - before:
            reason = BadFileError(
                "{corner} is too near the start line: the grid and the pits need {before} straight cells"
                " before it and {after} after it.",
                corner=zone.name,
                before=before,
                after=after,
            )
            yield Flaw(reason, spot(centre.position((zone.start + zone.end) / 2)))


def _pit_room(board: dict[str, Any]) -> Iterator[Flaw]:
    pits = [cell for cell in board["cells"] if cell["lane"] == "pit"]
    track = [cell for cell in board["cells"] if cell["lane"] != "pit"]
    outlines = shapes([cell["outline"] for cell in pits])
    left, top, right, bottom = shapely.total_bounds(outlines)
    reach = 3 * CELL_LENGTH
    near = shapes(
        [
            cell["outline"]
            for cell in track
            if left - reach < cell["pose"][0] < right + reach
            and top - reach < cell["pose"][1] < bottom + reach
        ]
    )
    pit, cell = shapely.STRtree(near).query(outlines, "intersects")
    covered = np.bincount(pit, shapely.area(shapely.intersection(outlines[pit], near[cell])), len(pits))
    cramped = np.flatnonzero((covered > _OVERLAP) | (shapely.area(outlines) < _SMALLEST_PIT_CELL))
    if cramped.size:
        reason = BadFileError("There is no room for the pit lane on that side of the track.")
        yield Flaw(reason, pits[cramped[cramped.size // 2]]["pose"][:2])
