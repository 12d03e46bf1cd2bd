"""What each compound does on a dry and a wet track (rules, part 11)."""

from typing import NamedTuple

from formulade.engine.car import Car, Compound
from formulade.engine.rulebook import Rules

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


def compounds(rules: Rules) -> tuple[Compound, ...]:
    return ("hard", "soft", "wet") if rules.compounds else ("hard",)


def grip(car: Car, raining: bool) -> Grip:
    if car.compound == "hard":
        return _HARD_IN_RAIN if raining else _HARD
    if car.compound == "wet":
        return _WET_IN_RAIN if raining else _WET
    dry = _SOFT_BY_AGE[min(max(car.lap - car.fitted, 0), len(_SOFT_BY_AGE) - 1)]
    return Grip(dry.factor, slide=LONGEST_SLIDE) if raining else dry
