"""Fits the few numbers that turn estimates into chances, to the order in which cars really finished."""

import numpy as np
from numpy.typing import NDArray

from formulade.bots.evaluator.finishing import PLAIN_BLEND, Contest, Runners
from formulade.bots.evaluator.net import Net
from formulade.bots.solver.packing import Values
from formulade.engine.car import MAX_CARS
from formulade.study.training.fitting import estimate_of
from formulade.study.training.self_play import Samples

_ROUNDS_OF_FITTING = 3
_NUDGE = 0.02
_PRIOR = 20
"""Holds the numbers near the plain ones where the races are too few to say."""
_WEIGHTS = np.array([1, *[0.05] * (MAX_CARS - 1)])
"""Of each place. The win matters most."""
_AT_ONCE = 64


def calibrated(net: Net, samples: Samples) -> Net:
    """The most likely blend, by Fisher's scoring."""
    # A quarter of the whole positions are enough.
    rows = np.flatnonzero(samples.story["plain"] & (samples.story["whole"] % 4 == 1))
    if not len(rows):
        return net
    runners, happened = _results(net, Samples(samples.numbers[rows], samples.story[rows]))
    blend = PLAIN_BLEND
    for _ in range(_ROUNDS_OF_FITTING):
        chances = _chances(runners, blend)
        slopes = (
            np.array([_chances(runners, blend + _NUDGE * way) - chances for way in np.eye(len(blend))])
            / _NUDGE
        )
        scores = _WEIGHTS * slopes / (chances + 1e-3)
        information = np.einsum("apsn,bpsn->ab", slopes, scores) + _PRIOR * np.eye(len(blend))
        gradient = np.einsum("apsn,psn->a", scores, happened - chances) + _PRIOR * (PLAIN_BLEND - blend)
        blend = (blend + np.linalg.solve(information, gradient)).astype(np.float32)
    return net._replace(blend=blend)


def _results(net: Net, samples: Samples) -> tuple[Runners, NDArray[np.bool]]:
    """The positions of these samples, and whether each car finished next, second next, and so on."""
    story = samples.story
    positions, position = np.unique(story["whole"], return_inverse=True)

    def by_seat(values: NDArray[np.generic] | int, absent: float = 0) -> Values:
        table = np.full((len(positions), MAX_CARS), absent, np.float32)
        table[position, story["seat"]] = values
        return table

    rounds, spread, out = estimate_of(net, samples.numbers)
    standing = (by_seat(story[name]) for name in ("waits", "turn", "next_at"))
    places = by_seat(np.where(story["place"], story["place"], np.inf), np.inf)
    ahead = (places[:, None, :] < places[:, :, None]).sum(2, keepdims=True)
    happened = (ahead == np.arange(MAX_CARS)) & np.isfinite(places)[..., None]
    return Runners(by_seat(rounds, 1), by_seat(spread, 1), by_seat(out), by_seat(1), *standing), happened


def _chances(runners: Runners, blend: NDArray[np.floating]) -> NDArray[np.float64]:
    parts = range(0, len(runners.rounds), _AT_ONCE)
    contests = (Contest(Runners(*(each[n : n + _AT_ONCE] for each in runners)), blend) for n in parts)
    return np.concatenate([contest.places()[0] for contest in contests], dtype=np.float64)
