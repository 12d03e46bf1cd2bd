"""A board at its printed size, and the sheets that it is cut into. Lengths are in millimetres."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import draw_board
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.pits import paddock
from formulade.circuits.drawing.placing import BoardData
from formulade.circuits.printing.picture import PrintedBoard
from formulade.circuits.printing.scale import CAR_LENGTH, longest_car
from formulade.errors import BadFileError

Paper = Literal["a4", "letter", "poster"]

SHEETS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
BORDER = 12
"""Half is for the printer, which can't reach the edge, and half for the marks and labels."""
OVERLAP = 10
SHORTEST_CAR, LONGEST_CAR = 8, 40

_SLIVER = 25  # a strip of scenery this narrow is not worth a row of sheets
_LONGEST_SIDE = 5000  # PDF readers take pages of up to 200 inches


class Tile(NamedTuple):
    row: int
    column: int

    @property
    def label(self) -> str:
        """Rows are lettered and columns numbered: A1 is at the top left."""
        return chr(ord("A") + self.row % 26) * (self.row // 26 + 1) + str(self.column + 1)


@dataclass(frozen=True)
class Tiling:
    page: tuple[float, float]
    tiles: tuple[Tile, ...]
    overlap: float = OVERLAP

    @property
    def window(self) -> tuple[float, float]:
        """The size of the piece of board on one page."""
        return self.page[0] - 2 * BORDER, self.page[1] - 2 * BORDER

    @property
    def step(self) -> tuple[float, float]:
        return self.window[0] - self.overlap, self.window[1] - self.overlap

    def origin(self, tile: Tile) -> tuple[float, float]:
        return tile.column * self.step[0], tile.row * self.step[1]


class Printout:
    """A circuit at the size where a car of this length fits its tightest cell."""

    def __init__(self, document: BoardData, car: float = CAR_LENGTH, svg: str | None = None) -> None:
        """`svg` is the board's `draw_board`, for a caller that has it already."""
        if not SHORTEST_CAR <= car <= LONGEST_CAR:
            raise BadFileError(
                "A car’s length must be from {least} to {most} mm.", least=SHORTEST_CAR, most=LONGEST_CAR
            )
        self.document, self.car = document, car
        self.name: str = document["name"]
        self.scale = car / longest_car(document)  # millimetres to a board unit
        self.picture = PrintedBoard(svg or draw_board(document))
        self.width, self.height = self.picture.width * self.scale, self.picture.height * self.scale
        if max(self.width, self.height) > _LONGEST_SIDE:
            raise BadFileError(
                "For a car to fit its smallest cell, this board would be {size} cm across; "
                "the limit is {most} cm.",
                size=math.ceil(max(self.width, self.height) / 10),
                most=_LONGEST_SIDE // 10,
            )

    @property
    def centimetres(self) -> dict[str, int]:
        return {"width": round(self.width / 10), "height": round(self.height / 10)}

    def tiling(self, paper: Paper, *, track_only: bool = False) -> Tiling:
        """Upright or on its side, whichever takes fewer sheets."""
        if paper == "poster":
            return Tiling((self.width + 2 * BORDER, self.height + 2 * BORDER), (Tile(0, 0),), overlap=0)
        wanted = self._needed_for_play()
        if not track_only:
            right, bottom = np.maximum(wanted.bounds[2:], (self.width - _SLIVER, self.height - _SLIVER))
            wanted = shapely.box(0, 0, right, bottom)
        short, long = SHEETS[paper]
        both = (self._cut(page, wanted) for page in ((short, long), (long, short)))
        return min(both, key=lambda tiling: len(tiling.tiles))

    def _cut(self, page: tuple[float, float], wanted: BaseGeometry) -> Tiling:
        empty = Tiling(page, ())
        (across, down), (width, height) = empty.step, empty.window
        columns, rows = math.ceil((self.width - OVERLAP) / across), math.ceil((self.height - OVERLAP) / down)
        tiles = []
        for tile in (Tile(row, column) for row in range(rows) for column in range(columns)):
            x, y = empty.origin(tile)
            # What lies in the first strips is on the sheets before this one too.
            if wanted.intersects(shapely.box(x and x + OVERLAP, y and y + OVERLAP, x + width, y + height)):
                tiles.append(tile)
        return Tiling(page, tuple(tiles))

    def _needed_for_play(self) -> BaseGeometry:
        """The cells, the corners' flags and the garages."""
        plan, corner = GroundPlan(self.document), (self.picture.left, self.picture.top)
        needed = shapely.union_all([plan.track, paddock(plan), *self.picture.flags])
        return shapely.transform(needed, lambda xy: (xy * plan.scale - corner) * self.scale).buffer(3)
