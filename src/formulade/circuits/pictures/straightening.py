"""Cuts a board out of a photo taken at an angle, and shows it as from straight above."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from formulade.errors import BadFileError

Corners = Sequence[tuple[float, float]]
"""Four, in any order, as fractions of the picture's width and height."""

_USUAL_FOCUS = 0.65
"""The focal length of a phone's main camera, in diagonals of its picture."""
_LEAST_SLANT = 0.02


def straightened(image: Image.Image, corners: Corners) -> Image.Image:
    points = _clockwise(np.array(corners, dtype=float) * image.size)
    square = _from_unit_square(points)
    top, right, bottom, left = np.linalg.norm(np.roll(points, -1, axis=0) - points, axis=1)
    shape = _width_to_height(square, image.size)
    # As many pixels as the nearest edges have, so that none of their detail is lost.
    height = math.sqrt(max(top, bottom) * max(left, right) / shape)
    size = max(round(height * shape), 1), max(round(height), 1)
    terms = (square / (*size, 1)).ravel()[:8].tolist()
    return image.transform(
        size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor="white"
    )


def _clockwise(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """From the top left."""
    x, y = (points - points.mean(axis=0)).T
    points = points[np.argsort(np.arctan2(y, x))]
    sides = np.roll(points, -1, axis=0) - points
    following, lengths = np.roll(sides, -1, axis=0), np.linalg.norm(sides, axis=1)
    bends = sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]
    if lengths.min() < 16 or (bends < 0.2 * lengths * np.roll(lengths, -1)).any():
        raise BadFileError("Those four points are not the corners of a board. Put one on each corner.")
    return np.roll(points, -int(np.argmax(sides[:, 0] / lengths)), axis=0)


def _from_unit_square(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The perspective that takes a unit square's corners to these."""
    rows = [
        row
        for (u, v), (x, y) in zip([(0, 0), (1, 0), (1, 1), (0, 1)], points, strict=True)
        for row in ([u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y])
    ]
    return np.append(np.linalg.solve(rows, points.ravel()), 1).reshape(3, 3)


def _width_to_height(square: NDArray[np.float64], size: tuple[int, int]) -> float:
    """The board's true shape. The sides in the photo would make it too flat, as it leans away."""
    diagonal = math.hypot(*size)
    across, down = ((square[:2, :2] - np.outer(size, square[2, :2]) / 2) / diagonal).T
    slants, focus = square[2, :2], _USUAL_FOCUS
    # The sides meet at a right angle, which gives the focal length if the board leans both ways.
    if np.abs(slants).min() > _LEAST_SLANT and 0.1 < (squared := -(across @ down) / slants.prod()) < 9:
        focus = math.sqrt(squared)
    return math.hypot(*across, focus * slants[0]) / math.hypot(*down, focus * slants[1])
