"""From each car's estimate to the chances of each place.

Cars finish in whole rounds. A car that needs 1.3 turns for certain needs one with a chance of 0.7, and
otherwise two; its spread blurs that. Of two that finish in one round, the one that moves first is ahead.
"""

from typing import NamedTuple

import numpy as np
from propcache import cached_property

from formulade.bots.solver.packing import Values

PLAIN_BLEND = np.array([1, 1, 1, 1, 0], np.float32)
"""Factors on the spread far from the flag and near it. What moving first and a lead in cells are worth in a
tie, some rounds before it. A factor on how far each estimate is from the field's mean, less 1."""
_STEPS = np.arange(-5, 6, dtype=np.float32)[:, None, None]
_EDGES = np.array([-99, *(_STEPS.ravel()[1:] - 0.5), 99], np.float32)[:, None, None]
_LEAD_IN_CELLS = 5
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


def finished_by(rounds: Values, spread: Values) -> Values:
    """The chance of having finished, so many rounds after the mean: a ramp, blurred by logistic noise."""
    bends = np.array([rounds + 1, rounds])
    blur = np.log1p(np.exp(np.maximum(np.abs(bends) / -spread, -30)))
    return between(between(bends[0], 0, 1) + spread * (blur[0] - blur[1]), 0, 1)


class Contest:
    """Among the cars still racing. Its places count from the first that is still to be taken."""

    def __init__(self, runners: Runners, blend: Values) -> None:
        rounds, spread, out, racing, waits, turn, next_at = runners
        far, near, moving_first, leading, stretch = blend.tolist()
        flag = rounds + waits - 1
        closeness = np.exp(rounds / -6)
        mean = (flag * racing).sum(1, keepdims=True) / (racing.sum(1, keepdims=True) + _TINY)
        flag = flag + stretch * (1 - closeness) ** 2 * (flag - mean)
        spread = spread * (far + (near - far) * closeness)
        # The first axis is the round in which the car finishes, counted from this one.
        middle, step = np.rint(flag), np.maximum(1.2 * spread, 1)
        when = middle + step * _STEPS
        by_then = finished_by(middle - flag - 0.5 + step * _EDGES, spread)
        self._out, self._racing = out * racing, racing
        self._when = (by_then[1:] - by_then[:-1]) * (racing - self._out)

        # A new first axis is the rival's seat.
        def theirs(values: Values) -> Values:
            return values.T[:, None, :, None]

        lead = np.where(
            theirs(waits) == waits,
            moving_first * np.sign(turn - theirs(turn)),
            leading * np.tanh((theirs(next_at) - next_at) / _LEAD_IN_CELLS),
        )
        moves_between = np.maximum(2 * when - waits - theirs(waits), 1e-3)
        tie = 0.5 * between(lead / moves_between, -1, 1) - 0.5
        self._rivals = theirs(racing) * (
            np.arange(flag.shape[1]) != np.arange(flag.shape[1])[:, None, None, None]
        )
        self._beaten = finished_by(when + tie - theirs(flag), theirs(spread)) * (
            self._rivals * theirs(1 - out)
        )
        first = (self._when * (1 - self._beaten).prod(0)).sum(0)
        someone = 1 - (self._out + (1 - racing)).prod(1, keepdims=True)
        self.first: Values = first * (someone / (first.sum(1, keepdims=True) + _TINY))
        """The chance of being the next to take the flag."""

    @cached_property
    def places(self) -> tuple[Values, Values]:
        """By position, seat and place: the chance of finishing there, and of ranking there though out."""
        out, seats = self._out, self._out.shape[1]
        # Of two cars that go out, either is as likely to have got further.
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
