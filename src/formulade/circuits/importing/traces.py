"""Finds one clean lap in a trace that may be noisy, unclosed, or several laps long."""

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view

from formulade.circuits.importing.lines import (
    Line,
    blurred,
    distinct,
    evenly,
    length,
    sides,
    signed_area,
    size,
    turns,
    xy,
)
from formulade.errors import BadFileError

_SAMPLES = 1200
# A trace is scaled to a size of 1, and these are shares of that.
_SAME_PLACE = 0.025
_STEP = 0.004
_SAME_STRETCH = 0.35
_SMALL_LAP = 0.4
_LONGEST_LAP = 16
_MOST_CROSSED = 2  # by the side that closes a gap: any more, and the line is a zigzag
_WIDEST_GAP = 0.36  # of the line's length: a square that lacks a side still closes
_WIDEST_ROAD = 0.02  # of the length of its two kerbs


def one_lap(trace: Line, *, drawn: bool) -> tuple[Line, float]:
    """An evenly spaced loop that begins as near as it can to the trace's first point, and its gap.

    The gap is the share of the loop that had to be closed with a straight.
    A `drawn` line has no spikes: a point far from its neighbours is the tip of a hairpin.
    """
    trace = distinct(trace)
    if len(trace) < 3 or size(trace) < 1e-9:
        raise BadFileError("The outline holds no loop: it has fewer than three different points.")
    trace, loop, middle, scale = _lap_in(_without_jitter(trace if drawn else _without_spikes(trace)))
    if len(loop) < 3 or shapely.LineString(xy(loop)).convex_hull.area < 0.01 * size(loop) ** 2:
        raise BadFileError("The outline holds no loop: its points lie along one line.")
    if length(loop) > _LONGEST_LAP * size(loop):
        raise BadFileError("The outline holds no loop: its points are too tangled to follow.")
    gap = float(abs(loop[0] - loop[-1])) / length(loop, closed=True)
    if np.abs(loop - trace[0]).min() > _SAME_PLACE:
        # After an out-lap or a lead-in, the start is where the trace joins the loop.
        ring = shapely.LineString(xy(loop))
        trace = trace[np.argmax(shapely.distance(ring, shapely.points(xy(trace[:2000]))) < 2 * _STEP) :]
    loop = evenly(np.roll(loop, -int(np.abs(loop - trace[0]).argmin())), _SAMPLES, closed=True)
    return loop * scale + middle, gap


def runs_beside_itself(loop: Line, within: float) -> bool:
    """Whether most of an even loop has a part coming the other way, `within` that share of its length."""
    points = loop[::2]
    heading = np.exp(1j * np.angle(sides(points)))
    near = np.abs(points[:, None] - points) < within * length(loop)
    return bool((near & ((heading[:, None] * heading.conj()).real < -0.8)).any(axis=1).mean() > 0.7)


def middle_of_road(line: Line) -> Line:
    """If the line goes along one kerb of a road and back along the other, its middle. Or else the line."""
    around, area = length(line, closed=True), signed_area(line - line[0])
    width = 2 * abs(area) / around
    if len(line) < 7 or width > _WIDEST_ROAD * around or abs(line[0] - line[-1]) > width:
        return line
    kerbs = evenly(line, _SAMPLES, closed=True)
    middle = kerbs + 0.5j * np.sign(area) * width * np.exp(1j * np.angle(sides(kerbs)))
    # The middle folds back on itself at the road's two ends, which are half the way round from each other.
    cap = int(width / around * _SAMPLES) + 1
    unfolded = sum(np.abs(np.roll(middle, by) - np.roll(middle, -by)) for by in range(cap, 3 * cap + 3))
    one = int(np.argmin(unfolded))
    middle, unfolded = np.roll(middle, -one), np.roll(unfolded, -one)
    other = _SAMPLES // 3 + int(np.argmin(unfolded[_SAMPLES // 3 : -_SAMPLES // 3]))
    out, back = middle[cap : other - cap], middle[other + cap : -cap]
    apart = shapely.distance(shapely.LineString(xy(back)), shapely.points(xy(out[::6])))
    if np.mean(apart < 0.3 * width + around / _SAMPLES / 2) < 0.9:
        return line
    # The kerb that the file draws first gives the direction.
    return np.asarray(out if (3 * cap - one) % _SAMPLES < other else back)


