"""Lines as arrays of x + iy, with y downwards. A loop does not repeat its first point."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from formulade.circuits.centre_line import Floats
from formulade.errors import BadFileError

Line = NDArray[np.complex128]

MOST_POINTS = 200_000
FARTHEST = 1e12
_METRES_A_DEGREE = 111_195


def as_line(points: Sequence[Sequence[float | str]]) -> Line:
    """Heights, and anything else after the first two numbers, are dropped."""
    check_count(len(points))
    try:
        line = np.array([complex(float(point[0]), float(point[1])) for point in points], dtype=complex)
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        raise BadFileError("Each point of the outline must be a pair of numbers.") from error
    return np.asarray(line[np.abs(line) < FARTHEST])


def check_count(points: int) -> None:
    if points > MOST_POINTS:
        raise BadFileError("The outline has more than the limit of {limit} points.", limit=MOST_POINTS)


def could_be_degrees(line: Line) -> bool:
    return bool(np.median(np.abs(line.real)) <= 360 and np.median(np.abs(line.imag)) <= 90)


def from_degrees(lines: list[Line]) -> list[Line]:
    """Longitude + i latitude as metres, north up."""
    points = np.concatenate([*lines, np.zeros(0)])
    if not len(points):
        return lines
    # Receivers write 0, 0 while they have no fix.
    if np.median(np.abs(points)) > 1:
        lines, points = [line[line != 0] for line in lines], points[points != 0]
    longitude, latitude = points.real[0], np.median(points.imag)
    squeeze = np.cos(np.radians(latitude))
    return [
        (((line.real - longitude + 180) % 360 - 180) * squeeze - 1j * (line.imag - latitude))
        * _METRES_A_DEGREE
        for line in lines
    ]


def distinct(line: Line) -> Line:
    """Without the points that repeat the one before."""
    return np.asarray(line[np.diff(line, prepend=np.inf) != 0])


def odometer(line: Line, *, closed: bool = False) -> Floats:
    """How far along each point is. A loop gets one more reading, back at its first point."""
    return np.append(0, np.cumsum(np.abs(np.diff(np.append(line, line[0]) if closed else line))))


def length(line: Line, *, closed: bool = False) -> float:
    return float(odometer(line, closed=closed)[-1])


def size(line: Line) -> float:
    """The diagonal of the box round it."""
    return float(np.hypot(np.ptp(line.real), np.ptp(line.imag)))


def signed_area(loop: Line) -> float:
    """With y downwards, it is positive for a clockwise loop."""
    return float(np.sum(loop.conj() * np.roll(loop, -1)).imag) / 2


def xy(line: Line) -> Floats:
    return np.column_stack([line.real, line.imag])


def evenly(line: Line, count: int, *, closed: bool = False) -> Line:
    along = odometer(line, closed=closed)
    places = np.linspace(0, along[-1], count, endpoint=not closed)
    return np.asarray(np.interp(places, along, np.append(line, line[0]) if closed else line))


def starting_at(loop: Line, distance: float) -> Line:
    return np.roll(loop, -int(odometer(loop, closed=True).searchsorted(distance)))


def blurred(line: Line, spread: float, *, closed: bool = False) -> Line:
    """Smoothed by a bell curve whose standard deviation is `spread` points."""
    reach = int(3 * spread) + 1
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    padded = np.pad(line, reach, "wrap") if closed else np.pad(line, reach, "edge")
    return np.asarray(np.convolve(padded, bell / bell.sum(), "valid"), dtype=complex)


def sides(loop: Line) -> Line:
    """The step from each point to the next."""
    return np.roll(loop, -1) - loop


def turns(loop: Line) -> Floats:
    """Radians to the right at each point."""
    leaving = sides(loop)
    return np.asarray(np.angle(leaving * np.roll(leaving, 1).conj()))


def crossings(loop: Line) -> list[tuple[float, float]]:
    """Where the loop crosses itself, as pairs of fractional point indices, the lower first."""
    steps = sides(loop)
    between = loop[None, :] - loop[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        share = (between.conj() * steps[None, :]).imag / (steps[:, None].conj() * steps[None, :]).imag
    within = (share >= 0) & (share < 1)
    met = np.triu(within & within.T, 2)
    met[0, -1] = False
    return [(float(i + share[i, j]), float(j + share[j, i])) for i, j in np.argwhere(met)]
