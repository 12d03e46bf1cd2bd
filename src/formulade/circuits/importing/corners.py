"""Chooses the corners and their stops: those that cover the most turning, as many as real boards have."""

from collections.abc import Iterator

import numpy as np

from formulade.circuits import pit_lane
from formulade.circuits.centre_line import CentreLine, Floats
from formulade.circuits.layout import USUAL_CORNER_CELLS

# Stops, cells, and the radians of tight turning that make such a corner worth having.
_KINDS = ((1, 4, 0.42), (1, 5, 0.6), (2, 8, 1.05), (2, 9, 1.12), (3, 15, 2.7))
_SLIGHTEST = {1: 0.17, 2: 0.4, 3: 2.8}  # radians, by stops: a corner is never put on a straight
_BETWEEN = 2  # straight cells
_USUAL_LAPS = (131, 188)
_CORNERS, _STOPS = (6, 10), (9, 15)
_SHORTFALL = 2.0  # in radians, for each corner or stop too few

CornerSpan = tuple[int, int, int]  # first cell, stops, cells


def choose_corners(centre: CentreLine, points: int) -> list[dict[str, object]]:
    """A layout's corners, clear of the grid and the pits."""
    corners: list[dict[str, object]] = []
    for number, (first, stops, cells) in enumerate(_best(centre), 1):
        corner = {"name": f"Turn {number}", "at": place(centre, points, first + cells / 2), "stops": stops}
        corners.append(corner if cells == USUAL_CORNER_CELLS[stops] else corner | {"cells": cells})
    return corners


def place(centre: CentreLine, points: int, distance: float) -> float:
    """The fractional point index that is `distance` cells from the start line."""
    apexes = np.array([centre.distance(point) for point in range(points)])
    along = np.append((apexes - apexes[0]) % centre.lap, centre.lap)
    found = np.interp((distance - apexes[0]) % centre.lap, along, np.arange(points + 1))
    return round(round(float(found), 3) % points, 3)


def _best(centre: CentreLine) -> tuple[CornerSpan, ...]:
    share = centre.lap / np.clip(centre.lap, *_USUAL_LAPS)
    (few_corners, most_corners), (few_stops, most_stops) = np.round(np.array([_CORNERS, _STOPS]) * share)
    bends = np.abs(np.diff(centre.heading(np.arange(0, centre.lap + 0.5, 0.5)))).reshape(-1, 2).sum(axis=1)
    last = centre.lap + pit_lane.LEAVES - 1
    # By the first free cell, then by the corners and stops so far: the best worth and how it is reached.
    plans: list[dict[tuple[int, int], tuple[float, tuple[CornerSpan, ...]]]] = [{} for _ in range(centre.lap)]
    plans[pit_lane.REJOINS][0, 0] = (0, ())
    for cell in range(pit_lane.REJOINS, last + _BETWEEN):
        options = list(_options(bends[cell:last]))
        for (corners, stops), (worth, chosen) in plans[cell].items():
            moves = [(cell + 1, (corners, stops), worth, chosen)]
            moves += [
                (
                    cell + cells + _BETWEEN,
                    (corners + 1, stops + more),
                    worth + gain,
                    (*chosen, (cell, more, cells)),
                )
                for more, cells, gain in options
                if corners < most_corners and stops + more <= most_stops
            ]
            for free, counts, total, plan in moves:
                if counts not in plans[free] or plans[free][counts][0] < total:
                    plans[free][counts] = (total, plan)
    return max(
        (worth - _SHORTFALL * (max(few_corners - corners, 0) + max(few_stops - stops, 0)), chosen)
        for (corners, stops), (worth, chosen) in plans[last + _BETWEEN].items()
    )[1]


def _options(bends: Floats) -> Iterator[tuple[int, int, float]]:
    """The corners that could begin at the first of these cells: stops, cells and worth."""
    for stops, cells, price in _KINDS:
        own = bends[:cells]
        if len(own) < cells or own.sum() < _SLIGHTEST[stops]:
            continue
        # Or one sharp bend could be shared out between two corners that are mostly straight.
        if abs(own @ np.linspace(-1, 1, cells)) < 0.4 * own.sum():
            # Sweeps count for less than tight bends, and the ends for less than the middle.
            tight = own * np.clip(0.4 + 2 * own, 0, 1)
            yield stops, cells, float(tight @ (1 - 0.25 * np.linspace(-1, 1, cells) ** 2)) - price
