"""How far round the lap each cell's front edge is, in cells, and which cells lie side by side."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

from formulade.circuits.graph.lanes import FittedLanes
from formulade.circuits.graph.lap import OpenedLap
from formulade.circuits.graph.mesh import Arrow, Floats, Mesh, columns, grouped, spread

SAME_STRETCH = 9
"""Cells more steps apart than this are not neighbours, however near they lie."""

_LEVEL = 0.2  # cells so nearly abreast are level, as the running order has a rule for that
_LEAST_GAIN = 0.05
_LEAST_CONTACT = 0.15
_MOST_LOOPS = 10


def alongside(mesh: Mesh, lap: OpenedLap, lanes: FittedLanes) -> list[Arrow]:
    """Each cell with those near it in the lanes on either side, the nearest first."""
    cells, others = np.repeat(np.arange(len(mesh.at)), mesh.nearest.shape[1]), mesh.nearest.ravel()
    change = lanes.of[others] - lanes.of[cells]
    across = mesh.offset(cells, others).imag * change / mesh.width
    near = np.abs(lap.steps[cells] - lap.steps[others]) <= SAME_STRETCH
    near &= np.abs(mesh.at[others] - mesh.at[cells]) < 2.5 * mesh.length
    near &= (lanes.heading[cells] / lanes.heading[others]).real > 0
    kept = near & (np.abs(change) == 1) & (across > 0.2) & (across < 2.2)
    return list(zip(cells[kept].tolist(), others[kept].tolist(), strict=True))


def touching(mesh: Mesh, lanes: FittedLanes, beside: Sequence[Arrow], progress: Floats) -> set[Arrow]:
    """Track cells that share a step or an edge, both ways round."""
    before = progress[lanes.behind]
    back = np.where((lanes.behind >= 0) & (before < progress), before, progress - 1)
    one, other = columns(beside)
    shared = np.minimum(progress[one], progress[other]) - np.maximum(back[one], back[other])
    pairs = {*mesh.on_track, *(beside[n] for n in np.flatnonzero(shared > _LEAST_CONTACT).tolist())}
    return pairs | {(b, a) for a, b in pairs}


def kept_progress(mesh: Mesh, lanes: FittedLanes) -> Floats | None:
    """What the cells say themselves, if all do and it still fits the arrows and the line."""
    if any(cell.progress is None for cell in mesh.cells):
        return None
    given = np.array([cell.progress for cell in mesh.cells], dtype=float)
    falls = {(a, b) for a, b in mesh.arrows if given[b] < given[a]}
    at_the_line = all(given[a] - given[b] > np.ptp(given) / 2 for a, b in falls)
    marked = {n for n, cell in enumerate(mesh.cells) if cell.first}
    return (
        given if at_the_line and marked == first_cells(mesh.arrows, given, lanes.numbers.tolist()) else None
    )


def first_cells(arrows: Sequence[Arrow], progress: Floats, lanes: Sequence[object]) -> set[int]:
    """The cells that a step over the line ends on, unless their own lane has crossed it already."""
    over = {b for a, b in arrows if progress[b] < progress[a]}
    return over - {b for a, b in arrows if lanes[a] == lanes[b] and progress[a] <= progress[b]}


def work_out(
    mesh: Mesh, lap: OpenedLap, lanes: FittedLanes, beside: Sequence[Arrow]
) -> tuple[Floats, set[Arrow]]:
    """The progress, and the arrows that cross the line."""
    middles = _fitted(mesh, lap, lanes, beside)
    gain = middles[lanes.ahead] - middles
    progress = middles + np.where((lanes.ahead >= 0) & (gain > 0), gain / 2, 0.5)
    progress += 0.5 - progress[mesh.track].min()
    _draw_level(mesh, progress)
    _along_the_pits(mesh, lap, progress)
    half = progress.max() / 2
    by_the_pits = ((a, b) for a, b in mesh.arrows if mesh.pit[a] or mesh.pit[b])
    return progress, lap.crossing | {(a, b) for a, b in by_the_pits if progress[a] - progress[b] > half}


def make_rising(mesh: Mesh, progress: Floats, crossing: set[Arrow]) -> list[Arrow]:
    """Makes every other arrow gain progress. Returns those that can't, because they close a loop."""
    before = dict(
        enumerate(grouped(len(progress), ((b, a) for a, b in mesh.arrows if (a, b) not in crossing)))
    )
    loops: list[Arrow] = []
    while len(loops) < _MOST_LOOPS:
        try:
            order = list(TopologicalSorter(before).static_order())
        except CycleError as loop:
            arrows = list(pairwise(loop.args[1]))
            starts, ends = columns(arrows)
            start, end = arrows[
                np.argmin(progress[ends] - progress[starts] + mesh.offset(starts, ends).real / mesh.length)
            ]
            before[end].remove(start)
            loops.append((start, end))
        else:
            for n in order:
                progress[n] = max([progress[n], *(progress[other] + _LEAST_GAIN for other in before[n])])
            break
    return loops


