"""Moves a skeleton's points as little as it can until three lanes fit everywhere. Lengths are in cells.

The skeleton is treated as a wire whose sides stretch more readily than they swivel. Each want of room is
met by the push that strains the wire least, so a chicane grows and a straight moves aside in one piece.
"""

from collections.abc import Iterator

import numpy as np

from formulade.circuits.centre_line import CentreLine, Floats, trace
from formulade.circuits.importing.lines import Line, crossings, length, sides, turns
from formulade.circuits.measures import CELL_LENGTH

_RADIUS = 1.65  # of the tightest bend
_GAP = 3.1  # between centre lines: room for the track, a pit lane and some grass
_MAIN_STRAIGHT = 21.5  # the grid and pits, and the ends of the corners on either side
_CHICANE = 2.4  # from one of its bends to the other
_CUT = 0.3  # how far a rounded bend may pass from its point
_SWIVEL, _ANCHOR = 5.0, 0.002  # stiffness, against 1 for stretching
_CLOSE_ENOUGH = 0.1
_LONGEST_PUSH = 0.7
_ROUNDS = 70

# How much room is wanting, and how far moving each point would go to make it.
Push = tuple[float, Line]


def rounded_off(points: Line) -> list[tuple[float, float, float]]:
    """A layout's points, each with a radius that keeps the bend near to it."""
    halves = np.maximum(np.abs(turns(points)) / 2, 0.01)
    radii = np.clip(_CUT / (1 / np.cos(halves) - 1), 1.1 * _RADIUS, 40)
    return list(zip(points.real.tolist(), points.imag.tolist(), radii.tolist(), strict=True))


def eased(points: Line, lap: int, straight: int) -> Line | None:
    """The points with room made, or None. The main straight runs from point 0 to point `straight`."""
    give = _flexibility(points)
    bridges = len(crossings(points))
    for _ in range(_ROUNDS):
        centre = trace(rounded_off(points), lap, 0)
        points = points * (centre.scale / CELL_LENGTH)
        pushes = [
            *_for_bends(points),
            *_for_gaps(points, centre),
            _apart(points, 0, straight, _MAIN_STRAIGHT),
        ]
        pushes.sort(key=lambda push: -push[0])
        if pushes[0][0] < _CLOSE_ENOUGH:
            return points if len(crossings(points)) <= bridges else None
        moved = np.zeros(2 * len(points))
        for wanting, push in pushes:
            force = push.view(float)
            left = min(wanting + _CLOSE_ENOUGH / 2, _LONGEST_PUSH) - force @ moved
            if left > 0:
                response = give @ force
                moved += response * min(left / (force @ response + 1e-9), 20)
        points = points + moved.view(complex)
        if length(points) > 3 * lap:
            break
    return None


def _flexibility(points: Line) -> Floats:
    """How far each coordinate moves under a force on each other one."""
    count, leaving = len(points), sides(points)
    lengths = np.abs(leaving)
    ends = np.roll(np.eye(count), 1, axis=1) - np.eye(count)
    along = ends * (leaving / lengths / np.sqrt(lengths + 1))[:, None]
    stretch, swivel = along.view(float), (1j * along).view(float)
    anchors = np.repeat(_ANCHOR * (lengths + np.roll(lengths, 1)) / 2, 2)
    return np.asarray(np.linalg.inv(stretch.T @ stretch + _SWIVEL * swivel.T @ swivel + np.diag(anchors)))


def _apart(points: Line, one: int, other: int, distance: float) -> Push:
    between = points[other] - points[one]
    push = np.zeros_like(points)
    push[other], push[one] = between / abs(between), -between / abs(between)
    return distance - abs(between), push


def _for_bends(points: Line) -> Iterator[Push]:
    """Each side must be long enough for the bends at its two ends."""
    bends, lengths = turns(points), np.abs(sides(points))
    reaches = _RADIUS * np.tan(np.minimum(np.abs(bends), 2.6) / 2)
    # A real chicane is shorter than a cell, so it is drawn larger than life.
    chicane = np.minimum(np.abs(bends), np.abs(np.roll(bends, -1))) * (bends * np.roll(bends, -1) < 0)
    needed = np.maximum(reaches + np.roll(reaches, -1), np.interp(chicane, (0.25, 0.6), (0, _CHICANE)))
    for side in np.flatnonzero(lengths < needed):
        wanting, push = _apart(points, int(side), int(side + 1) % len(points), needed[side])
        yield wanting * max(1, 1 / needed[side]), push


def _for_gaps(points: Line, centre: CentreLine) -> Iterator[Push]:
    """The worst squeeze between each two sides. Near a crossing, the two need only part briskly."""
    count, lap = len(points), centre.lap
    distances = np.arange(0, lap, 0.6)
    samples = centre.position(distances) @ np.array([1, 1j]) / CELL_LENGTH
    apexes = [0, *(centre.distance(point) for point in range(1, count)), lap]
    places = np.interp(distances, apexes, np.arange(count + 1))

    def round_the_lap(distance: Floats) -> Floats:
        return np.asarray(np.abs((distance + lap / 2) % lap - lap / 2))

    one, other = np.nonzero(np.abs(samples[:, None] - samples[None, :]) < _GAP)
    distinct = (one < other) & (round_the_lap(distances[one] - distances[other]) > np.pi * _RADIUS)
    one, other = one[distinct], other[distinct]
    needed = np.full(len(one), _GAP)
    if len(one) and crossings(points):
        for lower, upper in np.array(crossings(samples[::2])).reshape(-1, 2) * 2 * distances[1]:
            for a, b in (one, other), (other, one):
                out = np.maximum(round_the_lap(distances[a] - lower), round_the_lap(distances[b] - upper))
                needed = np.minimum(needed, np.where(out < 2, 0, 0.7 * out))
    between = samples[one] - samples[other]
    wanting = needed - np.abs(between)
    worst_first = np.argsort(-wanting)[: np.count_nonzero(wanting > 0)]
    pairs = places[one].astype(int) * count + places[other].astype(int)
    for index in worst_first[np.unique(pairs[worst_first], return_index=True)[1]]:
        push = np.zeros_like(points)
        away = np.exp(1j * np.angle(between[index]))
        for place, force in (places[one[index]], away), (places[other[index]], -away):
            side, share = divmod(place, 1)
            push[int(side)] += force * (1 - share)
            push[int(side + 1) % count] += force * share
        yield wanting[index], push
