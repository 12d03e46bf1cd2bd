"""Reduces a loop to the few points of a layout, and chooses its main straight. Lengths are in cells."""

import numpy as np
import shapely

from formulade.circuits.importing.lines import Line, crossings, odometer, sides, turns, xy

_SHARPEST = np.radians(105)
_HEAD_ON = np.radians(150)
_SMALLEST_LOOP = 12
_NEARLY_STRAIGHT = np.radians(32)
_SHORTEST_MAIN_STRAIGHT = 10  # any shorter, and stretching it to hold the grid spoils the shape


def skeleton(loop: Line, tolerance: float, *, bridges: bool) -> Line:
    """Points that stay within `tolerance` of the loop, with no turn much over a right angle."""
    # Begin at an extremity, which is a point worth keeping.
    loop = np.roll(loop, -int(np.abs(loop - loop.mean()).argmax()))
    line = shapely.LineString(xy(np.append(loop, loop[0]))).simplify(tolerance, preserve_topology=False)
    points = (shapely.get_coordinates(line) @ np.array([1, 1j]))[:-1]
    # Parts the two ways along a road that is driven out and back.
    points = points + 0.01j * np.exp(1j * np.angle(sides(points)))
    return _blunted(_untangled(points, bridges))


def _untangled(points: Line, bridges: bool) -> Line:
    """Undoes curls, and stretches that only graze each other, by driving the part between backwards."""
    for _ in range(len(points)):
        along, steps = odometer(points, closed=True), sides(points)
        for places in crossings(points):
            one, other = map(int, places)
            between = np.ptp(np.interp(places, np.arange(len(along)), along))
            head_on = abs(np.angle(steps[one] / steps[other])) > _HEAD_ON
            if not bridges or head_on or min(between, along[-1] - between) < _SMALLEST_LOOP:
                points = np.concatenate([points[: one + 1], points[other:one:-1], points[other + 1 :]])
                if between > along[-1] / 2:
                    points = points[::-1]
                break
        else:
            break
    return points


def _blunted(points: Line) -> Line:
    """A hairpin gets two points, so that it can open out instead of shrinking."""
    leaving = sides(points)
    blunt = []
    for point, turn, before, after in zip(points, turns(points), np.roll(leaving, 1), leaving, strict=True):
        if abs(turn) > _SHARPEST:
            cut = min(0.3, abs(before) / 3, abs(after) / 3)
            blunt += [point - cut * before / abs(before), point + cut * after / abs(after)]
        else:
            blunt.append(point)
    return np.array(blunt)


def main_straights(points: Line, start: complex | None, *, keep_start: bool) -> list[tuple[int, int]]:
    """The best and, if a bridge crosses that, the best with none, as a first point and a number of sides."""
    count, lengths, bends = len(points), np.abs(sides(points)), np.abs(turns(points))
    leaving, away = sides(points), np.full(count, np.inf)
    if start is not None:
        shares = np.clip(((start - points) / leaving).real, 0, 1)
        away = np.abs(points + shares * leaving - start)
    crossed = {int(place) for places in crossings(points) for place in places}
    scores, clear = {}, []
    for first in range(count):
        for span in range(1, count - 1):
            run = (first + np.arange(span)) % count
            bent = bends[run[1:]].sum()
            if bent > _NEARLY_STRAIGHT:
                break
            long = lengths[run].sum()
            score = min(long, 26) + long / 10 - 6 * bent - 20 * bool(crossed.intersection(run))
            if keep_start:
                score -= 10 * away[run].min()
            elif away[run].min() < 1 and long > _SHORTEST_MAIN_STRAIGHT:
                score += 24
            scores[first, span] = score
            if crossed.isdisjoint(run):
                clear.append((first, span))
    return list(dict.fromkeys(max(runs, key=scores.__getitem__) for runs in (list(scores), clear) if runs))
