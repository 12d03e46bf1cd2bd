"""What each result scores, and which of a driver's scores count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum

from formulade.championship.results import Result, Scoring, Unplaced, total


def points_at(position: int | Unplaced, scoring: Scoring) -> float:
    if isinstance(position, str):
        return scoring.out_points if position == "DNF" else 0
    return scoring.points[position - 1] if 1 <= position <= len(scoring.points) else 0


def race_scoring(scoring: Scoring, points_table: tuple[float, ...] | None, sprint: bool) -> Scoring:
    """One race's. A sprint gives points for its places alone."""
    if sprint:
        return Scoring(points_table or scoring.points)
    return scoring._replace(points=points_table) if points_table else scoring


def level_in(results: Iterable[Result]) -> Counter[tuple[str, str, int | Unplaced]]:
    """How many drivers have each classified position, by race and table."""
    return Counter((r.race, r.table, r.position) for r in results if isinstance(r.position, int))


def awards_of(results: Sequence[Result], scoring: Scoring) -> list[float]:
    """What the points tables give for each result's position. Those who are level share their places'."""
    level = level_in(results)
    awards: dict[tuple[str, str, int | Unplaced], float] = {}
    for result in results:
        race, table, position = key = result.race, result.table, result.position
        if key in awards:
            continue
        own = race_scoring(scoring, result.points_table, result.sprint)
        awards[key] = points_at(position, own)
        if isinstance(position, int) and (drivers := level[key]) > 1:
            # Those who shared a car fill one place, and the next is someone else's.
            places = next((n for n in range(1, drivers) if (race, table, position + n) in level), drivers)
            awards[key] = fsum(own.points[position - 1 : position - 1 + places]) / drivers
    return [awards[r.race, r.table, r.position] for r in results]


def scores_of(results: Sequence[Result], scoring: Scoring) -> list[float]:
    """Each result's points, for its position and for pole, without its adjustment."""
    return [
        (award if r.points is None else r.points) + (scoring.pole_points if r.pole and not r.sprint else 0)
        for r, award in zip(results, awards_of(results, scoring), strict=True)
    ]


def races_of(results: Iterable[Result]) -> dict[str, bool]:
    """In order, each with whether it is a sprint."""
    return {result.race: result.sprint for result in results}


class BestRounds:
    """Counts a driver's `best` rounds, or all for None. A sprint is part of the next full race's round."""

    def __init__(self, races: Mapping[str, bool], best: int | None) -> None:
        self._round_of: dict[str, int] = {}
        full_races = 0
        for race, sprint in races.items():
            self._round_of[race] = full_races
            full_races += not sprint
        self._rounds = len(set(self._round_of.values()))
        self._best = best or self._rounds

    def dropped(self, scores: Mapping[str, float]) -> frozenset[str]:
        """Of equal rounds, one that was missed goes first, and then the later."""
        if self._rounds <= self._best:
            return frozenset()
        rounds: defaultdict[int, list[str]] = defaultdict(list)
        for race in scores:
            rounds[self._round_of[race]].append(race)
        worth = {n: total(scores[race] for race in races) for n, races in rounds.items()}
        missed = self._rounds - len(rounds)
        return frozenset(
            race
            for ahead, n in enumerate(sorted(rounds, key=lambda n: (-worth[n], n)))
            if ahead + (missed if worth[n] < 0 else 0) >= self._best
            for race in rounds[n]
        )

    def points(self, scores: Mapping[str, float], adjustments: Iterable[float]) -> float:
        dropped = self.dropped(scores)
        return total([*(score for race, score in scores.items() if race not in dropped), *adjustments])
