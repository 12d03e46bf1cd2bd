"""Cutting the three lanes into cells: brickwork on the straights, uneven lanes in the corners."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from formulade.circuits.centre_line import CentreLine
from formulade.circuits.measures import LANE_WIDTH
from formulade.circuits.zones import Zone

# In straight cells. A little inside 0.6-2.5, so that rounding the outlines can't break those.
_SHORTEST, _LONGEST = 0.64, 2.4


@dataclass(frozen=True)
class LaneCell:
    """A track cell, between two distances along the centre line."""

    id: str
    lane: int
    back: float
    front: float
    zone: Zone | None


Lanes = Sequence[Sequence[LaneCell]]


def lane_offset(lane: int) -> float:
    """How far to the right of the centre line the middle of a lane is."""
    return (lane - 1) * LANE_WIDTH


def cut_lanes(centre: CentreLine, zones: Sequence[Zone]) -> Lanes:
    """Each lane's cells, from the start line round."""
    return [_cut_lane(centre, zones, lane) for lane in range(3)]


def _cut_lane(centre: CentreLine, zones: Sequence[Zone], lane: int) -> list[LaneCell]:
    lag = 0.5 if lane == 1 else 0.0
    spans: list[tuple[float, float, Zone | None]] = []
    reached = 0
    for zone in zones:
        spans += [(row - lag, row + 1 - lag, None) for row in range(reached, zone.start)]
        cuts = _even_cuts(centre, lane, zone.start - lag, zone.end - lag, zone.cells_in(lane))
        spans += [(back, front, zone) for back, front in pairwise(cuts)]
        reached = zone.end
    spans += [(row - lag, row + 1 - lag, None) for row in range(reached, centre.lap)]
    return [LaneCell(f"{'LMR'[lane]}{number}", lane, *span) for number, span in enumerate(spans, 1)]


def _even_cuts(centre: CentreLine, lane: int, start: float, end: float, count: int) -> list[float]:
    """Cut a lane into cells that are equally long as driven, though not along the centre line."""
    distances = np.linspace(start, end, 200)
    driven = centre.driven(distances, lane_offset(lane))
    if (np.diff(driven) <= 0).any():
        driven = distances  # in a draft, a bend may be so tight that this lane runs backwards
    length = driven[-1] - driven[0]
    count = max(min(count, math.floor(length / _SHORTEST)), math.ceil(length / _LONGEST))
    cuts = np.interp(np.linspace(driven[0], driven[-1], count + 1), driven, distances)
    return [round(float(cut), 2) for cut in cuts]
