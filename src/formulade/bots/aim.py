"""What a driver wants from a race."""

from typing import NamedTuple

A_PLACE = 0.02
"""What each place is worth for its own sake, as a share of a win. A car that can't win still races."""
A_FINISH = 0.05
"""What reaching the flag is worth for its own sake. A quick finish is worth a little more than a slow one."""


class Aim(NamedTuple):
    points: tuple[float, ...] = (1,)
    """For each place at the flag."""
    out_points: float = 0
    """For a car that goes out."""

    @property
    def prize(self) -> float:
        """The points that count as one win."""
        return max(map(abs, self.points)) or 1


WIN = Aim()
