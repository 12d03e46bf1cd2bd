"""The drivers' and the constructors' tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import NamedTuple

from formulade.championship.points import BestRounds, races_of, scores_of
from formulade.championship.results import Result, Scoring, total

PODIUM = 3


class Standing(NamedTuple):
    place: int
    """Shared by those whom neither points nor countback can part."""
    name: str
    points: float
    """Those that count."""
    finishes: tuple[int, ...]
    """Every classified position in a full race, dropped or not, best first."""
    scores: dict[str, float]
    """By race, without adjustments. A race missed is left out."""
    adjustments: dict[str, float]
    """By race. They count even where the score is dropped."""
    dropped: frozenset[str]
    """The races whose scores don't count."""

    @property
    def wins(self) -> int:
        return self.finishes.count(1)

    @property
    def podiums(self) -> int:
        return sum(position <= PODIUM for position in self.finishes)

    @property
    def gross(self) -> float:
        """The points with nothing dropped."""
        return total([*self.scores.values(), *self.adjustments.values()])


def rank(points: float, finishes: Iterable[int]) -> tuple[float, ...]:
    """Lower is better: points, then more wins, then more second places, and so on."""
    # Sorted finishes first differ at the best position that one has more of; `inf` stands for no more.
    return (-points, *sorted(finishes), inf)


def driver_table(results: Sequence[Result], scoring: Scoring, entrants: Iterable[str] = ()) -> list[Standing]:
    """Best first. `results` are in the calendar's order. `entrants` are listed even with no result."""
    return _table(results, scoring, entrants, lambda result: result.driver)


def team_table(results: Sequence[Result], scoring: Scoring, entrants: Iterable[str] = ()) -> list[Standing]:
    """Best first. Points stay with the team that each result names, and a team drops none."""
    return _table(results, scoring._replace(best=None), entrants, lambda result: result.team)


def _table(
    results: Sequence[Result], scoring: Scoring, entrants: Iterable[str], name_of: Callable[[Result], str]
) -> list[Standing]:
    scored: defaultdict[str, list[tuple[Result, float]]] = defaultdict(list, {name: [] for name in entrants})
    for result, score in zip(results, scores_of(results, scoring), strict=True):
        scored[name_of(result)].append((result, score))
    scored.pop("", None)
    best = BestRounds(races_of(results), scoring.best)
    lines = []
    for name, own in scored.items():
        scores: dict[str, float] = {}
        adjustments: dict[str, float] = {}
        for result, score in own:
            scores[result.race] = scores.get(result.race, 0) + score
            if result.adjustment:
                adjustments[result.race] = adjustments.get(result.race, 0) + result.adjustment
        finishes = tuple(sorted([r.position for r, _ in own if isinstance(r.position, int) and not r.sprint]))
        points = best.points(scores, adjustments.values())
        line = (name, points, finishes, scores, adjustments, best.dropped(scores))
        lines.append((rank(points, finishes), name.casefold(), line))
    lines.sort()
    table: list[Standing] = []
    place, ahead = 0, None
    for number, (key, _, line) in enumerate(lines, 1):
        if key != ahead:
            place, ahead = number, key
        table.append(Standing(place, *line))
    return table
