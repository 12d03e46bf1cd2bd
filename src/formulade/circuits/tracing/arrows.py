"""Reading the arrows in a corner's cells: beside the shaft that points ahead, is there one to the side?"""

import cv2
import numpy as np

from formulade.circuits.tracing.arrays import Array, read
from formulade.circuits.tracing.corners import inked
from formulade.circuits.tracing.lanes import Patch
from formulade.circuits.tracing.scan import Scan
from formulade.circuits.tracing.track import Track

_ALONG, _ACROSS = np.linspace(0.14, 0.9, 24), np.linspace(0.14, 0.86, 25)
_WEIGHTS = np.array([1.79, 2.39, -0.17, -0.15, 1.57, 2.52, 0.03, 0.35, -1.24, -0.27, -0.32, -0.29, -3.49])
"""Of the log odds of an arrow, for each of `clues`. They come from a logistic regression."""
_SURE = 0.7


def clues(scan: Scan, cells: list[Patch]) -> Array:
    """For each cell, a row of measures for an arrow to its left, and one for its right."""
    inks = []
    for cell in cells:
        points = cell.points(_ALONG, _ACROSS)
        inks.append(read(scan.ink, points) * (1 - read(scan.paint, points)))
    black = np.median([np.percentile(ink, 96) for ink in inks])
    found = np.array(
        [
            _measures(np.clip(ink / max(black, 0.1) * 1.25 - 0.25, 0, 1), cell)
            for ink, cell in zip(inks, cells, strict=True)
        ]
    )
    # Boards differ in how bold their arrows are, so each measure is set against this board's own.
    low, high = np.percentile(found, [25, 85], axis=(0, 1))
    found = np.clip((found - low) / np.maximum(high - low, 1e-3), -1, 1.5)
    return np.concatenate([found, found[:, ::-1], np.ones((len(cells), 2, 1))], axis=2)


def _measures(ink: Array, cell: Patch) -> list[list[float]]:
    rows, columns = np.meshgrid(np.arange(len(_ALONG)), np.arange(len(_ACROSS)), indexing="ij")
    middle = (len(_ACROSS) - 1) / 2
    tried = [(shift, tilt) for shift in np.arange(-6, 7) for tilt in (-0.12, -0.06, 0, 0.06, 0.12)]
    shifts, tilts = np.array(tried).T[:, :, None]
    shafts = middle + shifts + tilts * (rows[:, 0] - len(ink) / 2)
    covered = (
        read(ink, shafts + 1j * rows[:, 0]).sum(axis=1)
        - 0.15 * np.abs(shifts[:, 0])
        - 8 * np.abs(tilts[:, 0])
    )
    aside = columns - shafts[covered.argmax()][:, None]
    down, right = np.gradient(cv2.GaussianBlur(ink, (0, 0), 0.8))
    slope = right + 1j * down * 0.8
    found = []
    for side in -1, 1:
        out = side * aside
        lean = -side * np.angle(slope**2) / 2
        edge = np.abs(slope) * (np.abs(columns - middle) < 10)
        front = rows / len(ink)
        found.append(
            [
                (ink * ((out > 3) & (out < 12) & (np.abs(columns - middle) < 11))).sum(),
                (ink * ((out > 5.5) & (front > 0.4) & (np.abs(columns - middle) < 11))).sum(),
                (edge * np.exp(-0.5 * ((lean - 0.5) / 0.22) ** 2)).sum(),
                (edge * np.exp(-0.5 * ((lean - 0.5) / 0.22) ** 2) * (out > 1)).sum(),
                (ink * ((side * (columns - middle) > 4) & (front > 0.45))).sum(),
                np.sort((ink * (out > 4) * (np.abs(columns - middle) < 11)).max(axis=1))[-6:].sum(),
            ]
        )
    return found


def link_cells(scan: Scan, track: Track) -> list[Patch]:
    """Set each cell's `next`, with the one in its own lane first. Returns those that were hard to read."""
    in_corners = [cell for cell in track.cells if cell.corner]
    odds = dict(zip(in_corners, clues(scan, in_corners) @ _WEIGHTS, strict=True)) if in_corners else {}
    unsure = []
    for cell, ahead in track.ahead().items():
        sides = [side for side in ahead if side]
        if cell.corner and 0 in ahead:
            if any(abs(odds[cell][int(side > 0)]) < _SURE for side in sides):
                unsure.append(cell)
            sides = [side for side in sides if odds[cell][int(side > 0)] > 0]
        elif 0 in ahead and ahead[0].corner and inked(scan, cell) > 0.65:
            # A bold arrow just before a corner allows only the way straight on.
            sides = []
        cell.next = [ahead[side] for side in (0, *sides) if side in ahead]
    # A lane that opens has no cell behind it, and must be entered from the side.
    entered = {target for cell in track.cells for target in cell.next}
    for cell, ahead in track.ahead().items():
        cell.next += [target for target in ahead.values() if target not in entered]
    return unsure
