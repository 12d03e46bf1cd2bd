"""What braking, an emergency stop and an overshoot cost (rules, parts 5 to 7)."""

from collections.abc import Callable
from functools import cache, lru_cache

from formulade.engine.car import POOL, Car, Points, points
from formulade.engine.rulebook import Rules

_LONGEST_EMERGENCY_STOP = 6
_EMERGENCY_BRAKES = 3
_points = cache(points)

Tariff = Callable[[int, int], Points | None]
"""The cost of stopping so many cells short and overshooting by so many, or None if the car can't pay."""


def most_short(car: Car, blocked: bool, rules: Rules) -> int:
    """The most cells by which the car could stop short."""
    if POOL in car.wear:
        return car.wear[POOL] - 1
    return _LONGEST_EMERGENCY_STOP if blocked or rules.edition.emergency_braking else car.wear["brakes"]


def price(car: Car, short: int, overshoot: int, factor: int, blocked: bool, rules: Rules) -> Points | None:
    return tariff(car, factor, blocked, rules)(short, overshoot)


def tariff(car: Car, factor: int, blocked: bool, rules: Rules) -> Tariff:
    wear, edition = car.wear, rules.edition
    if POOL in wear:
        return _pool_tariff(wear[POOL])
    return _tariff(
        factor, blocked or edition.emergency_braking, wear["brakes"], wear["tyres"], edition.spins_again
    )


@lru_cache(maxsize=256)
def _pool_tariff(pool: int) -> Tariff:
    @cache
    def cost(short: int, overshoot: int) -> Points | None:
        return _points(pool=short + overshoot) if short + overshoot < pool else None

    return cost


@lru_cache(maxsize=1024)
def _tariff(factor: int, emergency: bool, brakes: int, tyres: int, spins_again: bool) -> Tariff:
    @cache
    def cost(short: int, overshoot: int) -> Points | None:
        if emergency and short > _LONGEST_EMERGENCY_STOP:
            return None
        if overshoot == 1 and not tyres and spins_again:
            overshoot = 0
        braking = min(short, _EMERGENCY_BRAKES, brakes) if emergency else short
        rubber = short - braking + overshoot * factor
        return _points(tyres=rubber, brakes=braking) if braking <= brakes and rubber <= tyres else None

    return cost
