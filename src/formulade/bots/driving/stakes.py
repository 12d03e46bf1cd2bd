"""What a round is worth to a driver who wants to win, and otherwise wants to finish.

One with a fair chance gains much from a round saved, so it takes risks. One that is far ahead, or out of the
running, gains almost nothing, so it looks after the car.
"""

from collections.abc import Iterable
from math import exp, sqrt

from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.wear import OUT_COST

_A_ROUND = 0.015
"""What a round is worth for its own sake, in wins. A finish is worth `OUT_COST` times as much."""
_HURRY = 0.2
"""How much of that counts against sparing the car, so that one with nothing to gain keeps out of trouble."""
_LEAST_WORRY = {"chassis": 0.7}
"""A close race is where cars touch most, and keeping clear costs little."""
_MOST_EXPONENT = 50


class Stakes:
    def __init__(self, rounds: float, rivals: Iterable[float], luck: float = CHAMPION.luck) -> None:
        """From the rounds that the car has left, and those of its rivals."""
        self._rounds, self._luck = rounds, luck * sqrt(max(rounds, 1))
        self._odds_against = sum([self._odds(rounds - theirs) for theirs in rivals])
        self.chance = chance = 1 / (1 + self._odds_against)
        """Of winning."""
        gain = chance * (1 - chance) / self._luck
        self.a_round = gain + _A_ROUND
        """What a round is worth, in wins."""
        self._worry = (chance / OUT_COST + _A_ROUND) / (gain + _HURRY * _A_ROUND)

    def worry(self, part: str) -> float:
        """How much of the price of damage to heed: most when far ahead, least in a close race."""
        return max(self._worry, _LEAST_WORRY[part]) if part in _LEAST_WORRY else self._worry

    def felt(self, rounds: float) -> float:
        """How bad it would be to have so many rounds left. A gamble scores well behind, and badly ahead."""
        lost = rounds - self._rounds
        chance = 1 / (1 + self._odds_against * self._odds(lost))
        return self._rounds + (self.chance - chance + _A_ROUND * lost) / self.a_round

    def _odds(self, behind: float) -> float:
        exponent = behind / self._luck
        return exp(exponent if exponent < _MOST_EXPONENT else _MOST_EXPONENT)
