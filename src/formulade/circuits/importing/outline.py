"""The laps that a file holds, each clean, running the right way, and beginning at its start line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from formulade.circuits.importing import ColumnOrder
from formulade.circuits.importing.delimited import OrderError
from formulade.circuits.importing.formats import Medium, read_ways
from formulade.circuits.importing.lap_search import MOST_ROUTES, Route, routes
from formulade.circuits.importing.lines import Line, distinct, length, signed_area, size, xy
from formulade.circuits.importing.traces import middle_of_road, one_lap, runs_beside_itself
from formulade.circuits.importing.ways import SIDE_ROAD, Way
from formulade.errors import BadFileError, FormuladeError

_MOST_WAYS = 5000  # the longest
_MOST_STREETS = 300  # beside raceways: any more are a town, not the rest of a street circuit
_BESIDE = 0.05  # of the lap's size: a pit lane or a start marker is no further from it


class FoundLap(NamedTuple):
    loop: Line
    name: str
    doubts: list[FormuladeError]
    """Why it may not be the lap that was wanted."""

    @property
    def length(self) -> float:
        return length(self.loop, closed=True)

    @property
    def clockwise(self) -> bool:
        return signed_area(self.loop) > 0


class Outline(NamedTuple):
    """Everything has y downwards."""

    laps: list[FoundLap]
    """The likeliest first."""
    lines: list[Line]
    in_metres: bool

    @property
    def may_hold_more(self) -> bool:
        return len(self.laps) == MOST_ROUTES


def read_outline(data: bytes, order: ColumnOrder | None = None) -> Outline:
    """`order` is for a table with no header. Without it, one that could be either raises `OrderError`."""
    everything, kind = read_ways(data, order)
    everything = [replace(way, line=distinct(way.line)) for way in everything]
    markers = [way for way in everything if len(way.line) == 1 and way.is_mapped]
    lines = sorted((way for way in everything if len(way.line) > 1), key=lambda way: -length(way.line))
    if not lines:
        raise BadFileError("The file holds no loop: there is no line in it.")
    raceways, streets = [way for way in lines if way.is_raceway], [way for way in lines if way.is_street]
    kept = set((raceways + streets * (len(streets) <= _MOST_STREETS) if raceways else lines)[:_MOST_WAYS])
    ways = [_as_driven(way) for way in everything if way in kept]
    found = routes(ways, on_a_map=kind is Medium.MAP and any(way.is_mapped for way in ways))
    laps, refusals, used = [], [], set[Way]()
    for route in found:
        try:
            laps.append(_lap(route, ways, markers, kind))
            used |= {stretch.way for stretch in route.stretches}
        except BadFileError as refusal:
            refusals.append(refusal)
    if not laps:
        raise refusals[0] if refusals else BadFileError("The file holds no loop: its lines do not join up.")
    unused = sum(length(way.line) for way in set(ways) - used if way.is_mapped and way.worth > 0.5)
    # Where there are other laps, the user is told of those, and looks.
    allowed = laps[0].length * (0.25 if len(laps) == 1 else 1)
    if len(laps) < MOST_ROUTES and unused > allowed:
        laps[0].doubts.append(
            FormuladeError("Long roads join into no lap, so the circuit may be incomplete.")
        )
    return Outline(laps, [way.line for way in lines[:_MOST_WAYS]], kind is Medium.MAP)


def readings_of(data: bytes) -> list[Outline]:
    """One, or for a table whose columns could be either way round, latitude first and longitude first."""
    try:
        return [read_outline(data)]
    except OrderError:
        return [read_outline(data, "lat,lon"), read_outline(data, "lon,lat")]


def _as_driven(way: Way) -> Way:
    return replace(way, line=way.line[::-1] if way.is_backwards else middle_of_road(way.line))


def _lap(route: Route, ways: list[Way], markers: list[Way], kind: Medium) -> FoundLap:
    lines = [stretch.line for stretch in route.stretches]
    trace = np.concatenate(lines)
    used = {stretch.way for stretch in route.stretches}
    first = next(way for way in ways if way in used)
    beside = _beside(trace, [way for way in ways if way not in used]) if first.is_mapped else {}
    votes = [(1 if one.along else -1) * one.way.say * length(one.line) for one in route.stretches]
    votes += [way.say * ahead for way, ahead in beside.items()]
    loop, gap = one_lap(
        trace[:: 1 if sum(votes) >= 0 else -1], drawn=kind is Medium.DRAWING or first.is_mapped
    )
    if runs_beside_itself(loop, 0.03 if route.doubles_back else 0.003):
        raise BadFileError("The outline holds no loop: its line comes back beside itself.")
    starts = _starts(markers, [way for way in beside if way.is_pit_lane])
    for start in starts + [first.line[0]] * (len(lines) > 1):
        if (away := np.abs(loop - start)).min() < _BESIDE * size(loop):
            loop = np.roll(loop, -int(away.argmin()))
            break
    doubts = list(_doubts(route, gap, length(loop, closed=True)))
    if abs(sum(votes)) < 0.6 * sum(map(abs, votes)):
        doubts.append(FormuladeError("The file's lines point both ways, so the direction is a guess."))
    elif first.is_mapped and all(way.say < 10 for way in [*used, *beside]):
        doubts.append(FormuladeError("No road is marked as one-way, so the direction is a guess."))
    return FoundLap(loop, _name(route), doubts)


def _doubts(route: Route, gap: float, whole: float) -> Iterator[FormuladeError]:
    """`gap` is the share of the lap between its last point and its first."""
    stretches = route.stretches
    gap += sum(abs(after.line[0] - one.line[-1]) for one, after in pairwise(stretches)) / whole
    if gap > (0.006 if stretches[0].way.is_mapped else 0.02):
        yield FormuladeError("The file lacks {n}% of the lap. Straights fill the gaps.", n=round(100 * gap))
    if any(one.way.worth == SIDE_ROAD for one in stretches):
        yield FormuladeError("The lap uses a pit lane, a kart track or another side road.")
    if any(one.way.is_street for one in stretches):
        yield FormuladeError("The lap uses streets that are not marked as part of a circuit.")
    if len({one.along for one in stretches if one.way.is_one_way}) > 1:
        yield FormuladeError("Part of the lap runs against the map's one-way arrows.")
    if route.doubles_back:
        yield FormuladeError("The lap turns back sharply where two lines meet.")


def _beside(trace: Line, others: list[Way]) -> dict[Way, float]:
    """The ways that leave the lap and join it again, as a pit lane does, and how far ahead they join it."""
    ring = shapely.LineString(xy(trace))
    found = {}
    for way in others:
        ends = shapely.points(xy(way.line[[0, -1]]))
        if shapely.distance(ring, ends).max() < _BESIDE * size(trace):
            leaves, joins = np.asarray(shapely.line_locate_point(ring, ends))
            ahead = (joins - leaves + ring.length / 2) % ring.length - ring.length / 2
            if abs(ahead) < 1.5 * length(way.line):
                found[way] = float(ahead)
    return found


def _starts(markers: list[Way], pit_lanes: list[Way]) -> list[complex]:
    """Where a map puts the start line, the surest first. A circuit's relation has no other node."""
    said = [(marker, marker.tags.get("raceway") or marker.tags.get("role", "")) for marker in markers]
    starts = [one.line[0] for one, word in said if "start" in word or "finish" in word or len(said) == 1]
    for way in sorted(pit_lanes, key=lambda way: (way.is_for_others, -length(way.line))):
        middle = shapely.LineString(xy(way.line)).interpolate(0.5, normalized=True)
        starts.append(complex(middle.x, middle.y))
    return starts


def _name(route: Route) -> str:
    """What most of the lap is called. A map often names each way for its corner, which is no use."""
    lengths: Counter[str] = Counter()
    for line, way, _ in route.stretches:
        lengths[way.tags.get("circuit") or way.name] += round(1e6 * length(line))
    name, most = lengths.most_common(1)[0]
    return name if 2 * most > lengths.total() else ""
