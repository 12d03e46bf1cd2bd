"""Boards small enough for a plain search."""

from pathlib import Path

from formulade import load_board
from formulade.circuits.board_file import read_board

PROVING_GROUND = Path(__file__).parents[2] / "cases" / "proving-ground.json"


def proving_ground():
    return load_board(PROVING_GROUND)


def loop(rows, lanes, corners, pit_entry=None, cars=1):
    """`corners` are (first row, last row, stops). The pit lane is three cells long, with a box half way."""
    corner_at = {row: f"C{first}" for first, last, _ in corners for row in range(first, last + 1)}
    cells = {
        f"{lane}/{row}": {
            "id": f"{lane}/{row}",
            "lane": lane,
            "progress": row + lane / 2,
            "corner": corner_at.get(row),
            "next": [f"{lane}/{(row + 1) % rows}", f"0/{(row + 1) % rows}" if lane else f"1/{row}"][:lanes],
        }
        for row in range(rows)
        for lane in range(lanes)
    }
    if pit_entry is not None:
        cells[f"0/{pit_entry}"]["next"].append("P0")
        for n, following in enumerate(["P1", "P2", f"0/{(pit_entry + 4) % rows}"]):
            progress = (pit_entry + n + 1) % rows
            cells[f"P{n}"] = {"id": f"P{n}", "lane": "pit", "progress": progress, "next": [following]}
    return read_board(
        {
            "name": "Loop",
            "weather": {"rain": 8, "changeable": 12},
            "corners": [{"name": f"C{first}", "stops": stops, "inside": 0} for first, _, stops in corners],
            "grid": [f"0/{rows - 1 - n}" for n in range(cars)],
            "boxes": [] if pit_entry is None else ["P1"],
            "cells": list(cells.values()),
        }
    )


SHORT_CIRCUIT = loop(56, 2, [(14, 19, 1), (32, 41, 2)], pit_entry=51, cars=4)
"""For what needs corners, pits and traffic, but not a whole circuit's time to solve."""
