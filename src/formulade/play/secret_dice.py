"""Dice that can't be rolled again, and that anyone can check once the race is over.

A roll depends on the race's secret seed and on its occasion: the round, the car, what it is for, and
how many such rolls came before. After a take-back the same occasion comes round with the same number.
In the daily challenge the die is no part of the occasion, so that every gear has the same luck.
"""

import hashlib
import hmac
import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from formulade.engine.dice import Face
from formulade.play.waiting import Waiting
from formulade.play.weekend import Weekend

_SHADES_OF_LUCK = 120
"""Every die's number of faces divides it, so each face is as likely as the next."""


def new_seed() -> str:
    return secrets.token_hex(32)


class Roll(NamedTuple):
    value: int
    occasion: str
    dice: "SecretDice"
    """As they are after it."""


class SecretDice(NamedTuple):
    seed: str
    round: int = 0
    counts: Mapping[str, int] = {}
    """The rolls made so far in that round, by occasion."""

    @property
    def seed_hash(self) -> str:
        """Published at the start, which binds the server to every roll."""
        return hashlib.sha256(self.seed.encode()).hexdigest()

    def number(self, occasion: str, below: int) -> int:
        return int.from_bytes(hmac.digest(self.seed.encode(), occasion.encode(), "sha256")) % below

    def roll(self, weekend: Weekend, waiting: Waiting) -> Roll:
        this_round = weekend.on_track.round if weekend.on_track else 0
        purpose = (
            f"qualifying {waiting.purpose}"
            if weekend.on_track and weekend.on_track.rules.qualifying
            else waiting.purpose
        )
        return self.roll_in(this_round, waiting.seat, purpose, waiting.options, bool(weekend.setup.daily))

    def roll_in(
        self, this_round: int, seat: int, purpose: str, die: Sequence[Face], same_luck: bool = False
    ) -> Roll:
        counts = self.counts if this_round == self.round else {}
        kind = f"{this_round}/{seat}/{purpose}/{'luck' if same_luck else f'd{len(die)}'}"
        count = counts.get(kind, 0)
        shades = _SHADES_OF_LUCK if same_luck else len(die)
        face = die[self.number(f"{kind}/{count}", shades) * len(die) // shades]
        return Roll(
            face.value, f"{kind}/{count}", SecretDice(self.seed, this_round, {**counts, kind: count + 1})
        )
