"""What each compound does on a dry and a wet track (rules, part 11)."""

from typing import NamedTuple

from formulade.engine.car import Car, Compound
from formulade.engine.rulebook import DEFAULT_RULES, Rules

LONGEST_SLIDE = 3


class Grip(NamedTuple):
    factor: int
    """Tyre points for each cell of overshoot."""
    slide: int = 0
    extra: int = 0
    """Cells that the driver may add to a roll."""
    lost: int = 0
    """Cells taken from a roll."""


_HARD, _HARD_IN_RAIN = Grip(1), Grip(1, slide=LONGEST_SLIDE)
_WET, _WET_IN_RAIN = Grip(2), Grip(1, slide=1)
_SOFT_BY_AGE = (Grip(2, extra=1), Grip(2), Grip(3, lost=1))
_WORN_OUT = Grip(3)
_THIRD_LAP = 2


def compounds(rules: Rules) -> tuple[Compound, ...]:
    return ("hard", "soft", "wet") if rules.compounds else ("hard",)


def grip(car: Car, raining: bool, rules: Rules = DEFAULT_RULES) -> Grip:
    if car.compound == "hard":
        return _HARD_IN_RAIN if raining else _HARD
    age = min(max(car.lap - car.fitted, 0), _THIRD_LAP)
    if car.compound == "wet":
        worn_out = age == _THIRD_LAP and rules.edition.wets_wear_out
        return _WET_IN_RAIN if raining else _WORN_OUT if worn_out else _WET
    dry = _SOFT_BY_AGE[age]
    if raining:
        return Grip(dry.factor, slide=LONGEST_SLIDE)
    return _WORN_OUT if dry.lost and not rules.edition.softs_lose_a_cell else dry
