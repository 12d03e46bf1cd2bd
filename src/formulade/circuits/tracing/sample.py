"""What this board's cells look like, learnt from the plain ones near the tap."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from formulade.circuits.tracing.arrays import Array

_LEAST_WIDTH = 5.5
_FEWEST_CELLS = 3
_REACH = 130
"""Half the side of the window that is searched, in its own pixels. It is tried at each halving of size."""


class Sample(NamedTuple):
    """Sizes are in the picture's pixels."""

    width: float
    length: float
    dark_lines: bool
    centres: Array
    headings: Array


def sample_cells(picture: Array, start: complex, towards: complex) -> list[Sample]:
    """The largest families of like rectangles near the tap, over every size, threshold and shade of line."""
    gap = abs(towards - start)
    families = []
    shrink = 1.0
    while shrink == 1 or (shrink * 9 < gap and shrink * _REACH < max(picture.shape)):
        corner = np.maximum(np.array([start.real, start.imag]) - _REACH * shrink, 0).astype(int)
        side = int(2 * _REACH * shrink)
        window = picture[corner[1] : corner[1] + side, corner[0] : corner[0] + side]
        zoom = 2 / shrink
        how = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
        grey = cv2.cvtColor(cv2.resize(window, None, fx=zoom, fy=zoom, interpolation=how), cv2.COLOR_BGR2GRAY)
        for dark_lines in True, False:
            for boxes in _rectangles(grey, dark_lines):
                centres = (boxes[:, 0] + 1j * boxes[:, 1] + 0.5 + 0.5j) / zoom + complex(*corner) - 0.5 - 0.5j
                sizes, axes = boxes[:, 2:4] / zoom, np.exp(1j * boxes[:, 4])
                families.append(_family(centres, sizes, axes, start, towards, dark_lines))
        shrink *= 1.6
    found: list[Sample] = []
    for _, sample in sorted(families, key=lambda family: -family[0]):
        if (
            len(sample.centres) >= _FEWEST_CELLS
            and sample.width >= _LEAST_WIDTH
            and not any(
                sample.dark_lines == other.dark_lines and 0.75 < sample.width / other.width < 1.33
                for other in found
            )
        ):
            found.append(sample)
    return found


def _rectangles(grey: Array, dark_lines: bool) -> Iterator[Array]:
    """At each of some thresholds, the oblongs between the lines: x, y, width, length and angle."""
    soft = cv2.GaussianBlur(np.log(grey.astype(np.float32) + 20), (0, 0), 1.5)
    kind = cv2.MORPH_BLACKHAT if dark_lines else cv2.MORPH_TOPHAT
    ink = cv2.morphologyEx(soft, kind, np.ones((9, 9), np.uint8))
    for threshold in 0.014, 0.025, 0.045, 0.08, 0.14, 0.25:
        # Thickening the lines closes their small gaps.
        plain = cv2.erode((ink < threshold).astype(np.uint8), np.ones((3, 3), np.uint8))
        found = []
        for contour in cv2.findContours(plain, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            area = cv2.contourArea(contour, oriented=True)
            if not 100 < -area < 5000:
                continue
            (x, y), (a, b), angle = cv2.minAreaRect(contour)
            width, length = min(a, b) + 5.5, max(a, b) + 5.5
            if -area > 0.72 * a * b and 1.15 < length / width < 3.2:
                found.append((x, y, width, length, np.radians(angle + 90 * (b > a))))
        if found:
            yield np.array(found)


def _family(
    centres: Array, sizes: Array, axes: Array, start: complex, towards: complex, dark_lines: bool
) -> tuple[float, Sample]:
    way = (towards - start) / abs(towards - start)
    axes = axes * np.sign((axes / way).real)
    away = np.abs(centres - start) / sizes[:, 1]
    likely = ((axes / way).real > 0.3) & (abs(towards - start) < 25 * sizes[:, 1])
    weights = likely * np.exp(-0.5 * (away / 3.5) ** 2)
    alike = (np.abs(np.log(sizes[:, None] / sizes)) < 0.17).all(axis=2)
    alike &= (axes[:, None] / axes).real > 0.8
    votes = alike @ weights
    kin = np.flatnonzero(alike[votes.argmax()] & (weights > 0.05))
    kin = kin[np.argsort(away[kin])]
    width, length = np.median(sizes[kin], axis=0) if len(kin) else (0, 0)
    # Blur thickens the lines and shrinks what lies between, but leaves the cells as far apart.
    apart = (centres[kin, None] - centres[kin]) / axes[kin]
    along, across = np.abs(apart.real), np.abs(apart.imag)
    beside = across[(along < length) & (across > 0.8 * width) & (across < 1.5 * width)]
    behind = along[(across < 0.3 * width) & (along > 0.8 * length) & (along < 1.4 * length)]
    width, length = np.median([*beside, width]), np.median([*behind, length])
    return float(votes.max()), Sample(float(width), float(length), dark_lines, centres[kin], axes[kin])
