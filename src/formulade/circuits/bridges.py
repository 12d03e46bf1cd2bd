"""Where the track meets itself: a clean crossing gets a bridge, and anything else is a problem."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from formulade.circuits import pit_lane
from formulade.circuits.centre_line import CentreLine, Floats
from formulade.circuits.measures import HALF_TRACK
from formulade.circuits.soundness.flaw import Flaw, spot
from formulade.circuits.zones import Zone
from formulade.errors import BadFileError

SHALLOWEST = 30  # degrees

_STEP = 0.25
_LONGEST_REACH = 5.0  # cells from a crossing to the end of its bridge
_CLEAR = 2 * HALF_TRACK + 6  # between two centre lines, where a bridge may end
_ONE_PLACE = 8  # meetings within this many cells along both stretches are one problem
_MOST_CROSSINGS = 60  # more than the longest lap has room for
_MOST_MEETINGS = 600  # of edges: four at each crossing, and the rest are problems


@dataclass(frozen=True)
class LapPart:
    """A part of the lap, between two distances. It may run over the start line."""

    start: float
    end: float
    lap: int

    def meets(self, start: float, end: float) -> bool:
        return (start - self.start) % self.lap < self.end - self.start or (
            self.start - start
        ) % self.lap < end - start


@dataclass(frozen=True)
class Crossing:
    """Two stretches that cross, each as far as it takes to be clear of the other."""

    stretches: tuple[LapPart, LapPart]
    at: list[float]


def find_bridges(
    centre: CentreLine, zones: Sequence[Zone], over: Sequence[float]
) -> tuple[list[LapPart], list[Flaw]]:
    """The stretches that are raised. `over` holds places on those that the layout wants on top."""
    distances = np.arange(0, centre.lap + _STEP / 2, _STEP)
    edges = [centre.position(distances % centre.lap, side * HALF_TRACK) for side in (-1, 1)]
    if shapely.MultiLineString(edges).is_simple:
        return [], []

    meetings = _meetings([centre.position(distances % centre.lap)], apart=1)
    if len(meetings) > _MOST_CROSSINGS:
        reason = BadFileError("These crossings are too close together.")
        return [], [Flaw(reason, spot(centre.position(meetings[0][0])))]

    crossings, problems = [], []
    for first, second in meetings:
        stretches = _stretch(centre, first, second), _stretch(centre, second, first)
        crossings.append(Crossing(stretches, spot(centre.position(first))))
        if fault := _unfit(centre, first, second, stretches):
            problems.append(Flaw(fault, crossings[-1].at))
    raised, tangled = _raise(crossings, zones, [centre.distance(place) for place in over])

    # An edge that folds over in a bend is that bend's problem.
    stray = [
        pair
        for pair in _meetings(edges, apart=1)[:_MOST_MEETINGS]
        if _gap(*pair, centre.lap) > 3 and not any(_is_at(crossing, pair) for crossing in crossings)
    ]
    for pair in _distinct(stray, _ONE_PLACE, centre.lap):
        problems.append(
            Flaw(BadFileError("The track runs too close to itself."), spot(centre.position(pair)))
        )
    return raised, problems + tangled


def _meetings(lines: Sequence[Floats], apart: float) -> list[tuple[float, float]]:
    """The pairs of distances at which these loops, sampled every `_STEP`, cut themselves or each other."""
    count = len(lines[0]) - 1
    ends = np.vstack([np.stack([line[:-1], line[1:]], axis=1) for line in lines])
    pieces = np.asarray(shapely.linestrings(ends))
    pairs = shapely.STRtree(pieces).query(pieces)
    ones, others = (pairs % count + 0.5) * _STEP
    near = (others - ones > apart) & (others - ones < count * _STEP - apart)
    cut = shapely.intersects(pieces[pairs[0, near]], pieces[pairs[1, near]])
    found = sorted(zip(ones[near][cut].tolist(), others[near][cut].tolist(), strict=True))
    return _distinct(found[: 4 * _MOST_MEETINGS], 2 * _STEP, count * _STEP)


def _distinct(pairs: Sequence[tuple[float, float]], within: float, lap: float) -> list[tuple[float, float]]:
    kept: list[tuple[float, float]] = []
    for one, other in pairs:
        if all(max(_gap(one, a, lap), _gap(other, b, lap)) > within for a, b in reversed(kept[-40:])):
            kept.append((one, other))
    return kept


def _gap(one: float, other: float, lap: float) -> float:
    return min((one - other) % lap, (other - one) % lap)


def _stretch(centre: CentreLine, distance: float, other: float) -> LapPart:
    """From a crossing, each way until the track is clear of the stretch at `other`."""
    # Round a small loop, the other stretch soon becomes this one.
    reach = min(_LONGEST_REACH, _gap(distance, other, centre.lap) / 3)
    crossed = shapely.LineString(centre.position(other + np.linspace(-reach, reach, 25)))
    steps = np.arange(_STEP, _LONGEST_REACH + 2 * _STEP, _STEP)
    points = shapely.points(centre.position(distance + np.outer((-1, 1), steps)))
    clear = np.asarray(shapely.distance(points, crossed) > _CLEAR)
    clear[:, -1] = True
    back, ahead = steps[clear.argmax(axis=1)].tolist()
    return LapPart(distance - back, distance + ahead, centre.lap)


def _unfit(
    centre: CentreLine, first: float, second: float, stretches: tuple[LapPart, LapPart]
) -> BadFileError | None:
    one, other = stretches
    if any(stretch.meets(pit_lane.LEAVES - 1, pit_lane.REJOINS) for stretch in stretches):
        return BadFileError("The track crosses itself at the grid or the pits.")
    if one.meets(other.start, other.end):
        return BadFileError("The track crosses itself in a loop too small for a bridge.")
    sine = abs(math.sin(centre.heading(first) - centre.heading(second)))
    reach = max(first - one.start, one.end - first, second - other.start, other.end - second)
    if sine < math.sin(math.radians(SHALLOWEST)) or reach > _LONGEST_REACH + _STEP / 2:
        return BadFileError("The track crosses itself at too shallow an angle for a bridge.")
    return None


def _is_at(crossing: Crossing, pair: tuple[float, float]) -> bool:
    return any(
        all(stretch.meets(at - 0.5, at + 0.5) for stretch, at in zip(crossing.stretches, way, strict=True))
        for way in (pair, pair[::-1])
    )


def _raise(
    crossings: Sequence[Crossing], zones: Sequence[Zone], over: Sequence[float]
) -> tuple[list[LapPart], list[Flaw]]:
    """Choose each upper stretch. Crossings that share cells settle each other, so they are taken in turn."""

    def claim(stretch: LapPart) -> tuple[float, bool, float]:
        """A place asked for, then a corner, whose arrows should show, then the later in the lap."""
        middle = (stretch.start + stretch.end) / 2
        asked = min((_gap(middle, distance, stretch.lap) for distance in over), default=math.inf)
        nearness = max(2 * _LONGEST_REACH - asked, 0)
        return nearness, any(stretch.meets(zone.start, zone.end) for zone in zones), middle

    def shares(stretch: LapPart, others: Sequence[LapPart]) -> bool:
        return any(stretch.meets(other.start - 1, other.end + 1) for other in others)

    upper: list[LapPart] = []
    lower: list[LapPart] = []
    problems = []
    waiting = sorted(crossings, key=lambda crossing: max(map(claim, crossing.stretches)), reverse=True)
    while waiting:
        settled = upper + lower
        crossing = next((c for c in waiting if any(shares(s, settled) for s in c.stretches)), waiting[0])
        waiting.remove(crossing)
        under, top = sorted(crossing.stretches, key=claim)
        if shares(top, lower) or shares(under, upper):
            under, top = top, under
        if shares(top, lower) or shares(under, upper):
            problems.append(Flaw(BadFileError("These crossings are too close together."), crossing.at))
        upper.append(top)
        lower.append(under)
    return upper, problems
