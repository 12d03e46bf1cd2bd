"""The net that all cars share. It corrects what a car could expect alone for the race round it."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from formulade.bots.evaluator.finishing import between
from formulade.bots.evaluator.solo import FACTS, RISK, ROUNDS
from formulade.bots.solver.packing import Values

DELAY, DRAG, SPREAD, HAZARD, PERIL = OUTPUTS = range(5)
"""Rounds lost soon and in each round to come. Then the logarithms of factors on the spread, on the hazard of
each round, and on the lone car's risk."""
_LUCK = 0.16
"""Times the root of the rounds left, it is about the logistic scale of a finishing time."""
_HAZARD_A_ROUND = 0.002


class Estimate(NamedTuple):
    rounds: Values
    """The turns that the car will still drive, if it finishes."""
    spread: Values
    """Their logistic scale."""
    out: Values


class Net(NamedTuple):
    weights: list[Values]
    """Each layer's matrix, then its biases."""
    blend: Values
    """The few numbers of `finishing.py`, which are fitted to results."""

    def layers(self, numbers: Values) -> list[Values]:
        """For rows of `Sight.numbers`: the inputs, each hidden layer, and the `OUTPUTS`."""
        found = [numbers[:, FACTS:]]
        for n in range(0, len(self.weights), 2):
            sums = found[-1] @ self.weights[n] + self.weights[n + 1]
            found.append(np.maximum(sums, 0) if n + 2 < len(self.weights) else sums)
        return found

    def estimate(self, numbers: Values) -> Estimate:
        return estimate_from(numbers, scaled(numbers, self.layers(numbers)[-1]))

    def save(self, file: IO[bytes]) -> None:
        np.savez(file, *self.weights, self.blend)


def scales(numbers: Values) -> Values:
    """What each output is multiplied by. Near the flag there is little left to correct."""
    rounds = numbers[:, ROUNDS]
    still = rounds - 0.996
    hazards = _HAZARD_A_ROUND * (rounds - 0.9), -np.log1p(-numbers[:, RISK])
    return np.array([np.minimum(still + 0.2, 1), still / 20, _LUCK * np.sqrt(still), *hazards]).T


def scaled(numbers: Values, outputs: Values) -> Values:
    terms = outputs.copy()
    terms[:, SPREAD:] = np.exp(between(outputs[:, SPREAD:], -12, 6))
    terms *= scales(numbers)
    return terms


def estimate_from(numbers: Values, terms: Values) -> Estimate:
    rounds = numbers[:, ROUNDS] + terms[:, DELAY] + terms[:, DRAG]
    return Estimate(np.maximum(rounds, 1), terms[:, SPREAD], -np.expm1(-terms[:, HAZARD] - terms[:, PERIL]))


def read_net(file: Path | IO[bytes]) -> Net:
    with np.load(file) as arrays:
        *weights, blend = arrays.values()
    return Net(weights, blend)


@cache
def shipped_net() -> Net:
    """What `formulade train` made."""
    with (files("formulade.bots.evaluator") / "net.npz").open("rb") as file:
        return read_net(file)
