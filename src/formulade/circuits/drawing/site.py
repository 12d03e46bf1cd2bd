"""The land round the track, given out piece by piece so that nothing is drawn over anything else."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.centre_line import Floats

_MOST_SPOTS = 6000


class Site:
    """A frame, and the part of it that is taken so far."""

    def __init__(self, frame: BaseGeometry, taken: BaseGeometry) -> None:
        self.frame = frame
        self.taken = taken.simplify(1)
        # Seeded, so that a board looks the same every time.
        self.random = np.random.default_rng(1)

    def take(self, shape: BaseGeometry) -> None:
        self.taken = self.taken.union(shape.simplify(1))

    def free(self, clearance: float) -> BaseGeometry:
        """The land at least `clearance` from the frame's edge and from all that is taken."""
        land = self.frame.buffer(-clearance).difference(self.taken.buffer(clearance, quad_segs=3))
        shapely.prepare(land)
        return land

    def patches(self, count: int, smallest: float, largest: float) -> BaseGeometry:
        """Random rounded patches, for woods and meadows."""
        left, top, right, bottom = self.frame.bounds
        middles = shapely.points(self.random.uniform((left, top), (right, bottom), (count, 2)))
        discs = shapely.buffer(middles, self.random.uniform(smallest, largest, count), quad_segs=6)
        return shapely.union_all(discs).buffer(smallest).buffer(-smallest)

    def scatter(self, land: BaseGeometry, spacing: float, jitter: float = 0.4) -> Floats:
        """Points on `land`, about `spacing` apart, or farther on a very large site."""
        left, top, right, bottom = self.frame.bounds
        spacing = max(spacing, ((right - left) * (bottom - top) / _MOST_SPOTS) ** 0.5)
        xs, ys = np.meshgrid(np.arange(left, right, spacing), np.arange(top, bottom, spacing))
        xs[::2] += spacing / 2
        spots = np.column_stack([xs.ravel(), ys.ravel()])
        spots += self.random.uniform(-jitter, jitter, spots.shape) * spacing
        return spots[shapely.contains_xy(land, spots[:, 0], spots[:, 1])]
