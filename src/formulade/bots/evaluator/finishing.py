"""From each car's estimate to the chances of each place.

Cars finish in whole rounds. A car that needs 1.3 turns for certain needs one with a chance of 0.7, and
otherwise two; its spread blurs that. Of two that finish in one round, the one that moves first is ahead.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formulade.bots.solver.packing import Values

PLAIN_BLEND = np.array([1, 1, 0, 0.5, 1.5, 0], np.float32)
"""Factors on the spread far from the flag and near it, and how much wider it is for being late than early.
What moving first and a lead in cells are worth in a tie, some rounds before it. How far each estimate is
stretched from the field's mean."""
_EDGES = np.arange(-5.5, 6, dtype=np.float32)[:, None, None]
_LEAD_IN_CELLS = 8
_BALANCING = 4
_TINY = 1e-20


class Runners(NamedTuple):
    """Each is by position and seat."""

    rounds: Values
    spread: Values
    out: Values
    racing: Values
    waits: Values
    turn: Values
    next_at: Values


def between(values: Values, least: float, most: float) -> Values:
    """`np.clip`, in a quarter of its time for small arrays."""
    return np.minimum(np.maximum(values, least), most)


def finished_by(rounds: Values, spread: Values, skew: float = 0) -> Values:
    """The chance of having finished, so many rounds after the mean: a ramp, blurred by logistic noise."""
    bends = np.array([rounds + 1, rounds])
    skewed = spread * (1 + skew * np.tanh((rounds + 0.5) / (3 * spread)))
    blur = np.log1p(np.exp(np.maximum(np.abs(bends) / -skewed, -30)))
    return between(between(bends[0], 0, 1) + skewed * (blur[0] - blur[1]), 0, 1)


@cache
def others(seats: int) -> Values:
    """1 for each pair of different seats."""
    return 1 - np.eye(seats, dtype=np.float32)


class Contest:
    """Among the cars still racing. Its places count from the first that is still to be taken."""

    def __init__(self, runners: Runners, blend: NDArray[np.floating]) -> None:
        rounds, spread, out, racing, waits, turn, next_at = runners
        far, near, skew, moving_first, leading, stretch = blend.tolist()
        flag = rounds + waits - 1
        closeness = np.exp(rounds / -6)
        mean = (flag * racing).sum(1, keepdims=True) / (racing.sum(1, keepdims=True) + _TINY)
        flag = flag + stretch * (1 - closeness) ** 2 * (flag - mean)
        spread = spread * (far + (near - far) * closeness)
        # The axes are the rival's seat, the round of finishing (this one is 0), the position and the seat.
        # Each car's likely rounds are tried, several at a time if there are many.
        step = np.maximum(1.2 * spread, 1)
        edges = np.rint(flag) + step * _EDGES

        def theirs(values: Values) -> Values:
            return values.T[:, None, :, None]

        by_then = finished_by(edges - 0.5 - theirs(flag), theirs(spread), skew)
        own = by_then.diagonal(0, 0, 3).copy()
        own[0], own[-1] = 0, 1
        self._out, self._racing = out * racing, racing
        self._when = np.maximum(own[1:] - own[:-1], 0) * (racing - self._out)
        moves_between = 2 * edges[:-1] + (step - waits) - theirs(waits)
        sooner = np.sign(turn - theirs(turn)) * (theirs(waits) == waits)
        lead = moving_first * sooner + leading * np.tanh((theirs(next_at) - next_at) / _LEAD_IN_CELLS)
        edge = np.where(moves_between > 0.5, np.tanh(lead / np.maximum(moves_between, 0.5) * 2), sooner)
        loses_tie = 0.5 + edge * (0.5 / step)
        self._rivals = theirs(racing) * others(flag.shape[1])[:, None, None]
        by_then *= self._rivals * theirs(1 - out)
        tied = by_then[:, 1:] - by_then[:, :-1]
        self._beaten = by_then[:, :-1] + loses_tie * tied
        # A car that wins one tie in a round is likely to win the others, so it is tried early and late in it.
        unbeaten, swing = 1 - self._beaten, loses_tie * (1 - loses_tie) * tied
        first = (self._when * ((unbeaten + swing).prod(0) + (unbeaten - swing).prod(0))).sum(0)
        someone = 1 - (self._out + (1 - racing)).prod(1, keepdims=True)
        self.first: Values = first * (someone / (first.sum(1, keepdims=True) + _TINY))
        """The chance of being the next to take the flag."""

    def cars_ahead(self) -> Values:
        """How many to expect. Of two cars that go out, either is as likely to have got further."""
        if_out = (self._racing - self._out / 2).sum(1, keepdims=True) - (1 - self._out / 2)
        ahead: Values = (self._when * self._beaten.sum(0)).sum(0) + self._out * if_out
        return ahead

    def places(self) -> tuple[Values, Values]:
        """By position, seat and place: the chance of finishing there, and of ranking there though out."""
        out, seats = self._out, self._out.shape[1]
        beaten = np.concatenate([self._beaten, self._rivals * (1 - out / 2).T[:, None, :, None]], axis=1)
        ahead = np.zeros((seats + 1, *beaten.shape[1:]), np.float32)
        ahead[0] = 1
        for count, rival in enumerate(beaten, 1):
            passed = ahead[:count] * rival
            ahead[:count] -= passed
            ahead[1 : count + 1] += passed
        retired = (ahead[:-1, -1] * out).transpose(1, 2, 0)
        later = (ahead[1:-1, :-1] * self._when).sum(1).transpose(1, 2, 0)
        # Ties were settled pair by pair, so the sums over cars and over places need mending.
        of_a_car = np.maximum(self._racing - out - self.first, 0)[..., None]
        is_taken = np.arange(1, seats) < self._racing.sum(1, keepdims=True)
        later += 1e-9 * is_taken[:, None]
        of_a_place = np.maximum(is_taken - retired[..., 1:].sum(1), 1e-9)[:, None]
        for _ in range(_BALANCING):
            later *= of_a_place / (later.sum(1, keepdims=True) + _TINY)
            later *= of_a_car / (later.sum(2, keepdims=True) + _TINY)
        return np.concatenate([self.first[..., None], later], axis=2), retired
