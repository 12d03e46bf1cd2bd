"""The picture at a standard size, parted into the layers that tracing reads."""

from copy import copy

import cv2
import numpy as np

from formulade.circuits.tracing.arrays import Array, disc, pairs, read
from formulade.circuits.tracing.sample import Sample

LANE = 16.0
"""About how wide a lane is on the scan, in pixels."""
_TURNS = 16


class Scan:
    """`ink` is thin marks in the shade of the cells' lines, and 1 on a usual line. `paint` is thin marks in
    any colour but the tarmac's, and `chalk` those of the opposite shade to the ink. `tone` and `tint` are
    of the ground under the ink: its log brightness, and its colour less the tarmac's.
    """

    def __init__(self, picture: Array, sample: Sample) -> None:
        self.zoom = LANE / sample.width
        how = cv2.INTER_CUBIC if self.zoom > 1 else cv2.INTER_AREA
        self.colour = cv2.resize(picture, None, fx=self.zoom, fy=self.zoom, interpolation=how)
        self.dark_lines = sample.dark_lines
        self.length = sample.length * self.zoom
        self.centres, self.headings = self.from_picture(sample.centres), sample.headings
        inside = self._in_samples(np.linspace(-0.25, 0.25, 5), np.linspace(-0.2, 0.2, 3))

        soft = cv2.GaussianBlur(self.colour, (0, 0), 0.7)
        grey = cv2.cvtColor(soft, cv2.COLOR_BGR2GRAY)
        wipe, other = (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)[:: 1 if sample.dark_lines else -1]
        ground = cv2.morphologyEx(soft, wipe, disc(0.45 * LANE))
        self.tone = _log(cv2.cvtColor(ground, cv2.COLOR_BGR2GRAY))
        self.tarmac = float(np.median(read(self.tone, inside)))
        self.tint = _tint(ground, inside)
        self._tint_spread = max(0.09, 3 * float(np.median(np.abs(read(self.tint.real, inside)))))
        hue = np.abs(_tint(soft, inside))
        self.paint = np.clip(cv2.morphologyEx(hue, cv2.MORPH_TOPHAT, disc(0.55 * LANE)) * 5 - 0.3, 0, 1)
        # A corner's border hides the road, which shows round it. A kerb has the verge beside it.
        plain = np.maximum(self.paint, (np.abs(self.tint) < 0.11) & (np.abs(self.tone - self.tarmac) < 0.5))
        self._border = cv2.dilate(self.paint, disc(3)) * np.clip(cv2.blur(plain, (13, 13)) * 4 - 2.3, 0, 0.9)
        self.chalk = np.abs(_log(grey) - _log(cv2.morphologyEx(grey, other, disc(0.3 * LANE))))
        self.light = _log(grey)

        ink = np.abs(self.light - self.tone)
        across = read(ink, self._in_samples(np.linspace(-0.3, 0.3, 5), np.linspace(0.3, 0.7, 9)))
        floor = float(np.median(read(ink, inside)))
        usual = float(np.median(across.reshape(-1, 9).max(axis=1)))
        self.ink = np.maximum(ink - floor, 0) / max(usual - floor, 0.01)
        self.marks = np.maximum(np.minimum(self.ink, 1.3), 1.3 * self.paint)
        # A lane's line is never much bolder than usual, as arrows often are.
        bold = np.clip(cv2.dilate(self.ink, disc(5)) / 1.8, 1, None) ** 2
        self._ridges = _ridges(np.maximum(np.minimum(self.ink, 1.3) / bold, 1.3 * self.paint))

    def in_chalk(self) -> "Scan":
        """The same scan, read for lines of the opposite shade, in which a second layout is often drawn."""
        other = copy(self)
        other.ink, other.chalk = np.maximum(self.chalk - 0.02, 0) / 0.08, self.ink * 0.08
        other.marks = np.maximum(np.minimum(other.ink, 1.3), 1.3 * self.paint)
        other._ridges = _ridges(other.marks)
        return other

    def adopt(self, other: "Scan", line: Array, width: float) -> None:
        """Take the other reading of the marks along this line."""
        mask = np.zeros(self.tone.shape, np.uint8)
        cv2.polylines(mask, [pairs(line).astype(np.int32)], False, 1, int(width))
        for name in "ink", "chalk", "marks", "_ridges":
            setattr(self, name, np.where(mask, getattr(other, name), getattr(self, name)))

    def from_picture(self, points: Array) -> Array:
        return (points + 0.5 + 0.5j) * self.zoom - 0.5 - 0.5j

    def to_picture(self, points: Array) -> Array:
        return (points + 0.5 + 0.5j) / self.zoom - 0.5 - 0.5j

    def pixels(self, points: Array) -> Array:
        """Indices into a flattened layer."""
        rows, columns = self.tone.shape
        x = np.minimum(np.maximum(points.real + 0.5, 0), columns - 1).astype(np.intp)
        y = np.minimum(np.maximum(points.imag + 0.5, 0), rows - 1).astype(np.intp)
        return np.asarray(y * columns + x)

    def line(self, points: Array, heading: Array) -> Array:
        """From 0 to 1, how plainly a line runs through each point on that heading."""
        turn = np.rint(np.angle(heading) * (_TURNS / np.pi)).astype(np.intp) % _TURNS
        return np.asarray(self._ridges.take(turn * self.tone.size + self.pixels(points)) / np.float32(255))

    def road(self, points: Array, poses: Array) -> Array:
        """From 0 to 1, how like the ground is to the tarmac at these poses: one for each row of points."""
        pixels = self.pixels(points)
        shade = self.tone.take(pixels) - poses["tone"][:, None]
        tinted = (np.abs(self.tint.take(pixels) - poses["tint"][:, None]) / self._tint_spread) ** 2
        # Bold arrows smudge the ground towards their own shade.
        unlike = (shade / np.where((shade < 0) == self.dark_lines, 0.33, 0.2)) ** 2 + tinted
        shadowed = (shade < 0) * 0.55 / (1 + ((shade / 0.8) ** 2 + tinted / 2) ** 2)
        return np.asarray(np.maximum(np.maximum(1 / (1 + unlike**2), shadowed), self._border.take(pixels)))

    def _in_samples(self, along: Array, across: Array) -> Array:
        offsets = (along[:, None] * self.length + 1j * LANE * across).ravel()
        return np.asarray(self.centres[:, None] + self.headings[:, None] * offsets)


