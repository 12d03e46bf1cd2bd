"""How large a board must be printed for a car to stand in every cell."""

import numpy as np
import shapely
from numpy.typing import NDArray

from formulade.circuits.centre_line import Floats
from formulade.circuits.drawing import outlines, poses
from formulade.circuits.drawing.placing import BoardData
from formulade.errors import BadFileError

CAR_LENGTH = 16
CAR_SHAPE = 7 / 16
"""A car's width, for a length of 1."""

_CORNERS = np.array([-1 - CAR_SHAPE * 1j, 1 - CAR_SHAPE * 1j, 1 + CAR_SHAPE * 1j, -1 + CAR_SHAPE * 1j]) / 2
_HALVINGS = 14
_SPECK = 1e-3


def longest_car(document: BoardData) -> float:
    """The longest car, in the board's units, that lies wholly inside each cell, facing along the track."""
    drawn, posed = outlines(document), poses(document)
    cells = shapely.make_valid(np.array([shapely.Polygon(outline) for outline in drawn.values()]))
    x, y, heading = np.array([posed[name] for name in drawn], dtype=float).T
    # A stranger's poses may be off centre, and a player would not copy that.
    middles = np.array([complex(*(cell.centroid.coords or [(0, 0)])[0]) for cell in cells])
    fits = np.maximum(_longest(cells, x + 1j * y, heading), _longest(cells, middles, heading))
    if fits.min() <= _SPECK * np.median(fits):
        raise BadFileError("The cell {cell} is too small to hold a car.", cell=list(drawn)[fits.argmin()])
    return float(fits.min())


def _longest(cells: NDArray[np.object_], middles: NDArray[np.complex128], headings: Floats) -> Floats:
    turned = np.exp(1j * np.radians(headings))[:, None] * _CORNERS
    fits, fails = np.zeros(len(cells)), shapely.length(cells) / 2
    for _ in range(_HALVINGS):
        length = (fits + fails) / 2
        corners = middles[:, None] + length[:, None] * turned
        inside = shapely.covers(cells, shapely.polygons(np.stack([corners.real, corners.imag], axis=-1)))
        fits, fails = np.where(inside, length, fits), np.where(inside, fails, length)
    return fits
