"""Who can still win the championship."""

from collections.abc import Sequence

from formulade.championship.results import Scoring, Unplaced, total
from formulade.championship.standings import Standing, points_at, rank


def contenders(table: Sequence[Standing], races_left: int, scoring: Scoring, cars: int = 1) -> list[str]:
    """Those who end first, alone or in a dead tie, if all goes their way and no rival scores again.

    In the table's order. `cars` is 2 for teams. Adjustments still to come can't be foreseen.
    """
    if not table:
        return []
    to_come = _best_day(scoring, cars) * races_left
    points = [points_at(position, scoring) for position in to_come]
    finishes = [position for position in to_come if isinstance(position, int)]
    leader = min(rank(line.points, line.finishes) for line in table)
    return [
        line.name
        for line in table
        if rank(total([line.points, *points]), [*line.finishes, *finishes]) <= leader
    ]


def _best_day(scoring: Scoring, cars: int) -> list[int | Unplaced]:
    """The positions worth most, which in an odd points table are not the first ones."""
    positions: list[int | Unplaced] = list(range(1, len(scoring.points) + cars + 1))
    positions.extend("DNF" for _ in range(cars))
    return sorted(positions, key=lambda position: -points_at(position, scoring))[:cars]
