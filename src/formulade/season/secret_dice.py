"""Dice that can't be rolled again.

A roll depends on the race's secret seed and on its occasion: the round, the car, what it is for, and
how many such rolls came before. After a take-back the same occasion comes round with the same number.
"""

import hmac
from collections.abc import Mapping
from typing import NamedTuple

from formulade.season.waiting import Waiting
from formulade.season.weekend import Weekend


class SecretDice(NamedTuple):
    seed: str
    round: int = 0
    counts: Mapping[str, int] = {}
    """The rolls made so far in that round, by occasion."""

    def number(self, occasion: str, below: int) -> int:
        return int.from_bytes(hmac.digest(self.seed.encode(), occasion.encode(), "sha256")) % below

    def roll(self, weekend: Weekend, waiting: Waiting) -> tuple[int, "SecretDice"]:
        """The number shown, and the dice as they are after it."""
        this_round = weekend.on_track.round if weekend.on_track else 0
        purpose = f"qualifying {waiting.purpose}" if weekend.lap else waiting.purpose
        counts = self.counts if this_round == self.round else {}
        occasion = f"{this_round}/{waiting.seat}/{purpose}/d{len(waiting.options)}"
        count = counts.get(occasion, 0)
        face = waiting.options[self.number(f"{occasion}/{count}", len(waiting.options))]
        return face.value, SecretDice(self.seed, this_round, {**counts, occasion: count + 1})
