"""Who can still win the championship."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from formulade.championship.points import BestRounds, points_at
from formulade.championship.results import Scoring, Unplaced
from formulade.championship.standings import Standing, rank


class RaceToCome(NamedTuple):
    name: str
    scoring: Scoring
    sprint: bool
    cars: Mapping[str, Sequence[int]]
    """For each driver or team that can still score in it, their cars at each table."""


def contenders(table: Sequence[Standing], to_come: Sequence[RaceToCome], best: BestRounds) -> list[str]:
    """Those who end first, alone or in a dead tie, if all goes their way and against every rival.

    In the table's order. `best` is of the whole calendar. Adjustments still to come can't be foreseen.
    """

    def ending(line: Standing, lucky: bool) -> tuple[float, ...]:
        scores, finishes = dict(line.scores), list(line.finishes)
        for race in to_come:
            for cars in race.cars.get(line.name, ()):
                points, places = _best_day(race.scoring, cars) if lucky else _worst_day(race.scoring, cars)
                scores[race.name] = scores.get(race.name, 0) + points
                finishes += () if race.sprint else places
        return rank(best.points(scores, line.adjustments.values()), finishes)

    leader = min((ending(line, lucky=False) for line in table), default=())
    return [line.name for line in table if ending(line, lucky=True) <= leader]


@lru_cache(maxsize=100)
def _best_day(scoring: Scoring, cars: int) -> tuple[float, tuple[int, ...]]:
    """With pole, and the positions worth most, which in an odd points table are not the first ones."""
    positions: list[int | Unplaced] = list(range(1, len(scoring.points) + cars + 1))
    positions.extend("DNF" for _ in range(cars))
    day = sorted(positions, key=lambda position: -points_at(position, scoring))[:cars]
    points = scoring.pole_points + sum(points_at(position, scoring) for position in day)
    return points, tuple(position for position in day if isinstance(position, int))


def _worst_day(scoring: Scoring, cars: int) -> tuple[float, tuple[int, ...]]:
    return cars * min(scoring.out_points, 0), ()
