"""The cheapest way to give each cell one of a few labels, when each cost looks at a few cells close by.

It is dynamic programming along the lap. A state holds the labels that later costs still look at, and
only the cheapest states are kept, so the time is bounded however tangled the arrows are.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from formulade.circuits.graph.mesh import Floats, Numbers

_MOST_WAYS = 160
_FARTHEST = 50  # a cost on cells further apart in the order, either way round, is left out
_HOPELESS = 45.0  # dearer than the best state by this

Cost = tuple[tuple[int, ...], Floats]
"""Some cells, and a table with an axis for the label of each."""


class _Step(NamedTuple):
    """The ways to label one cell, cheapest first."""

    parents: Numbers
    children: Numbers
    labels: Numbers
    shifts: Numbers
    """Each label less that of a cell before it, which stays the same if all labels are one higher."""
    costs: Floats
    added: Floats


class Labelling(NamedTuple):
    cost: float
    labels: dict[int, int]
    margins: dict[int, float]
    """How much dearer the best labelling is that differs at each cell."""


def cheapest_labels(order: Sequence[int], costs: Iterable[Cost], count: int) -> Labelling:
    """The labels are those below `count`, though the tables may have room for more."""
    rank = {cell: n for n, cell in enumerate(order)}
    due: list[list[Cost]] = [[] for _ in order]
    needed = dict(rank)
    for cells, table in costs:
        axes = sorted(range(len(cells)), key=lambda axis: rank[cells[axis]])
        first, last = rank[cells[axes[0]]], rank[cells[axes[-1]]]
        if _FARTHEST < last - first < len(order) - _FARTHEST:
            continue
        due[last].append((tuple(cells[axis] for axis in axes[:-1]), table.transpose(axes)))
        for cell in cells:
            needed[cell] = max(needed[cell], last)

    salt = np.random.default_rng(0).integers(1 << 48, size=len(order) + 1)
    held: list[int] = []
    states, totals, steps = np.zeros((1, 0), np.intp), np.zeros(1), []
    for n, cell in enumerate(order):
        column = dict(zip(held, states.T, strict=True))
        added = np.zeros((len(states), count))
        for earlier, table in due[n]:
            added += table[..., :count][tuple(map(column.__getitem__, earlier))]
        so_far = (added + totals[:, None]).ravel()
        ways = so_far.argsort(kind="stable")[:_MOST_WAYS]
        ways = ways[so_far[ways] < so_far[ways[0]] + _HOPELESS]
        parents, labels = np.divmod(ways, count)
        beside = max(
            (other for earlier, _ in due[n] for other in earlier), key=rank.__getitem__, default=None
        )
        shifts = labels * 0 if beside is None else labels - column[beside][parents]

        held.append(cell)
        kept = [index for index, other in enumerate(held) if needed[other] > n]
        held = [held[index] for index in kept]
        grown = np.concatenate([states[parents], labels[:, None]], axis=1)[:, kept]
        _, best, children = np.unique(grown @ salt[: len(kept)], return_index=True, return_inverse=True)
        states, totals = grown[best], so_far[ways[best]]
        steps.append(_Step(parents, children, labels, shifts, so_far[ways], added.ravel()[ways]))
    found = list(zip(order, _traced_back(steps)[::-1], strict=True))
    return Labelling(
        float(totals[0]), {n: label for n, (label, _) in found}, {n: margin for n, (_, margin) in found}
    )


def _traced_back(steps: Sequence[_Step]) -> list[tuple[int, float]]:
    found = []
    state, to_come = 0, np.zeros(1)
    for step in reversed(steps):
        way = int(np.argmax(step.children == state))
        after = to_come[step.children]
        whole = step.costs + after
        margin = whole[step.shifts != step.shifts[way]].min(initial=np.inf) - whole[way]
        found.append((int(step.labels[way]), float(margin)))
        state, to_come = step.parents[way], np.full(_MOST_WAYS, np.inf)
        np.minimum.at(to_come, step.parents, step.added + after)
    return found
