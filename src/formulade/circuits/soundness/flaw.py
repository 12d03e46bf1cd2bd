"""Something wrong with a circuit, and where."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from formulade.errors import BadFileError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Flaw:
    """`at` is `[x, y]` in the board's coordinates, or None if there is nowhere to point at."""

    reason: BadFileError
    at: list[float] | None = None


def spot(points: "ArrayLike") -> list[float]:
    """The middle of one point or several."""
    import numpy as np  # slow to import, and every command loads this file

    return [float(f"{value:.6g}") for value in np.reshape(points, (-1, 2)).mean(axis=0)]
