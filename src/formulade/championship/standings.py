"""The drivers' and the constructors' tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from formulade.championship.results import Result, Scoring, Unplaced, total

PODIUM = 3


class Standing(NamedTuple):
    place: int
    """Shared by those whom neither points nor countback can part."""
    name: str
    points: float
    wins: int
    podiums: int
    by_race: dict[str, float]
    """The points from each race with a result. A race missed is left out."""
    finishes: tuple[int, ...] = ()
    """Every classified position, best first."""


def points_at(position: int | Unplaced, scoring: Scoring) -> float:
    if isinstance(position, str):
        return scoring.out_points if position == "DNF" else 0
    return scoring.points[position - 1] if 1 <= position <= len(scoring.points) else 0


def points_for(result: Result, scoring: Scoring) -> float:
    awarded = points_at(result.position, scoring) if result.points is None else result.points
    return total((awarded, result.adjustment))


def rank(points: float, finishes: Iterable[int]) -> tuple[float, ...]:
    """Lower is better: points, then more wins, then more second places, and so on."""
    # Sorted finishes first differ at the best position that one has more of; `inf` stands for no more.
    return (-points, *sorted(finishes), inf)


def driver_table(results: Iterable[Result], scoring: Scoring, entrants: Iterable[str] = ()) -> list[Standing]:
    """Best first. `entrants` are listed even with no result."""
    drivers: defaultdict[str, list[Result]] = defaultdict(list, {name: [] for name in entrants})
    for result in results:
        drivers[result.driver].append(result)
    return _table(drivers, scoring)


def team_table(results: Iterable[Result], scoring: Scoring, entrants: Iterable[str] = ()) -> list[Standing]:
    """Best first. Points stay with the team that each result names."""
    teams: defaultdict[str, list[Result]] = defaultdict(list, {name: [] for name in entrants})
    for result in results:
        teams[result.team].append(result)
    teams.pop("", None)
    return _table(teams, scoring)


def _table(results_of: Mapping[str, Sequence[Result]], scoring: Scoring) -> list[Standing]:
    lines = []
    for name, results in results_of.items():
        scored: dict[str, list[float]] = {}
        for result in results:
            scored.setdefault(result.race, []).append(points_for(result, scoring))
        points = total([part for parts in scored.values() for part in parts])
        finishes = tuple(sorted([r.position for r in results if isinstance(r.position, int)]))
        by_race = {race: total(parts) for race, parts in scored.items()}
        lines.append((rank(points, finishes), name.casefold(), name, points, by_race, finishes))
    lines.sort()
    table: list[Standing] = []
    place, ahead = 0, None
    for number, (key, _, name, points, by_race, finishes) in enumerate(lines, 1):
        if key != ahead:
            place, ahead = number, key
        podiums = sum(map(finishes.count, range(1, PODIUM + 1)))
        table.append(Standing(place, name, points, finishes.count(1), podiums, by_race, finishes))
    return table
