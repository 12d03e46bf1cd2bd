"""The score of a qualifying lap (rules, part 12)."""

from typing import NamedTuple

from formulade.engine.race import Race

_MINUTE_MS = 60_000


class Timing(NamedTuple):
    rolls: int
    wear: int
    milliseconds: int
    out: bool

    @property
    def minutes(self) -> int:
        return self.milliseconds // _MINUTE_MS

    @property
    def score(self) -> int:
        return self.rolls + self.wear + self.minutes

    @property
    def rank(self) -> tuple[bool, int, int]:
        """The lowest is on pole. Cars that went out are level with each other."""
        return (True, 0, 0) if self.out else (False, self.score, self.milliseconds)


def timing(lap: Race, milliseconds: int) -> Timing:
    """So far, if the lap is not over."""
    (car,), (new,), asked = lap.cars, lap.start.cars, lap.question
    # One die a round, as a qualifying lap has no others.
    rolls = lap.round - lap.start.round + (asked is None or asked.kind == "move")
    return Timing(rolls, sum(new.wear.values()) - sum(car.wear.values()), milliseconds, car.status == "out")
