"""What braking, an emergency stop and an overshoot cost (rules, parts 5 to 7)."""

from functools import lru_cache

from formulade.engine.car import POOL, Car, Points, points
from formulade.engine.rulebook import Rules

_LONGEST_EMERGENCY_STOP = 6
_EMERGENCY_BRAKES = 3


def most_short(car: Car, blocked: bool) -> int:
    """The most cells by which the car could stop short."""
    if POOL in car.wear:
        return car.wear[POOL] - 1
    return _LONGEST_EMERGENCY_STOP if blocked else car.wear["brakes"]


def price(car: Car, short: int, overshoot: int, factor: int, blocked: bool, rules: Rules) -> Points | None:
    """The cost of stopping so many cells short and overshooting by so many, or None if the car can't pay."""
    wear = car.wear
    if POOL in wear:
        return points(pool=short + overshoot) if short + overshoot < wear[POOL] else None
    if overshoot == 1 and not wear["tyres"] and rules.edition.spins_again:
        overshoot = 0
    return _price(short, overshoot * factor, blocked, wear["brakes"], wear["tyres"])


@lru_cache(maxsize=8192)
def _price(short: int, overshoot_points: int, blocked: bool, brakes: int, tyres: int) -> Points | None:
    if blocked and short > _LONGEST_EMERGENCY_STOP:
        return None
    braking = min(short, _EMERGENCY_BRAKES, brakes) if blocked else short
    rubber = short - braking + overshoot_points
    return points(tyres=rubber, brakes=braking) if braking <= brakes and rubber <= tyres else None
