"""Turning a layout into a board."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from formulade.circuits import arrows, pit_lane
from formulade.circuits.cells import Lanes, cut_lanes
from formulade.circuits.centre_line import CentreLine, trace
from formulade.circuits.layout import Layout
from formulade.circuits.measures import GRID_SLOTS, HALF_TRACK
from formulade.circuits.shapes import cell_outlines, cell_poses, polygon
from formulade.circuits.zones import Zone, place_zones
from formulade.errors import BadFileError

_TIGHTEST_BEND = HALF_TRACK + 9
_OVERLAP = 20  # in square units, of a cell's 540: more than rounding can cause
_SMALLEST_PIT_CELL = 300  # the inside of a tight bend squeezes them below this


def build_board(layout: Layout) -> dict[str, Any]:
    """The board document, the same every time. Raises `BadFileError` if the layout can't be built."""
    centre = trace(layout.points, layout.lap, layout.line)
    _check_bends(centre)
    zones = place_zones(layout.corners, centre)
    _check_main_straight(zones, layout.lap)
    lanes = cut_lanes(centre, zones)
    cells = _track_cells(centre, lanes)

    pit_side = 0 if layout.pit_side == "left" else 2
    beside = lanes[pit_side]
    cells[beside[pit_lane.LEAVES - 1].id]["next"].append(pit_lane.FIRST_CELL)
    pits = pit_lane.pit_cells(centre, pit_side, rejoins=beside[pit_lane.REJOINS - 1].id)
    _check_clearance(centre, pits)

    pole = zones[0].inside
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


def _track_cells(centre: CentreLine, lanes: Lanes) -> dict[str, dict[str, Any]]:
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
        }
        for cell in sorted((cell for lane in lanes for cell in lane), key=lambda cell: cell.front)
    }


def _check_bends(centre: CentreLine) -> None:
    tightest = int(np.argmin(centre.radii))
    if centre.radii[tightest] < _TIGHTEST_BEND:
        raise BadFileError("The bend at point {point} is too tight for three lanes.", point=tightest)


def _check_main_straight(zones: Sequence[Zone], lap: int) -> None:
    before, after = 1 - pit_lane.LEAVES, pit_lane.REJOINS
    for zone in zones:
        if zone.start < after or zone.end > lap - before:
            raise BadFileError(
                "{corner} is too near the start line: the grid and the pits need {before} straight cells"
                " before it and {after} after it.",
                corner=zone.name,
                before=before,
                after=after,
            )


def _check_clearance(centre: CentreLine, pits: Sequence[dict[str, Any]]) -> None:
    """With no bend too tight, the track overlaps itself only where one of its edges meets an edge."""
    distances = np.arange(0, centre.lap, 0.25)
    left, right = (shapely.LinearRing(centre.position(distances, side * HALF_TRACK)) for side in (-1, 1))
    if not shapely.MultiLineString([left, right]).is_simple:
        raise BadFileError("The track crosses itself, or runs too close to itself.")
    track = shapely.Polygon(left).symmetric_difference(shapely.Polygon(right))
    outlines = shapely.make_valid([shapely.Polygon(cell["outline"]) for cell in pits])
    squeezed = shapely.area(outlines).min() < _SMALLEST_PIT_CELL
    if squeezed or shapely.area(shapely.intersection(outlines, track)).max() > _OVERLAP:
        raise BadFileError("There is no room for the pit lane on that side of the track.")
