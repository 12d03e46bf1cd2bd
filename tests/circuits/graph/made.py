"""Bare graphs made for the tests, with what real boards have. A cell's id is `lane:row`."""

import cmath
import math
import random

from formulade.circuits.board_file import read_board
from formulade.circuits.graph.bare import read_graph
from formulade.circuits.graph.complete import complete

ROWS = 60
CORNERS = {"first": (range(1, 6), 1), "second": (range(24, 34), 2), "last": (range(45, 51), 1)}


def whole_board(graph):
    """The board document. Raises the first problem, if there is one."""
    done = complete(graph)
    if done.problems:
        raise done.problems[0].reason
    return dict(read_board(done.board).document)


def ring(lanes=3, without=(), shake=0, seed=0):
    """Clockwise, with the line just before a corner, and a pit lane that leaves from the last corner.

    The grid reaches back into that corner. `without` holds the `(lane, row)` of cells to leave out.
    """
    rng = random.Random(seed)

    def centre(lane, row):
        at = cmath.rect(300 - 18 * lane, 2 * math.pi * row / ROWS) + 400 + 400j
        return at.real + rng.uniform(-shake, shake), at.imag + rng.uniform(-shake, shake)

    places = [(lane, row) for row in range(ROWS) for lane in range(lanes) if (lane, row) not in without]
    cells = {}
    for lane, row in places:
        beside = (row + lane % 2) % ROWS
        steps = [(lane, (row + 1) % ROWS), (lane - 1, beside), (lane + 1, beside)]
        cells[lane, row] = {
            "id": f"{lane}:{row}",
            "centre": centre(lane, row + lane % 2 / 2),
            "next": [f"{a}:{b}" for a, b in steps if (a, b) in places],
            "corner": next((key for key, (rows, _) in CORNERS.items() if row in rows), None),
            "first": row == 0,
        }
    pits = [f"P{row}" for row in range(50, 68)]
    cells[0, 49]["next"].append(pits[0])
    pit_lane = [
        {"id": name, "centre": centre(-1.4, int(name[1:])), "pit": True, "next": [onward]}
        for name, onward in zip(pits, [*pits[1:], "0:8"], strict=True)
    ]
    return read_graph(
        {
            "name": "Ring",
            "cells": [*cells.values(), *pit_lane],
            "corners": {key: {"stops": stops} for key, (_, stops) in CORNERS.items()},
            "grid": rng.sample([f"{(lanes - 1) * (row % 2)}:{row}" for row in range(49, 59)], 10),
            "boxes": rng.sample(pits[2:12], 10),
        }
    )


def gap(lane, rows):
    return {(lane, row) for row in rows}


def only_entered(graph):
    """The graph without anything that can be worked out."""
    blank = dict.fromkeys(("outline", "lane", "level", "heading", "progress", "touches"))
    return graph.model_copy(update={"cells": [cell.model_copy(update=blank) for cell in graph.cells]})


def as_dat(graph, heading="my ring.png 1 20 9"):
    number = {cell.id: n for n, cell in enumerate(graph.cells)}

    def kind(cell):
        return 7 if cell.pit else {1: 3, 2: 2, 3: 6}[graph.corners[cell.corner].stops] if cell.corner else 1

    sections = [
        [
            f"{n} {cell.centre[0]:.0f} {cell.centre[1]:.0f} {kind(cell)}{' F' * cell.first}"
            for n, cell in enumerate(graph.cells)
        ],
        [f"{number[cell.id]} {number[step]}" for cell in graph.cells for step in cell.next],
        [f"{number[name]} 1.0" for name in graph.boxes],
        [f"{number[name]} 270.0" for name in graph.grid],
    ]
    return heading + "\n" + "\n\n".join("\n".join(section) for section in sections) + "\n"
