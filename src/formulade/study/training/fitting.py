"""Fits the net to the samples, by temporal differences.

How a car's race ended is mostly luck. So the target for its rounds and its risk is the net's own estimate a
few turns later, plus the turns driven, less the luck of the rolls. Only the spread is fitted to results.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from formulade.bots.evaluator.finishing import PLAIN_BLEND, finished_by
from formulade.bots.evaluator.net import (
    DELAY,
    DRAG,
    HAZARD,
    OUTPUTS,
    PERIL,
    SPREAD,
    Estimate,
    Net,
    estimate_from,
    scaled,
    scales,
)
from formulade.bots.evaluator.solo import FACTS
from formulade.bots.solver.packing import Values
from formulade.study.training.self_play import Samples

_HIDDEN = ((48, 16), (24, 8))
"""The units of each layer that serve the rounds, and those that serve the risk. Crashes are so few that the
risk needs a small net of its own, held back harder."""
_TRACES = (1, 1, 0.97, 0.93, 0.9, *[0.85] * 5)
"""For each pass over the samples: how much of a target comes from beyond the car's next sample (lambda)."""
_BATCH = 1024
_RATE, _DECAYS = 3e-3, np.array([0.1, 0.2], np.float32)
_USUAL_DRAG = 1.0
_WEIGHT_OF_SPREAD = 0.03
_WORST_MISS = 4
_NUDGE = 0.05
_NUDGED = np.array([[1 - _NUDGE], [1 + _NUDGE]], np.float32)


def fitted_net(samples: Samples, seed: int) -> Net:
    """It scales the samples' inputs in place."""
    rng, (numbers, story) = np.random.default_rng(seed), samples
    inputs = numbers[:, FACTS:]
    some = inputs[:: 1 + len(inputs) // 100_000].astype(np.float64)
    mean, scale = some.mean(0).astype(np.float32), 1 / np.maximum(some.std(0), 0.2).astype(np.float32)
    inputs -= mean
    inputs *= scale
    net, links, decays = _untrained(inputs.shape[1], rng)
    steps = len(_TRACES) * -(-len(numbers) // _BATCH)
    adam = _Adam(net.weights, links, decays, steps)
    known = np.where(story["plain"] & (story["place"] > 0), story["rounds"], 0).astype(np.float32)
    for trace in _TRACES:
        rounds, _, out = estimate_of(net, numbers)
        # A car that goes out says nothing of how long it would have taken.
        unknown = story["strays"] | ((story["to_come"] == 0) & (story["place"] == 0))
        rounds = _targets(story["to_come"], rounds, story["turns"], unknown, trace)
        crash = ((story["to_come"] == 0) & (story["place"] == 0)).astype(np.float32)
        out = _targets(story["to_come"], out, crash, story["strays"], trace)
        order = rng.permutation(len(numbers))
        for rows in np.split(order, range(_BATCH, len(order), _BATCH)):
            adam.step(_gradients(net, numbers[rows], rounds[rows], out[rows], known[rows]))
    inputs /= scale
    inputs += mean
    net.weights[0] *= scale[:, None]
    net.weights[1] -= mean @ net.weights[0]
    return net


def estimate_of(net: Net, numbers: Values) -> Estimate:
    parts = [net.estimate(numbers[n : n + 4 * _BATCH]) for n in range(0, len(numbers), 4 * _BATCH)]
    return Estimate(*map(np.concatenate, zip(*parts, strict=True)))


def _untrained(inputs: int, rng: np.random.Generator) -> tuple[Net, list[Values], list[Values]]:
    """With, for each array of weights, 1 where they may be other than 0, and how fast they decay."""
    serves = [*(np.repeat([0, 1], units) for units in _HIDDEN), np.isin(OUTPUTS, (HAZARD, PERIL)).astype(int)]
    joins = [np.ones((inputs, len(serves[0])), bool), *(a[:, None] == b for a, b in pairwise(serves))]
    weights, links, decays = [], [], []
    for joined, unit in zip(joins, serves, strict=True):
        link, nothing = joined.astype(np.float32), np.zeros(len(unit), np.float32)
        weights += [rng.standard_normal(link.shape, np.float32) * link / np.sqrt(link.sum(0)), nothing.copy()]
        links += [link, nothing + 1]
        decays += [_DECAYS[unit], nothing]
    weights[-2] *= 0
    weights[-1][DRAG] = _USUAL_DRAG
    return Net(weights, PLAIN_BLEND), links, decays


def _targets(
    to_come: NDArray[np.int16], now: Values, gain: Values, unknown: NDArray[np.bool], trace: float
) -> Values:
    """Backwards from each car's last sample. Where the next step is unknown, the estimate stands."""
    targets, rows = now.copy(), np.flatnonzero(to_come == 0)
    later: Values = np.zeros(len(rows), np.float32)
    while len(rows):
        targets[rows] = np.where(unknown[rows], now[rows], gain[rows] + later)
        rows = rows[(rows > 0) & (to_come[rows - 1] > 0)]
        later = now[rows] + trace * (targets[rows] - now[rows])
        rows = rows - 1
    return targets


def _gradients(net: Net, numbers: Values, rounds: Values, out: Values, driven: Values) -> list[Values]:
    """Of the squared error in rounds, and the log losses of going out and of the round of finishing."""
    *layers, outputs = net.layers(numbers)
    terms = scaled(numbers, outputs)
    estimate, slope = estimate_from(numbers, terms), np.empty_like(outputs)
    miss = np.clip(estimate.rounds - rounds, -_WORST_MISS, _WORST_MISS)
    slope[:, [DELAY, DRAG]] = miss[:, None] * scales(numbers)[:, [DELAY, DRAG]]
    surprise = 1 - out / np.maximum(estimate.out, 1e-6)
    slope[:, [HAZARD, PERIL]] = np.clip(surprise[:, None] * terms[:, [HAZARD, PERIL]], -1, 1)
    late, spreads = driven - estimate.rounds, estimate.spread * _NUDGED
    narrow, wide = np.log(np.maximum(finished_by(late, spreads) - finished_by(late - 1, spreads), 0) + 1e-3)
    slope[:, SPREAD] = _WEIGHT_OF_SPREAD * (driven > 0) * (narrow - wide) / (2 * _NUDGE)
    gradients: list[Values] = []
    for layer, weights in zip(layers[::-1], net.weights[-2::-2], strict=True):
        gradients += [slope.sum(0), layer.T @ slope]
        if layer is not layers[0]:
            slope = slope @ weights.T * (layer > 0)
    return gradients[::-1]


class _Adam:
    """With weight decay, and a rate that falls to nothing."""

    def __init__(self, weights: list[Values], links: list[Values], decays: list[Values], steps: int) -> None:
        self._steps, self._taken = steps, 0
        self._arrays = [
            (each, link, decay, np.zeros_like(each), np.zeros_like(each))
            for each, link, decay in zip(weights, links, decays, strict=True)
        ]

    def step(self, gradients: list[Values]) -> None:
        self._taken += 1
        rate, so_far = _RATE * (1 - self._taken / self._steps), (1 - 0.999**self._taken) ** 0.5
        for (weights, link, decay, mean, square), gradient in zip(self._arrays, gradients, strict=True):
            # The small term keeps a silent unit's numbers out of the slow range near 0.
            mean += 0.1 * (gradient - mean) + 1e-12
            square += 0.001 * (gradient * gradient - square) + 1e-15
            weights -= rate * (so_far * link * mean / np.sqrt(square) + decay * weights)