def _log(layer: Array) -> Array:
    return cv2.LUT(layer, np.log(np.arange(256, dtype=np.float32) + 20))


def _tint(colour: Array, tarmac: Array) -> Array:
    """Ratios of the channels, which a shadow leaves alone."""
    blue, green, red = cv2.split(_log(colour))
    warm, leafy = red - blue, green - (red + blue) / 2
    warm, leafy = (layer - np.median(read(layer, tarmac)) for layer in (warm, leafy))
    return np.asarray(warm * 0.6 + 1j * leafy)


def _ridges(marks: Array) -> Array:
    """For each heading, the marks' likeness to a short thin line."""
    y, x = np.mgrid[-8:9, -8:9]
    found = np.empty((_TURNS, *marks.shape), np.uint8)
    for turn in range(_TURNS):
        turned = (x + 1j * y) * np.exp(-1j * np.pi * turn / _TURNS)
        along = np.exp(-0.5 * (turned.real / 3.6) ** 2)
        core, flanks = (along * np.exp(-0.5 * (turned.imag / spread) ** 2) for spread in (1.1, 2.8))
        kernel = (core / core.sum() - flanks / flanks.sum()) * 3.2 * 255
        found[turn] = np.clip(cv2.filter2D(marks, -1, kernel.astype(np.float32)), 0, 255)
    return found