def _fitted(mesh: Mesh, lap: OpenedLap, lanes: FittedLanes, beside: Sequence[Arrow]) -> Floats:
    """The centres' progress, by least squares. Brickwork gains exactly half a cell, however it is drawn."""
    arrows = {arrow for arrow in mesh.on_track if arrow not in lap.crossing}
    joined = {*mesh.on_track, *((b, a) for a, b in mesh.on_track)}
    nearest = {(a, lanes.of[b]): (a, b) for a, b in reversed(beside)}
    pairs = [*sorted(arrows), *(pair for pair in nearest.values() if pair not in joined), *lap.gaps]
    one, other = columns(pairs)
    reach = np.abs(mesh.at[lanes.ahead] - mesh.at[lanes.behind]) / 2
    lengths = np.where((lanes.ahead >= 0) & (lanes.behind >= 0) & (reach > 0), reach, mesh.length)
    gains = np.clip(2 * mesh.offset(one, other).real / (lengths[one] + lengths[other]), -3, 3)

    straight = np.array([cell.corner is None for cell in mesh.cells])
    flat, in_lane = straight[one] & straight[other], lanes.ahead[one] == other
    ahead, behind = lanes.ahead.tolist(), lanes.behind.tolist()
    brick = [(a, b) in arrows and ((b, ahead[a]) in arrows or (behind[b], a) in arrows) for a, b in pairs]
    gains = np.where(in_lane, 1, np.where(flat & np.array(brick, bool), 0.5, gains))
    # Lanes differ in length through a corner, so there it counts for more who is beside whom.
    weights = np.where(in_lane & ~flat, 0.2, 1.0)
    weights[np.abs(mesh.at[other] - mesh.at[one]) > 4 * mesh.length] = 0.01

    count = len(mesh.at)
    springs = np.zeros((count, count))
    np.add.at(springs, (np.r_[one, other], np.r_[other, one]), -np.r_[weights, weights])
    # Every first cell holds its piece of the track in place, too weakly to bend it.
    anchored = mesh.pit + 1e-6 * np.isin(np.arange(count), lap.first)
    np.fill_diagonal(springs, anchored - springs.sum(axis=1))
    pull = np.bincount(other, weights * gains, count) - np.bincount(one, weights * gains, count)
    return np.linalg.solve(springs, pull)


def _draw_level(mesh: Mesh, progress: Floats) -> None:
    rows: list[list[int]] = []
    for n in sorted(mesh.track, key=progress.__getitem__):
        if rows and progress[n] - progress[rows[-1][0]] < _LEVEL and not set(rows[-1]) & set(mesh.around[n]):
            rows[-1].append(n)
        else:
            rows.append([n])
    for row in rows:
        progress[row] = sum(progress[n] for n in row) / len(row)


def _along_the_pits(mesh: Mesh, lap: OpenedLap, progress: Floats) -> None:
    """A pit lane's cells share out evenly the track that it passes by, on each side of the line."""
    inner = [(a, b) for a, b in mesh.arrows if mesh.pit[a] and mesh.pit[b]]
    onward = grouped(len(progress), inner)
    entries = grouped(len(progress), ((b, a) for a, b in mesh.arrows if not mesh.pit[a]))
    exits = grouped(len(progress), ((a, b) for a, b in mesh.arrows if not mesh.pit[b]))
    entered = {b for _, b in inner}
    waiting = dict.fromkeys(sorted(np.flatnonzero(mesh.pit).tolist(), key=entered.__contains__))
    track, end = np.array(mesh.track), progress[mesh.track].max()

    def meets(cell: int, joins: list[int]) -> list[float]:
        return list(progress[joins or [track[np.argmin(np.abs(mesh.at[track] - mesh.at[cell]))]]])

    while waiting:
        lane = [n for n in spread(onward, [next(iter(waiting))]) if n in waiting]
        ways_in = meets(lane[0], entries[lane[0]])
        ways_out = meets(lane[-1], exits[lane[-1]])
        leaves = max(ways_in, key=lambda at: (at - ways_in[0] + end / 2) % end)
        rejoins = min(ways_out, key=lambda at: (at - ways_out[0] + end / 2) % end)
        if leaves - rejoins < end / 2:
            progress[lane] = np.linspace(leaves, rejoins, len(lane) + 2)[1:-1]
        else:
            past = _past_the_line(mesh, lap, lane)
            progress[lane[:past]] = np.linspace(leaves, end, past + 1)[1:]
            progress[lane[past:]] = np.linspace(0, rejoins, len(lane) - past + 2)[1:-1]
        for n in lane:
            del waiting[n]


def _past_the_line(mesh: Mesh, lap: OpenedLap, lane: list[int]) -> int:
    """How many cells of a pit lane are before the line."""
    marked = [index for index, n in enumerate(lane) if mesh.cells[n].first]
    ways = (mesh.at[lane] - mesh.at[lap.first].mean()) / mesh.heading[lap.first[0]]
    nearest = int(np.argmin(np.abs(ways)))
    return marked[0] if marked else nearest + int(ways[nearest].real < -mesh.length / 2)
