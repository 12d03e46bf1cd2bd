"""What a championship is counted from: one result for each driver in each race."""

from typing import Literal, NamedTuple

Status = Literal["DNF", "NC", "DSQ", "DNS", "DNQ"]
"""Out, not classified, disqualified, did not start, did not qualify. An absent driver has no result."""


class Result(NamedTuple):
    race: str
    driver: str
    position: int | Status
    team: str = ""
    """The team that the points were won for."""
    adjustment: float = 0
    """Points added or taken."""
    note: str = ""


class Scoring(NamedTuple):
    points: tuple[float, ...] = (10, 6, 4, 3, 2, 1)
    out_points: float = 0
    """For each car that starts and goes out."""
