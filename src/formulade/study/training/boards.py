"""The boards that the evaluator learns on: some of our own circuits, and others made up from the seed."""

from cmath import rect
from contextlib import suppress
from math import tau
from random import Random

from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.circuits.builder import build_board
from formulade.circuits.graph.bare import read_graph
from formulade.circuits.graph.complete import complete
from formulade.circuits.importing.fitting import fit_lap
from formulade.circuits.importing.outline import read_outline
from formulade.circuits.lookup import built_in
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError

HELD_OUT = ("spa", "suzuka", "interlagos", "montreal")
"""Never trained on, so that the evaluator can be judged on them."""
_OURS = [name for name in builtin.names() if name not in HELD_OUT]


def training_board(number: int, rng: Random) -> Board:
    """Of each seven, three are ours, three are imported, and one has two lanes or four."""
    turn, kind = divmod(number, 7)
    if kind == 6:
        return ring(4 if turn % 2 else 2, rng)
    return imported(rng) if kind % 2 else built_in(_OURS[(3 * turn + kind // 2) % len(_OURS)])


def imported(rng: Random) -> Board:
    """A made-up outline, put through the importer as a player's drawing would be."""
    while True:
        bends = rng.randint(7, 15)
        points = [
            rect(rng.uniform(120, 400), tau * (n + rng.uniform(-0.3, 0.3)) / bends) for n in range(bends)
        ]
        corners = " ".join(f"{1.5 * point.real:.0f},{point.imag:.0f}" for point in points)
        drawing = f'<svg xmlns="http://www.w3.org/2000/svg"><polygon points="{corners}"/></svg>'
        with suppress(BadFileError):
            return read_board(build_board(fit_lap(read_outline(drawing.encode()).laps[0].loop, "Imported")))


def ring(lanes: int, rng: Random) -> Board:
    """As if entered cell by cell. It has no pits, and its lanes are equally long."""
    corner_at: list[str | None] = [None] * rng.randint(10, 22)
    corners = {str(n): {"stops": rng.choice((1, 1, 1, 2, 2, 3))} for n in range(rng.randint(5, 7))}
    for name, corner in corners.items():
        corner_at += [name] * (4 * corner["stops"] + rng.randint(0, 2)) + [None] * rng.randint(3, 18)
    corner_at += [None] * MAX_CARS
    rows = len(corner_at)

    def cell(lane: int, row: int) -> dict[str, object]:
        centre, beside = rect(5 * rows - 18 * lane, tau * (row + lane % 2 / 2) / rows), row + lane % 2
        steps = (lane, row + 1), (lane - 1, beside), (lane + 1, beside)
        return {
            "id": f"{lane}:{row}",
            "centre": (centre.real, centre.imag),
            "next": [f"{to}:{then % rows}" for to, then in steps if 0 <= to < lanes],
            "corner": corner_at[row],
            "first": row == 0,
        }

    graph = {
        "cells": [cell(lane, row) for row in range(rows) for lane in range(lanes)],
        "corners": corners,
        "grid": [f"{(lanes - 1) * (row % 2)}:{row}" for row in range(rows - MAX_CARS - 1, rows - 1)],
    }
    return read_board(complete(read_graph(graph)).board)
