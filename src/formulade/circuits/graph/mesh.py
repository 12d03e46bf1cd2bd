"""A bare graph's cells by number, with the measures that every later step needs. Points are complex."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from formulade.circuits.graph.bare import BareCell

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]
Arrow = tuple[int, int]

_NEAREST = 14
_BATCH = 256


class Mesh:
    """`cells` have an id each. Arrows to cells that are not among them are left out."""

    def __init__(self, cells: Sequence[BareCell]) -> None:
        self.cells = cells
        self.number = {cell.id: n for n, cell in enumerate(cells)}
        self.at: Points = np.array([complex(*cell.centre) for cell in cells])
        self.pit = np.array([cell.pit for cell in cells])
        self.arrows = [
            (n, self.number[name])
            for n, cell in enumerate(cells)
            for name in dict.fromkeys(cell.next)
            if self.number.get(name, n) != n
        ]
        self.track = [n for n, cell in enumerate(cells) if not cell.pit]
        self.on_track = [(a, b) for a, b in self.arrows if not (cells[a].pit or cells[b].pit)]
        self.onward = grouped(len(cells), self.on_track)
        self.backward = grouped(len(cells), ((b, a) for a, b in self.on_track))
        self.around = [one + other for one, other in zip(self.onward, self.backward, strict=True)]
        self.nearest = _nearest(self.at)
        """For each cell, the cells whose centres are closest, itself among them."""
        self.heading = self._rough_headings()
        self.length, self.width = self._usual_cell()

    def offset(self, start: int | Numbers, end: int | Numbers) -> Points:
        """How far ahead (the real part) and to the right (the imaginary) one cell is of another."""
        return np.asarray((self.at[end] - self.at[start]) / unit(self.heading[start] + self.heading[end]))

    def _rough_headings(self) -> Points:
        """Lane changes to the left and to the right nearly cancel."""
        starts, ends = columns((a, b) for a, b in self.arrows if self.pit[a] == self.pit[b])
        ways = unit(self.at[ends] - self.at[starts])
        own = summed(len(self.at), starts, ways) + summed(len(self.at), ends, ways)
        return unit(2 * own + summed(len(own), starts, own[ends]) + summed(len(own), ends, own[starts]))

    def _usual_cell(self) -> tuple[float, float]:
        starts, ends = columns(self.on_track)
        steps = self.offset(starts, ends)
        longest, widest = np.zeros((2, len(self.at)))
        np.maximum.at(longest, starts, np.abs(steps))
        np.maximum.at(widest, starts, np.abs(steps.imag))
        apart = np.abs(self.at[self.nearest] - self.at[:, None])[:, 1:2]
        length = _usual(longest) or 1.4 * _usual(apart) or 1.0
        width = _usual(widest[np.bincount(starts, minlength=len(widest)) > 1])
        return length, width if width > length / 5 else 0.6 * length


def _usual(values: Floats) -> float:
    return float(np.median(values[values > 0])) if values.any() else 0.0


def _nearest(at: Points) -> Numbers:
    found = []
    for first in range(0, len(at), _BATCH):
        ways = at[first : first + _BATCH, None] - at
        apart = ways.real**2 + ways.imag**2
        some = np.argpartition(apart, min(_NEAREST, len(at)) - 1)[:, :_NEAREST]
        found.append(np.take_along_axis(some, np.take_along_axis(apart, some, 1).argsort(), 1))
    return np.vstack(found)


def unit(ways: Points) -> Points:
    """A way of no length points along x."""
    return np.asarray(np.exp(1j * np.angle(ways)))


def columns(pairs: Iterable[Arrow]) -> tuple[Numbers, Numbers]:
    both = np.array(list(pairs), dtype=np.intp).reshape(-1, 2)
    return both[:, 0], both[:, 1]


def summed(count: int, owners: Numbers, values: Points) -> Points:
    return np.bincount(owners, values.real, count) + 1j * np.bincount(owners, values.imag, count)


def grouped(count: int, pairs: Iterable[Arrow]) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in range(count)]
    for one, other in pairs:
        groups[one].append(other)
    return groups


def spread(steps: Sequence[Sequence[int]], start: Iterable[int], most: float = np.inf) -> dict[int, int]:
    """The cells within `most` steps of `start`, nearest first, each with its count of steps."""
    away = dict.fromkeys(start, 0)
    waiting = deque(away)
    while waiting and away[here := waiting.popleft()] < most:
        for there in steps[here]:
            if there not in away:
                away[there] = away[here] + 1
                waiting.append(there)
    return away
