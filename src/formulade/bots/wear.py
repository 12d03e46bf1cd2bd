"""What the other cars make wear worth. A lone car is never blocked or hit, so the guide leaves this out."""

from functools import lru_cache

from formulade.engine.car import POOL, Points
from formulade.engine.rulebook import Rules

_OUT_COST = 25.0
"""How many rounds slower a driver would finish, rather than go out."""
_FORGIVEN_COST = 4.0
"""What a lost move and a standing start come to."""
_LOST_A_ROUND = {"chassis": 0.015, "engine": 0.015, "suspension": 0.015, POOL: 0.08}
"""Roughly how fast the black die takes the points of each vital part, in a full field."""
_MOST_ROUNDS = 40
_RESERVE = {"tyres": 0.8, "brakes": 0.6}
"""What having none left for an emergency stop costs, far from the flag. Each point in hand halves it."""


def burden(wear: Points, rounds_left: int, rules: Rules) -> float:
    """The rounds that traffic is likely to cost a car with this wear."""
    return _burden(tuple(wear.items()), min(rounds_left, _MOST_ROUNDS), rules.forgiving)


@lru_cache(maxsize=1 << 15)
def _burden(wear: tuple[tuple[str, int], ...], rounds_left: int, forgiving: bool) -> float:
    total = 0.0
    for part, left in wear:
        if part in _LOST_A_ROUND:
            loss, chance_of_losing_all = _LOST_A_ROUND[part] * rounds_left, 1.0
            for point in range(1, left + 1):
                chance_of_losing_all *= loss / (point + loss)
            total += (_FORGIVEN_COST if forgiving else _OUT_COST) * chance_of_losing_all
        else:
            total += _RESERVE.get(part, 0) * 0.5**left * rounds_left / _MOST_ROUNDS * 2
    return total
