"""The ground plan that every layer of a picture is drawn from."""

import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from formulade.circuits.centre_line import Floats
from formulade.circuits.drawing.placing import BoardData, Pose, outlines, poses, shapes
from formulade.circuits.measures import CELL_LENGTH, LANE_WIDTH
from formulade.circuits.widths import lanes_abreast

_SEAM = 1.0  # cells nearer than twice this are drawn as one surface
_WIDEST = 20_000


class GroundPlan:
    """A board's cells as geometry, rescaled so that a cell has the usual size whatever its file's units."""

    def __init__(self, document: BoardData) -> None:
        self.document = document
        self.cells = {cell["id"]: cell for cell in document["cells"]}
        given = {name: np.array(outline, dtype=float) for name, outline in outlines(document).items()}
        self.scale = _scale(list(given.values()))  # board units to one of the plan's
        self.outlines = {name: outline / self.scale for name, outline in given.items()}
        self.poses = {
            name: (x / self.scale, y / self.scale, heading)
            for name, (x, y, heading) in poses(document).items()
        }
        swollen = shapely.buffer(shapes(list(self.outlines.values())), _SEAM, quad_segs=1, join_style="mitre")
        self._swollen = dict(zip(self.outlines, swollen, strict=True))
        self.abreast = lanes_abreast(document)
        self.raised = [name for name, cell in self.cells.items() if cell.get("level")]
        self.track = self.surface(name for name, cell in self.cells.items() if cell["lane"] != "pit")
        self.pit_lane = self.surface(name for name, cell in self.cells.items() if cell["lane"] == "pit")
        self.zones = {
            corner["name"]: self.surface(self.corner_cells(corner["name"])) for corner in document["corners"]
        }

    def surface(self, names: Iterable[str]) -> BaseGeometry:
        """These cells as one shape."""
        joined = shapely.union_all([self._swollen[name] for name in sorted(names)])
        return joined.buffer(-_SEAM, join_style="mitre").simplify(0.1)

    def corner_cells(self, corner: str) -> list[str]:
        return [name for name, cell in self.cells.items() if cell.get("corner") == corner]

    @cached_property
    def bounds(self) -> Floats:
        """Left, top, right and bottom of the cells."""
        points = np.vstack(list(self.outlines.values()))
        return np.concatenate([points.min(axis=0), points.max(axis=0)])

    @cached_property
    def start_line(self) -> Pose:
        """The middle of the line: level with the farthest that a car can stand without crossing it."""
        track = {name: cell for name, cell in self.cells.items() if cell["lane"] != "pit"}
        last = max(track, key=lambda name: track[name]["progress"])
        x, y, heading = self.poses[last]
        ahead = (self.outlines[last] - (x, y)) @ beside((0, 0, heading), (1, 0))
        lanes = self.abreast[last]
        to_the_middle = ((lanes[0] + lanes[-1]) / 2 - track[last]["lane"]) * self.lane_width
        x, y = beside(self.poses[last], (ahead.max(), to_the_middle))
        return x, y, heading

    @cached_property
    def lanes_at_the_line(self) -> int:
        return len(self.abreast[max(self.abreast, key=lambda name: self.cells[name]["progress"])])

    @cached_property
    def lane_width(self) -> float:
        """As it is on the grid."""
        widths = [
            np.ptp(self.outlines[name] @ beside((0, 0, self.poses[name][2]), (0, 1)))
            for name in self.document["grid"]
        ]
        return float(np.round(np.median(widths))) or LANE_WIDTH


def beside(pose: Pose, points: ArrayLike) -> Floats:
    """Points given as (ahead, to the right) of a pose, on the plan."""
    x, y, heading = pose
    cos, sin = math.cos(math.radians(heading)), math.sin(math.radians(heading))
    return np.asarray(np.asarray(points, dtype=float) @ [[cos, sin], [-sin, cos]] + (x, y))


def block(pose: Pose, back: float, front: float, left: float, right: float) -> Floats:
    """The corners of a rectangle that is square to a pose. They always wind the same way."""
    left, right = sorted((left, right))
    return beside(pose, [(back, left), (front, left), (front, right), (back, right)])


def softened(shape: BaseGeometry, radius: float) -> BaseGeometry:
    """The shape with round corners, and without any part narrower than twice `radius`."""
    return shape.buffer(-radius).buffer(radius)


def scale_of(document: BoardData) -> float:
    """How many times the usual size a board's cells are."""
    return _scale([np.array(outline, dtype=float) for outline in outlines(document).values()])


def _scale(rings: list[Floats]) -> float:
    area = float(np.median(shapely.area(shapes(rings))))
    scale = math.sqrt(area / (CELL_LENGTH * LANE_WIDTH))
    # Specks of cells that lie far apart must not make a boundless plan.
    scale = max(scale, float(np.ptp(np.vstack(rings), axis=0).max()) / _WIDEST)
    return 1.0 if scale < 1e-9 or 0.9 < scale < 1.1 else scale