def _lap_in(trace: Line, *, may_zoom: bool = True) -> tuple[Line, Line, complex, float]:
    """The trace, evenly spaced, and its lap, both moved and scaled. Then the move and the scale."""
    scaled = (trace - trace.mean()) / size(trace)
    even = evenly(scaled, min(int(length(scaled) / _STEP) + 2, 200_000))
    loop = _repeated_lap(even)
    if loop is None:
        loop = _only_lap(even, float(np.abs(np.diff(scaled)).max()) if len(trace) > 4 else 0)
    # Beside a long drive home the lap is small, and all that is measured against the whole is too coarse.
    near = np.flatnonzero(np.abs(scaled - loop.mean()) < size(loop))
    if may_zoom and size(loop) < _SMALL_LAP and len(near) > 2 and size(trace[near]) > 0:
        return _lap_in(trace[near[0] : near[-1] + 1], may_zoom=False)
    return even, loop, complex(trace.mean()), size(trace)


def _without_spikes(trace: Line) -> Line:
    """Drops up to four points in a row that leap far from the line and come straight back."""
    if len(trace) < 40:
        return trace
    around = sliding_window_view(np.pad(trace, 4, "reflect"), 9)
    leaps = np.abs(trace - np.median(around.real, axis=1) - 1j * np.median(around.imag, axis=1))
    suspect = leaps > 4 * np.percentile(np.abs(np.diff(trace)), 70)
    keep, extent = np.ones(len(trace), dtype=bool), size(trace[5:-5])
    for first, after in np.flatnonzero(np.diff(suspect, prepend=False, append=False)).reshape(-1, 2):
        if first == 0 or after == len(trace):
            # With a neighbour on one side only, a leap may be a long straight, above all if the ends meet.
            allowed = (1.5 if abs(trace[0] - trace[-1]) < 0.2 * extent else 0.6) * extent
        else:
            allowed = 1.4 * abs(trace[first - 1] - trace[after])
        keep[first:after] = leaps[first:after].max() <= allowed
    return trace[keep] if keep.sum() > 2 else trace


def _without_jitter(trace: Line) -> Line:
    """Noise turns left and right at random, where a real bend keeps on turning one way."""
    bends = turns(trace)
    if len(trace) < 100 or np.mean(bends[1:] * bends[:-1] < 0) < 0.45:
        return trace
    smooth, spread = trace, 0.7
    while np.median(np.abs(turns(smooth))) > 0.08 and spread < min(len(trace) / 150, 60):
        smooth = blurred(trace, spread)
        spread *= 1.5
    return smooth


def _repeated_lap(trace: Line) -> Line | None:
    """A lap of the usual length, if the trace comes round and follows itself for a good stretch."""
    step = length(trace) / len(trace)
    ahead = np.linspace(0, _SAME_STRETCH / step, 8).astype(int)
    last, away = len(trace) - ahead[-1], 2 * ahead[-1] + 1
    laps = []
    for first in np.linspace(0, max(last - away, 0), 80).astype(int):
        again = first + away + np.flatnonzero(np.abs(trace[first + away : last] - trace[first]) < _SAME_PLACE)
        apart = np.abs(trace[again[:, None] + ahead] - trace[first + ahead]).max(axis=1)
        again = again[apart < _SAME_PLACE]
        if again.size:
            again = again[again < again[0] + away / 2]
            laps.append(trace[first : again[np.abs(trace[again] - trace[first]).argmin()]])
    if not laps:
        return None
    usual = sorted(map(len, laps))[len(laps) // 2]
    # The first and last laps are the ones that pass through the pits.
    laps = [lap for lap in laps if abs(len(lap) - usual) <= 0.02 * usual]
    return laps[len(laps) // 2]


def _only_lap(trace: Line, longest_side: float) -> Line:
    """Closes the gap between the ends, or else cuts off the tails where the line meets itself."""
    gap = abs(trace[0] - trace[-1])
    if gap < _STEP:
        return trace
    stride = len(trace) // 800 + 1
    coarse = trace[::stride]
    apart = np.abs(coarse[:, None] - coarse[None, :])
    first, last = np.nonzero(np.triu(apart < _SAME_PLACE))
    # The longest loop, joined where the two passes are closest and run the same way.
    heading = np.exp(1j * np.angle(np.gradient(coarse)))
    joins = (heading[first] * heading[last].conj()).real > -0.7
    first, last = first[joins], last[joins]
    best = np.argmax((last - first) * stride * _STEP - 4 * apart[first, last])
    loop = trace[first[best] * stride : last[best] * stride + 1]
    if len(loop) > 0.7 * len(trace):
        return loop
    closing = shapely.LineString(xy(trace[[-1, 0]]))
    crossed = shapely.get_num_geometries(closing.intersection(shapely.LineString(xy(coarse[2:-2]))))
    if gap < max(_WIDEST_GAP * length(trace), 1.1 * longest_side) and crossed <= _MOST_CROSSED:
        return trace
    if len(loop) > 0.3 * len(trace):
        return loop
    raise BadFileError("The outline holds no loop: its line ends far from where it starts.")
