"""Works out every cell's lane at once, as the numbering that agrees best with the whole lap.

A lane should go on wherever it can, the arrows from a cell and into one should fan out in the order of
their lanes, and an arrow should cross as many lanes as it seems to. Lanes given by hand are kept.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from formulade.circuits.graph.labelling import Cost, Labelling, cheapest_labels
from formulade.circuits.graph.lap import OpenedLap
from formulade.circuits.graph.mesh import Mesh, Numbers, columns, summed, unit
from formulade.engine.board import MOST_LANES

PIT_LANE = -9
"""Not next to any lane of the track."""

_LANE_ENDS = 12.0
_FORK, _MERGE = _LANE_ENDS + 4, _LANE_ENDS + 1  # a second arrow in lane must gain nothing
_LANE_SKIPPED = 7.0
_OUT_OF_ORDER = 7.0
_SIDE_BY_SIDE = 1.5  # two arrows of one cell that end in the same lane
_ASKEW = 1.0  # for an arrow that looks a whole lane out
_WIDER = 0.004  # a cell, so that of two numberings the lower wins
_ONE_MORE_LANE = 2 * _LANE_ENDS
_BARRED = 1e4
_SURE = 2.0
_WIDEST_FAN = 5  # arrows; more are a muddle, and must not take long

_LANES = np.arange(MOST_LANES)
_CHANGE = _LANES - _LANES[:, None]
_ALL_ONE = (_CHANGE == 0)[:, :, None] & (_CHANGE == 0)


class FittedLanes:
    def __init__(self, mesh: Mesh, lap: OpenedLap) -> None:
        given: dict[int, int] = {n: lane for n in mesh.track if (lane := mesh.cells[n].lane) is not None}
        found = _fit(mesh, lap, given) if len(given) < len(mesh.track) else Labelling(0, given, {})
        lowest = 0 if given else min(found.labels.values())
        self.of: Numbers = np.full(len(mesh.cells), PIT_LANE)
        self.of[list(found.labels)] = [given.get(n, lane - lowest) for n, lane in found.labels.items()]
        self.unsure = [n for n, margin in found.margins.items() if margin < _SURE and n not in given]

        in_lane = [(a, b) for a, b in mesh.arrows if self.of[a] == self.of[b]]
        nearest = dict(sorted(in_lane, key=lambda arrow: -abs(mesh.at[arrow[1]] - mesh.at[arrow[0]])))
        self.forks = [a for a, b in in_lane if nearest[a] != b and not mesh.pit[a]]
        """The cells with two next cells in their lane, as when an arrow jumps a cell."""
        self.numbers = self._without_forks(mesh, lap, given) if self.forks else self.of
        """The lanes as the board has them."""

        starts, ends = columns(nearest.items())
        self.ahead, self.behind = np.full((2, len(mesh.cells)), -1)
        """The next cell in lane and the one before, or -1."""
        self.ahead[starts], self.behind[ends] = ends, starts
        ways = unit(mesh.at[ends] - mesh.at[starts])
        along = summed(len(mesh.cells), starts, ways) + summed(len(mesh.cells), ends, ways)
        self.heading = unit(along + mesh.heading / 1000)

    def _without_forks(self, mesh: Mesh, lap: OpenedLap, given: dict[int, int]) -> Numbers:
        """The board format allows one next cell in lane, so as few cells as can be take another number."""
        widening = _LANE_ENDS * (self.of.max() < _LANES)
        costs = [
            *_usual(mesh, given),
            *(((n,), np.minimum(np.abs(_LANES - self.of[n]), 1.5) + widening) for n in mesh.track),
            *((fan, _BARRED * _ALL_ONE) for fan in _fans(mesh.onward)),
        ]
        found, numbers = cheapest_labels(lap.order, costs, MOST_LANES).labels, self.of.copy()
        numbers[list(found)] = [given.get(n, lane) for n, lane in found.items()]
        return numbers


def _fit(mesh: Mesh, lap: OpenedLap, given: dict[int, int]) -> Labelling:
    costs = [*_usual(mesh, given), *_costs(mesh)]
    found = cheapest_labels(lap.order, costs, MOST_LANES)
    cells = np.trim_zeros(np.bincount(list(found.labels.values())))
    # A few stray arrows can make it cheaper to move every lane over for a stretch, which adds a lane.
    if len(cells) > 2 and min(cells[0], cells[-1]) < 0.85 * cells.max() and not given:
        narrower = cheapest_labels(lap.order, costs, len(cells) - 1)
        if narrower.cost < found.cost + _ONE_MORE_LANE:
            return narrower
    return found


def _fans(steps: list[list[int]]) -> list[tuple[int, ...]]:
    return [(n, *pair) for n, others in enumerate(steps) for pair in combinations(others[:_WIDEST_FAN], 2)]


def _usual(mesh: Mesh, given: dict[int, int]) -> Iterator[Cost]:
    usual = _WIDER * np.maximum(_LANES - 1, 0)
    for n in mesh.track:
        yield (n,), np.where(given[n] == _LANES, 0.0, 10 * _BARRED) if n in given else usual


def _costs(mesh: Mesh) -> Iterator[Cost]:
    sideways = mesh.offset(*columns(mesh.on_track)).imag / mesh.width
    askew = _ASKEW * np.minimum((sideways[:, None, None] - _CHANGE) ** 2, 2)
    tables = askew - _LANE_ENDS * (_CHANGE == 0) + _LANE_SKIPPED * (np.abs(_CHANGE) > 1)
    yield from zip(mesh.on_track, tables, strict=True)

    for steps, forwards, one_lane in (mesh.onward, 1, _FORK), (mesh.backward, -1, _MERGE):
        fans = _fans(steps)
        hub, one, other = mesh.at[np.array(fans, np.intp).reshape(-1, 3).T]
        to_the_right = np.clip(forwards * np.angle(unit(other - hub) / unit(one - hub)) / 0.35, -1, 1)
        disorder = np.maximum(-to_the_right[:, None, None] * np.sign(_CHANGE), 0)
        pairs = _OUT_OF_ORDER * disorder + _SIDE_BY_SIDE * (_CHANGE == 0)
        yield from zip(fans, pairs[:, None] + one_lane * _ALL_ONE, strict=True)
