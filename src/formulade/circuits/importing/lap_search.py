"""Searches a file's ways for laps, as one would a map of roads, and ranks them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formulade.circuits.centre_line import Floats
from formulade.circuits.importing.lines import Line, length, size
from formulade.circuits.importing.ways import SIDE_ROAD, Way

MOST_ROUTES = 12
_MOST_STRETCHES = 5000  # the longest
_BEAM, _MOST_STEPS = 150, 250_000
_WIDEST_JUMP = 0.03  # of the network's size
_WIDEST_ON_A_MAP, _LONGEST_GRAND_PRIX = 150, 7300  # metres
_DOUBLES_BACK = math.radians(135)
# A lap's score is multiplied by these. A turn costs only where there is a straighter way on, and turning off
# only where the same road goes on.
_RIGHT_ANGLE, _TURNING_OFF, _WRONG_WAY, _UNMAPPED, _UNCLOSED = 0.75, 0.9, 0.7, 0.8, 0.65
_HOPELESS = 0.02


class Stretch(NamedTuple):
    """A way from one junction to the next, driven in one direction."""

    line: Line
    way: Way
    along: bool


class Route(NamedTuple):
    """Stretches in driving order. The last may end far from the first."""

    stretches: list[Stretch]
    doubles_back: bool


class _Path(NamedTuple):
    steps: tuple[int, ...]
    """Of stretches. Those numbered 2n and 2n + 1 are the two directions of one."""
    passed: int = 0
    """A bit for each stretch and each junction."""
    length: float = 1e-30
    worth: float = 0
    jumped: float = 0
    ease: float = 1

    def score(self) -> float:
        """The longest lap wins, unless it owes its length to ways that are worth little."""
        return self.ease * self.worth**2 / self.length * math.exp(-2 * self.jumped / self.length)


def routes(ways: list[Way], *, on_a_map: bool) -> list[Route]:
    """The likeliest first. A map is in metres, and its ways meet exactly."""
    network = _Network(_stretches(ways), on_a_map)
    return [network.route(path) for path in network.varied(network.laps())]


def _stretches(ways: list[Way]) -> list[Stretch]:
    """Each way is cut where another ends on it. A line that is drawn twice counts once."""
    ends: dict[complex, set[Way]] = defaultdict(set)
    for way in ways:
        ends[way.line[0]].add(way)
        ends[way.line[-1]].add(way)
    found: dict[bytes, Stretch] = {}
    for way in sorted(ways, key=lambda way: (-way.worth, -len(way.line))):
        inner = enumerate(way.line[1:-1].tolist(), 1)
        cuts = [place for place, point in inner if point in ends and ends[point] != {way}]
        for first, last in pairwise([0, *cuts, len(way.line) - 1]):
            line = way.line[first : last + 1]
            found.setdefault(min(line.tobytes(), line[::-1].tobytes()), Stretch(line, way, True))
    kept = nlargest(_MOST_STRETCHES, found.values(), key=lambda one: one.way.worth * length(one.line))
    return [stretch for one in kept for stretch in (one, Stretch(one.line[::-1], one.way, False))]


class _Network:
    def __init__(self, stretches: list[Stretch], on_a_map: bool) -> None:
        self.stretches, self.on_a_map = stretches, on_a_map
        self.starts = np.array([stretch.line[0] for stretch in stretches])
        self.leaving = np.array([stretch.line[1] for stretch in stretches]) - self.starts
        self.lengths = [length(stretch.line) for stretch in stretches]
        self.wrong_way = [stretch.way.is_one_way and not stretch.along for stretch in stretches]
        self.worths = [
            metres * stretch.way.worth * (0.45 if wrong else 1)
            for stretch, metres, wrong in zip(stretches, self.lengths, self.wrong_way, strict=True)
        ]
        junctions = np.unique(self.starts, return_inverse=True)[1].tolist()
        numbers = range(len(stretches))
        self.bits = [1 << one // 2 | 1 << len(stretches) // 2 + junctions[one ^ 1] for one in numbers]
        exits = [np.flatnonzero(self.starts == self.starts[one ^ 1]) for one in numbers]
        exits = [others[others != one ^ 1][:8] for one, others in enumerate(exits)]
        self.dead_ends = {one for one in numbers if all(self._turns(one, exits[one]) > _DOUBLES_BACK)}
        self.entries = np.array(sorted(one ^ 1 for one in self.dead_ends), dtype=int)
        extent = size(np.concatenate([stretch.line for stretch in stretches[::2]]))
        self.reach = _WIDEST_ON_A_MAP if on_a_map else _WIDEST_JUMP * extent
        self.onward = [list(self._onward(one, exits[one])) for one in numbers]

    def _turns(self, one: int | list[int], others: ArrayLike) -> Floats:
        arriving = -self.leaving[np.bitwise_xor(one, 1)]
        return np.asarray(np.abs(np.angle(self.leaving[np.asarray(others, dtype=int)] / arriving)))

    def _gap(self, one: int, other: int) -> float:
        return float(abs(self.starts[other] - self.starts[one ^ 1]))

    def _onward(self, one: int, exits: NDArray[np.intp]) -> Iterator[tuple[int, float, float]]:
        """Each stretch that can follow, the jump to it, and the ease of taking it."""
        if one in self.dead_ends:
            gaps = np.abs(self.starts[self.entries] - self.starts[one ^ 1])
            near = np.flatnonzero((gaps > 0) & (gaps < self.reach))
            exits = np.append(exits, self.entries[near[gaps[near].argsort()[:2]]])
        turns = (self._turns(one, exits) / (math.pi / 2)) ** 3
        roads = {
            other: self.stretches[other].way.name or self.stretches[other].way for other in [one, *exits]
        }
        goes_on = any(roads[other] == roads[one] for other in exits)
        for other, turn in zip(exits.tolist(), turns.tolist(), strict=True):
            gap = self._gap(one, other)
            ease = _RIGHT_ANGLE ** (turn - float(turns.min()))
            ease *= _WRONG_WAY ** (self.wrong_way[other] and not self.wrong_way[one])
            ease *= _TURNING_OFF ** (goes_on and roads[other] != roads[one])
            yield other, gap, ease * _UNMAPPED ** (self.on_a_map and gap > 20)

    def _longer(self, path: _Path, step: int, jump: float = 0, ease: float = 1) -> _Path:
        return _Path(
            (*path.steps, step),
            path.passed | self.bits[step],
            path.length + self.lengths[step],
            path.worth + self.worths[step],
            path.jumped + jump,
            path.ease * ease,
        )

    def _paths(self, firsts: list[int], barred: int = 0) -> Iterator[_Path]:
        """A venue may have millions of paths, so only the best of each number of stretches go on.

        Length hardly counts yet: the real lap is the one that is cut into the most stretches.
        """
        paths = [self._longer(_Path((), barred), first) for first in firsts]
        while paths:
            yield from paths
            paths = [
                self._longer(path, step, jump, ease)
                for path in nlargest(_BEAM, paths, key=lambda path: path.score() / path.length**0.9)
                for step, jump, ease in self.onward[path.steps[-1]]
                if not path.passed & self.bits[step] and path.ease * ease > _HOPELESS
            ]

    def laps(self) -> Iterator[_Path]:
        """Those from one dead end to another, then those through each stretch in turn."""
        for path in islice(self._paths(self.entries.tolist()), _MOST_STEPS):
            if (last := path.steps[-1]) in self.dead_ends:
                gap = self._gap(last, path.steps[0])
                yield path._replace(jumped=path.jumped + gap, ease=path.ease * _UNCLOSED)
        barred = steps = 0
        for first in range(0, len(self.stretches), 2):
            for path in islice(self._paths([first, first + 1], barred), _MOST_STEPS - steps):
                steps += 1
                for step, jump, ease in self.onward[path.steps[-1]]:
                    if step == path.steps[0]:
                        yield path._replace(jumped=path.jumped + jump, ease=path.ease * ease)
            if steps == _MOST_STEPS:
                return
            barred |= 1 << first // 2

    def _likelihood(self, path: _Path) -> float:
        """A venue's longest lap may be two circuits run together, or an old road course."""
        too_long = max(path.length / _LONGEST_GRAND_PRIX, 1) if self.on_a_map else 1
        return float(path.score() / too_long**1.6)

    def varied(self, laps: Iterator[_Path]) -> list[_Path]:
        """The best, and others that differ from it and from each other, so that small layouts get a place."""
        paths = nlargest(4000, laps, key=self._likelihood)
        paths = [path for path in paths if path.length > 0.08 * paths[0].length]
        uses = np.zeros((len(paths), len(self.stretches) // 2), dtype=np.float32)
        for row, path in zip(uses, paths, strict=True):
            row[np.array(path.steps) // 2] = 1
        scores = np.array([self._likelihood(path) for path in paths])
        lengths = np.array([path.length for path in paths])
        # A detour by a side road, against the arrows or over a gap makes no second version of a lap.
        least = np.array([0.6 if self._is_doubtful(path) else 0.005 for path in paths])
        chosen: list[int] = []
        new, unlike = np.ones((2, len(paths)))
        while len(chosen) < MOST_ROUTES and (new > least).any():
            chosen.append(best := int(np.argmax(scores * (new > least) * unlike**0.6)))
            shared = uses @ (uses[best] * self.lengths[::2]).astype(np.float32)
            new = np.minimum(new, np.abs(1 - shared / lengths))
            unlike = np.minimum(unlike, np.abs(1 - shared / np.maximum(lengths, lengths[best])))
        return [paths[index] for index in chosen]

    def _is_doubtful(self, path: _Path) -> bool:
        ways = [self.stretches[step].way for step in path.steps]
        odd = any(self.wrong_way[step] for step in path.steps) or any(
            w.worth == SIDE_ROAD or w.is_street for w in ways
        )
        return odd or path.jumped > 0 or self.route(path).doubles_back

    def route(self, path: _Path) -> Route:
        turns = self._turns(list(path.steps), np.roll(path.steps, -1))
        doubles_back = len(path.steps) > 1 and bool(turns.max() > _DOUBLES_BACK)
        return Route([self.stretches[step] for step in path.steps], doubles_back)
