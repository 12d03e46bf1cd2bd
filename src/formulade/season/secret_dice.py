"""Dice that can't be rolled again.

A roll depends on the race's secret seed and on its occasion: the round, the car, what it is for, and
how many such rolls came before. After a take-back the same occasion comes round with the same number.
"""

import hmac
from collections.abc import Mapping
from typing import NamedTuple

from formulade.season.weekend import Waiting, Weekend


class SecretDice(NamedTuple):
    seed: str
    round: int = 0
    counts: Mapping[str, int] = {}
    """The rolls made so far in that round, by occasion."""

    def roll(self, weekend: Weekend, waiting: Waiting) -> tuple[int, "SecretDice"]:
        """The number shown, and the dice as they are after it."""
        this_round = weekend.race.round if weekend.race else 0
        counts = self.counts if this_round == self.round else {}
        occasion = f"{this_round}/{waiting.seat}/{waiting.purpose}/d{len(waiting.options)}"
        count = counts.get(occasion, 0)
        digest = hmac.digest(self.seed.encode(), f"{occasion}/{count}".encode(), "sha256")
        face = waiting.options[int.from_bytes(digest) % len(waiting.options)]
        return face.value, SecretDice(self.seed, this_round, {**counts, occasion: count + 1})
