"""The centre line: a closed polygon whose points are rounded off into circular bends."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from formulade.circuits.measures import CELL_LENGTH
from formulade.errors import BadFileError

Floats = NDArray[np.float64]

_SAMPLES_A_BEND = 33


@dataclass(frozen=True)
class CentreLine:
    """A loop `lap` cells long. A *distance* is in cells from the start line, and wraps round."""

    lap: int
    scale: float  # board units to one of the layout's
    radii: Floats  # of the bend at each point, in board units
    _line: float  # how far the start line is from the first sample
    _apexes: Floats
    _distances: Floats
    _positions: NDArray[np.complex128]
    _headings: Floats

    def distance(self, place: float) -> float:
        """How far round the lap a fractional point index is."""
        return (_between(self._apexes, place) - self._line) % self.lap

    def place(self, distance: ArrayLike) -> Floats:
        """The fractional point index at a distance."""
        first, count = self._apexes[0], len(self.radii)
        along = (np.asarray(distance, dtype=float) + self._line - first) % self.lap + first
        return np.asarray(np.interp(along, self._apexes, np.arange(count + 1)) % count)

    def heading(self, distance: ArrayLike) -> Floats:
        """Radians clockwise from +x. It never jumps, so a difference is the angle turned."""
        laps, rest = np.divmod(np.asarray(distance, dtype=float) + self._line, self.lap)
        turned = self._headings[-1] - self._headings[0]
        return np.asarray(np.interp(rest, self._distances, self._headings) + laps * turned)

    def position(self, distance: ArrayLike, offset: ArrayLike = 0.0) -> Floats:
        """The `[x, y]` that is `offset` board units to the driver's right."""
        rest = (np.asarray(distance, dtype=float) + self._line) % self.lap
        right = 1j * np.exp(1j * self.heading(distance))
        point = np.interp(rest, self._distances, self._positions) + right * np.asarray(offset)
        return np.stack([point.real, point.imag], axis=-1)

    def driven(self, distance: ArrayLike, offset: float) -> Floats:
        """An odometer, in cells, for a car that keeps `offset` to the right."""
        return np.asarray(np.subtract(distance, self.heading(distance) * offset / CELL_LENGTH))


def untraceable(points: Sequence[Sequence[float]]) -> dict[int, BadFileError]:
    """The points that no bend can be fitted to, and why."""
    vertices = np.array([complex(point[0], point[1]) for point in points])
    leaving = np.roll(vertices, -1) - vertices
    if repeated := np.flatnonzero(np.abs(leaving) < 1e-6).tolist():
        return {
            point: BadFileError("Point {point} is in the same place as the next one.", point=point)
            for point in repeated
        }
    doubling_back = np.abs(np.angle(leaving / np.roll(leaving, 1))) > np.pi - 1e-6
    return {point: too_tight(point) for point in np.flatnonzero(doubling_back).tolist()}


def too_tight(point: int) -> BadFileError:
    return BadFileError("The bend at point {point} is too tight for three lanes.", point=point)


def trace(points: Sequence[Sequence[float]], lap: int, line: float) -> CentreLine:
    """Round off a layout's points and scale the loop to `lap` cells, starting at the place `line`."""
    vertices = np.array([complex(point[0], point[1]) for point in points])
    leaving = np.roll(vertices, -1) - vertices
    if faults := untraceable(points):
        raise next(iter(faults.values()))
    arriving = np.roll(leaving, 1)
    turns = np.angle(leaving / arriving)
    # A point on a dead straight is a bend too slight to see, which spares it a case of its own.
    turns = np.where(np.abs(turns) < 1e-6, 1e-6, turns)
    slopes = np.tan(np.abs(turns) / 2)
    wanted = np.array([point[2] if len(point) > 2 else np.inf for point in points]) * slopes
    reaches = _reaches(wanted, slopes, np.abs(leaving))
    radii = reaches / slopes

    share = np.linspace(0, 1, _SAMPLES_A_BEND)
    direction = arriving / np.abs(arriving)
    entries = vertices - direction * reaches
    spokes = -1j * np.sign(turns) * direction * radii
    positions = (entries[:, None] + spokes[:, None] * (np.exp(1j * np.outer(turns, share)) - 1)).ravel()
    entry_headings = np.angle(arriving[0]) + np.cumsum(turns) - turns
    headings = (entry_headings[:, None] + np.outer(turns, share)).ravel()

    positions = np.append(positions, positions[0])
    headings = np.append(headings, headings[-1])
    lengths = np.append(0, np.cumsum(np.abs(np.diff(positions))))
    scale = float(lap * CELL_LENGTH / lengths[-1])
    distances = lengths * scale / CELL_LENGTH
    apexes = distances[_SAMPLES_A_BEND // 2 :: _SAMPLES_A_BEND]
    apexes = np.append(apexes, apexes[0] + lap)
    start = _between(apexes, line)
    return CentreLine(lap, scale, radii * scale, start, apexes, distances, positions * scale, headings)


def _reaches(wanted: Floats, slopes: Floats, sides: Floats) -> Floats:
    """How far along its two sides each bend reaches: as far as it wants, where there is room.

    Two bends that compete for a side get equal radii, unless one of them wants less.
    """
    fair = sides * slopes / (slopes + np.roll(slopes, -1))
    ahead = np.maximum(fair, sides - np.roll(wanted, -1))
    behind = np.roll(np.maximum(sides - fair, sides - wanted), 1)
    return np.asarray(np.minimum(wanted, np.minimum(ahead, behind)))


def _between(apexes: Floats, place: float) -> float:
    return float(np.interp(place, np.arange(len(apexes)), apexes))
