"""Corner zones: which stretch of the lap each corner takes, and how many cells each lane has there."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from formulade.circuits.centre_line import CentreLine
from formulade.circuits.layout import LayoutCorner


@dataclass(frozen=True)
class Zone:
    """A corner on the lap. It starts and ends on whole cells, so the brickwork runs on past it."""

    name: str
    stops: int
    inside: int
    start: int
    end: int

    def cells_in(self, lane: int) -> int:
        """Fitted to printed boards: middle lanes of 4, 9 and 15 give ways of 6/2, 12/6 and 19/11."""
        length = self.end - self.start
        if lane == 1:
            return length
        if lane == self.inside:
            return max(2, round(0.85 * length - 1.7))
        return round(1.2 * length + 1)


def place_zones(corners: Iterable[LayoutCorner], centre: CentreLine) -> list[Zone]:
    """The corners in driving order from the start line."""
    return sorted((_zone(corner, centre) for corner in corners), key=lambda zone: zone.start)


def trimmed(zones: Iterable[Zone], lap: int) -> list[Zone]:
    """The zones cut back from each other and from the line, so that even a bad draft has cells."""
    kept: list[Zone] = []
    for zone in zones:
        start, end = max(zone.start, kept[-1].end + 1 if kept else 1), min(zone.end, lap - 1)
        if end - start >= 2:
            kept.append(replace(zone, start=start, end=end))
    return kept


def _zone(corner: LayoutCorner, centre: CentreLine) -> Zone:
    start = round(centre.distance(corner.at) - corner.length / 2)
    end = start + corner.length
    turns_right = centre.heading(end) > centre.heading(start)
    inside = corner.inside or ("right" if turns_right else "left")
    return Zone(corner.name, corner.stops, 2 if inside == "right" else 0, start, end)
