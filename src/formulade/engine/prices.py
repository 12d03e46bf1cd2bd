"""What braking, an emergency stop and an overshoot cost (rules, parts 5 to 7)."""

from functools import lru_cache

from formulade.engine.car import Car, Points, points

_LONGEST_EMERGENCY_STOP = 6
_EMERGENCY_BRAKES = 3


def most_short(car: Car, blocked: bool) -> int:
    """The most cells by which the car could stop short."""
    return _LONGEST_EMERGENCY_STOP if blocked else car.wear["brakes"]


@lru_cache(maxsize=8192)
def price(short: int, overshoot_points: int, blocked: bool, brakes: int, tyres: int) -> Points | None:
    """The cost to a car with these brakes and tyres left, or None if it can't pay."""
    if blocked and short > _LONGEST_EMERGENCY_STOP:
        return None
    braking = min(short, _EMERGENCY_BRAKES, brakes) if blocked else short
    rubber = short - braking + overshoot_points
    return points(tyres=rubber, brakes=braking) if braking <= brakes and rubber <= tyres else None
