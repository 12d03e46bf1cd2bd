"""The laps that a file holds, each clean, running the right way, and beginning at its start line."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from formulade.circuits.importing.formats import Kind, read_ways
from formulade.circuits.importing.lap import middle_of_road, one_lap, runs_beside_itself
from formulade.circuits.importing.lines import Line, distinct, length, signed_area, size, xy
from formulade.circuits.importing.network import Route, routes
from formulade.circuits.importing.table import Order
from formulade.circuits.importing.ways import Way
from formulade.errors import BadFileError

_MOST_WAYS = 5000  # the longest
_BESIDE = 0.05  # of the lap's size: a pit lane or a start marker is no further from it


class Lap(NamedTuple):
    loop: Line
    name: str
    gap: float
    """The share of it that is not in the file, and was closed with a straight. 0 if it is slight."""
    direction_known: bool
    """False if its ways point both ways, and none is one-way."""

    @property
    def length(self) -> float:
        return length(self.loop, closed=True)

    @property
    def clockwise(self) -> bool:
        return signed_area(self.loop) > 0


class Outline(NamedTuple):
    """Everything has y downwards."""

    laps: list[Lap]
    """The likeliest first."""
    lines: list[Line]
    in_metres: bool
    leaves_most_out: bool
    """Its only lap is the lesser part of its roads, so the real one may be in pieces."""


def read_outline(data: bytes, order: Order | None = None) -> Outline:
    """`order` is for a table with no header. Without it, one that could be either raises `OrderError`."""
    everything, kind = read_ways(data, order)
    everything = [replace(way, line=distinct(way.line)) for way in everything]
    markers = [way for way in everything if len(way.line) == 1 and way.is_mapped]
    lines = sorted((way for way in everything if len(way.line) > 1), key=lambda way: -length(way.line))
    if not lines:
        raise BadFileError("The file holds no loop: there is no line in it.")
    kept = set(([way for way in lines if way.is_raceway] or lines)[:_MOST_WAYS])
    ways = [_as_driven(way) for way in everything if way in kept]
    laps, refusals = [], []
    for route in routes(ways):
        try:
            laps.append(_lap(route, ways, markers, kind))
        except BadFileError as refusal:
            refusals.append(refusal)
    if not laps:
        raise refusals[0] if refusals else BadFileError("The file holds no loop: its lines do not join up.")
    roads = sum(length(way.line) for way in ways if way.is_mapped and way.worth > 0.5)
    leaves_most_out = len(laps) == 1 and roads > 2 * laps[0].length
    return Outline(laps, [way.line for way in lines[:_MOST_WAYS]], kind is Kind.MAP, leaves_most_out)


def _as_driven(way: Way) -> Way:
    return replace(way, line=way.line[::-1] if way.is_backwards else middle_of_road(way.line))


def _lap(route: Route, ways: list[Way], markers: list[Way], kind: Kind) -> Lap:
    lines = [stretch.line for stretch in route.stretches]
    trace = np.concatenate(lines)
    used = {stretch.way for stretch in route.stretches}
    first = next(way for way in ways if way in used)
    beside = _beside(trace, [way for way in ways if way not in used]) if first.is_mapped else {}
    votes = [(1 if one.along else -1) * one.way.say * length(one.line) for one in route.stretches]
    votes += [way.say * ahead for way, ahead in beside.items()]
    loop, gap = one_lap(trace[:: 1 if sum(votes) >= 0 else -1], drawn=kind is Kind.DRAWING or first.is_mapped)
    if runs_beside_itself(loop, 0.03 if route.doubles_back else 0.003):
        raise BadFileError("The outline holds no loop: its line comes back beside itself.")
    starts = _starts(markers, [way for way in beside if way.is_pit_lane])
    for start in starts + [first.line[0]] * (len(lines) > 1):
        if (away := np.abs(loop - start)).min() < _BESIDE * size(loop):
            loop = np.roll(loop, -int(away.argmin()))
            break
    return Lap(loop, _name(route), gap if gap > 0.02 else 0, abs(sum(votes)) > 0.6 * sum(map(abs, votes)))


def _beside(trace: Line, others: list[Way]) -> dict[Way, float]:
    """The ways that leave the lap and join it again, as a pit lane does, and how far ahead they join it."""
    ring = shapely.LineString(xy(trace))
    found = {}
    for way in others:
        ends = shapely.points(xy(way.line[[0, -1]]))
        if shapely.distance(ring, ends).max() < _BESIDE * size(trace):
            leaves, joins = shapely.line_locate_point(ring, ends)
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
