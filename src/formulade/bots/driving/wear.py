"""What the other cars make wear worth. A lone car is never blocked or hit, so the guide leaves this out."""

from functools import lru_cache

from formulade.engine.car import POOL

OUT_COST = 25.0
"""How many rounds slower a driver would finish, rather than go out."""
_FORGIVEN_COST = 4.0
"""What a lost move and a standing start come to."""
_LOST_A_ROUND = {"chassis": 0.015, "engine": 0.015, "suspension": 0.015, POOL: 0.08}
"""Roughly how fast the black die takes the points of each vital part, in a full field."""
_MOST_ROUNDS = 40
_RESERVE = {"tyres": 1.6, "brakes": 1.2}
"""What having none left for an emergency stop costs, far from the flag. Each point in hand halves it."""


@lru_cache(maxsize=1 << 14)
def burden(part: str, left: int, rounds_left: int, forgiving: bool) -> float:
    """The rounds that traffic is likely to cost a car with so much left of this part."""
    rounds_left = min(rounds_left, _MOST_ROUNDS)
    if part not in _LOST_A_ROUND:
        return _RESERVE.get(part, 0) * 0.5**left * rounds_left / _MOST_ROUNDS
    loss, chance_of_losing_all = _LOST_A_ROUND[part] * rounds_left, 1.0
    for point in range(1, left + 1):
        chance_of_losing_all *= loss / (point + loss)
    return (_FORGIVEN_COST if forgiving else OUT_COST) * chance_of_losing_all


@lru_cache(maxsize=1 << 14)
def added_burden(part: str, left: int, spent: int, rounds_left: int, forgiving: bool) -> float:
    return burden(part, left - spent, rounds_left, forgiving) - burden(part, left, rounds_left, forgiving)
