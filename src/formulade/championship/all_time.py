"""Each driver's figures across seasons."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from formulade.championship.results import Result, Scoring, name_key, total
from formulade.championship.standings import driver_table


class SeasonResults(NamedTuple):
    results: Sequence[Result]
    scoring: Scoring
    complete: bool = False
    """Only a complete season has a champion."""


class AllTimeLine(NamedTuple):
    name: str
    seasons: int
    starts: int
    wins: int
    poles: int
    podiums: int
    retirements: int
    points: float
    titles: int


def all_time_table(seasons: Iterable[SeasonResults]) -> list[AllTimeLine]:
    """By titles, then wins, then points. A name in other letter case or spacing is the same driver.

    The points are those that counted, and a sprint adds nothing else.
    """
    names: dict[str, str] = {}
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    points: defaultdict[str, list[float]] = defaultdict(list)
    for season in seasons:
        decided = season.complete and bool(season.results)
        for line in driver_table(season.results, season.scoring):
            key = name_key(line.name)
            names.setdefault(key, line.name)
            points[key].append(line.points)
            counts[key].update(wins=line.wins, podiums=line.podiums, titles=int(decided and line.place == 1))
        for result in (result for result in season.results if not result.sprint):
            count = counts[name_key(result.driver)]
            count["starts"] += result.position not in ("DNS", "DNQ")
            count["poles"] += result.pole
            count["retirements"] += result.position == "DNF"
    lines = [
        AllTimeLine(
            name=names[key],
            seasons=len(points[key]),
            starts=count["starts"],
            wins=count["wins"],
            poles=count["poles"],
            podiums=count["podiums"],
            retirements=count["retirements"],
            points=total(points[key]),
            titles=count["titles"],
        )
        for key, count in counts.items()
    ]
    return sorted(lines, key=lambda line: (-line.titles, -line.wins, -line.points, line.name.casefold()))
