"""Small boards with what other people's boards have and the proving ground lacks.

Lanes end, corners follow one another directly or hold the line and the grid, the pit lane is anywhere,
and progress is in any unit, with or without ties.
"""

import random


def _corners(rng, rows):
    corners, corner_at, row, shift = [], {}, 0, rng.randrange(rows)
    for name in "ABCD"[: rng.choice([0, 1, 2, 3, 4, 4])]:
        stops = rng.choice([1, 1, 1, 2, 2, 3])
        length = 2 * stops + rng.randrange(3)
        if row + length > rows - 2:
            break
        corners.append({"name": name, "stops": stops, "inside": rng.choice([0, 2])})
        corner_at |= {(shift + n) % rows: corners[-1] for n in range(row, row + length)}
        row += length + rng.choice([0, 0, 1, 3, 6])
    return corners, corner_at


def _track(rng, rows, corner_at):
    """Each cell's lane and distance, in rows."""
    stagger = rng.choice([0.5, 0.5, 0])
    narrow = {(rng.choice([0, 2]), row % rows) for row in [rng.randrange(rows)]}
    narrow = {(lane, (row + n) % rows) for lane, row in narrow for n in range(rng.choice([0, 3, 6]))}
    places = {}
    for row in range(rows):
        for lane in range(3):
            cut_short = row % 2 and row in corner_at and corner_at[row]["inside"] == lane
            if not cut_short and (lane, row) not in narrow:
                places[f"{'LMR'[lane]}{row}"] = lane, row + (0 if lane == 1 else stagger)
    return places


def _pit_lane(rng, rows, cells, unit):
    entry, length = rng.choice([rows - 3, rows - 1, 1, rng.randrange(rows)]), rng.randrange(2, 7)
    names = [f"P{n}" for n in range(length)]
    cells[f"M{entry}"]["next"].append(names[0])
    for n, following in enumerate([*names[1:], f"M{(entry + length + 1) % rows}"]):
        progress = (entry + n + 1) % rows * unit
        cells[names[n]] = {"id": names[n], "lane": "pit", "progress": progress, "next": [following]}
    return rng.choices(names, k=rng.choice([2, 10, 10]))


def odd_board(seed):
    rng = random.Random(seed)
    rows, unit = rng.choice([12, 20, 33, 48]), rng.choice([1, 0.01, 360])
    corners, corner_at = _corners(rng, rows)
    places = _track(rng, rows, corner_at)
    cells = {}
    for name, (lane, at) in places.items():
        near = sorted(((to - at) % rows, other, side) for other, (side, to) in places.items())
        near = [(gap, other, side) for gap, other, side in near if abs(side - lane) < 2 and other != name]
        first = {side: (gap, other) for gap, other, side in reversed(near) if gap}
        cells[name] = {
            "id": name,
            "lane": lane,
            "progress": at * unit,
            "next": [other for side, (gap, other) in first.items() if gap <= (2 if side == lane else 1)],
            "touches": [other for gap, other, _ in near if min(gap, rows - gap) <= 1],
        }
        if int(at) in corner_at:
            cells[name]["corner"] = corner_at[int(at)]["name"]
    grid = sorted(places, key=lambda name: -places[name][1])[:20:2]
    boxes = _pit_lane(rng, rows, cells, unit) if rng.random() < 0.8 else []
    return {
        "format": 1,
        "name": f"Odd {seed}",
        "weather": {"rain": 8, "changeable": 12},
        "corners": corners,
        "grid": grid,
        "boxes": boxes,
        "cells": rng.sample(list(cells.values()), len(cells)),
    }
