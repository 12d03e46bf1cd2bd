"""Small pieces of arithmetic that the steps of tracing share."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
"""Points are complex numbers, x + iy. As y runs down, a heading times 1j points to the driver's right."""


def pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def read(layer: Array, points: Array) -> Array:
    """A layer's values at a table of points, between pixels too."""
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)
    return cv2.remap(layer, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def smooth(values: Array, spread: float) -> Array:
    """A Gaussian blur along a row. Past its ends, the row carries on as it was going."""
    reach = int(3 * spread) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    padded = np.pad(values, reach, mode="reflect", reflect_type="odd")
    return np.convolve(padded, weights / weights.sum(), mode="valid")


def at(values: Array, places: ArrayLike) -> Array:
    """A row's values at fractional indices."""
    return np.asarray(np.interp(np.asarray(places), np.arange(len(values)), values))


def distances(line: Array) -> Array:
    """How far along a line each of its points is."""
    return np.concatenate([[0], np.cumsum(np.abs(np.diff(line)))])


def headings(line: Array) -> Array:
    steps = np.gradient(line)
    return np.asarray(steps / np.maximum(np.abs(steps), 1e-9))


def runs(flags: Array) -> list[tuple[int, int]]:
    """Where each run of true values starts, and one past its end."""
    edges = np.flatnonzero(np.diff(np.concatenate([[0], flags, [0]]))).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def best_path(gains: Array, moves: Array) -> Array:
    """The column to take in each row for the most gain, when going from i to j costs `moves[j, i]`."""
    total, came = gains[0], np.zeros(gains.shape, int)
    columns = np.arange(gains.shape[1])
    for row in range(1, len(gains)):
        options = total - moves
        came[row] = options.argmax(axis=1)
        total = options[columns, came[row]] + gains[row]
    path = [int(total.argmax())]
    for back in came[:0:-1]:
        path.append(back[path[-1]])
    return np.array(path[::-1])


def steady_path(gains: Array, cost: float) -> Array:
    """The best path for which a move sideways costs its square."""
    columns = np.arange(gains.shape[1])
    return best_path(gains, cost * (columns[:, None] - columns) ** 2)


def tidy_ring(ring: Array, taken: Sequence[Array] = ()) -> Array:
    """An outline with no loops, such as an inner edge makes at a sharp apex, and clear of those `taken`."""
    shape = shapely.make_valid(shapely.Polygon(pairs(ring)))
    shape = shape.difference(shapely.union_all([shapely.Polygon(pairs(other)) for other in taken]))
    parts = shapely.get_parts(shape.buffer(-0.4, join_style="mitre").buffer(0.4, join_style="mitre"))
    largest = max(parts, key=lambda part: part.area, default=shapely.Polygon())
    if largest.area < 10:
        largest = shapely.Point(pairs(ring).mean(axis=0)).buffer(2, quad_segs=1)
    largest = shapely.Polygon(shapely.get_exterior_ring(largest)).simplify(0.25)
    # It must stay whole when its points are rounded.
    if shapely.minimum_clearance(largest) < 0.25:
        largest = largest.simplify(0.8)
    if shapely.minimum_clearance(largest) < 0.25:
        largest = largest.convex_hull.simplify(0.5)
    return np.asarray(shapely.get_coordinates(largest)[:-1] @ np.array([1, 1j]))


def disc(size: float) -> Array:
    side = int(size) // 2 * 2 + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
