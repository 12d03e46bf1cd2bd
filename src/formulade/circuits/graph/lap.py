"""Cuts the lap open at the line, and puts the track's cells roughly in driving order."""

from typing import NamedTuple

import numpy as np

from formulade.circuits.graph.mesh import Arrow, Mesh, Numbers, columns, grouped, spread

_BY_THE_LINE = 6  # steps
_LEVEL = 0.25  # of a cell: a centre so little behind a first cell's is past the line too


class OpenedLap(NamedTuple):
    first: list[int]
    """The track cells that place the line."""
    crossing: set[Arrow]
    """The track's arrows over the line."""
    order: list[int]
    steps: Numbers
    """For each track cell, about how many steps it is from the line."""
    gaps: list[Arrow]
    """Where missing arrows part the track: the cell that one piece ends on, and the next piece's nearest."""


def open_lap(mesh: Mesh) -> OpenedLap:
    first = [n for n in mesh.track if mesh.cells[n].first] or mesh.track[:1]
    crossing = _crossing(mesh, first)
    uncut = [arrow for arrow in mesh.on_track if arrow not in crossing]
    around = grouped(len(mesh.cells), [*uncut, *((b, a) for a, b in uncut)])
    steps, gaps = spread(around, first), []
    while len(steps) < len(mesh.track):
        last, rest = next(reversed(steps)), np.setdiff1d(mesh.track, list(steps), assume_unique=True)
        ways = (mesh.at[rest] - mesh.at[last]) / mesh.heading[last]
        gaps.append((last, int(rest[np.argmin(np.abs(ways) - ways.real / 2)])))
        steps |= {n: steps[last] + 1 + away for n, away in spread(around, [gaps[-1][1]]).items()}
    counts = np.zeros(len(mesh.cells), np.intp)
    counts[list(steps)] = list(steps.values())
    return OpenedLap(first, crossing, list(steps), counts, gaps)


def _crossing(mesh: Mesh, first: list[int]) -> set[Arrow]:
    """Near the line, a cell is past it if a first cell leads to it, or if it lies level with one."""
    away = spread(mesh.around, first)
    # On a tiny board, the cells ahead must not meet those behind.
    reach = max(min(_BY_THE_LINE, max(away.values(), default=0) - 1), 1)
    near = {n for n, steps in away.items() if steps <= reach}
    arrows = [(a, b) for a, b in mesh.on_track if a in near and b in near]
    onward = grouped(len(mesh.cells), arrows)
    before = spread(grouped(len(mesh.cells), ((b, a) for a, b in arrows)), first)
    unsettled = sorted(near - before.keys() - spread(onward, first).keys())
    cells, marks = columns((n, min(first, key=lambda f: abs(mesh.at[f] - mesh.at[n]))) for n in unsettled)
    level = cells[mesh.offset(marks, cells).real > -_LEVEL * mesh.length]
    past = spread(onward, [*first, *level.tolist()])
    return {(a, b) for a, b in arrows if b in past and a not in past}
