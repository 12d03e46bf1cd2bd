"""From any board to a bare graph, so that it can be edited cell by cell."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from formulade.circuits.board_file import read_board
from formulade.circuits.drawing.placing import outlines, poses
from formulade.circuits.graph.bare import BareGraph, read_graph
from formulade.circuits.graph.progress import first_cells

_BOARD = {"format", "name", "weather", "corners", "grid", "boxes", "cells"}
_CORNER = {"name", "stops", "inside"}
_CELL = {"id", "lane", "progress", "corner", "next", "touches", "outline", "pose", "level"}


def bare_graph(document: object) -> BareGraph:
    """Completing it gives the board back. One that has no outlines gets those of its oval."""
    board = read_board(document).document
    cells, outline, pose = board["cells"], outlines(board), poses(board)
    number = {cell["id"]: n for n, cell in enumerate(cells)}
    first = first_cells(
        [(n, number[name]) for n, cell in enumerate(cells) for name in cell["next"]],
        np.array([cell["progress"] for cell in cells]),
        [cell["lane"] for cell in cells],
    )
    return read_graph(
        {
            "name": board["name"],
            "weather": board["weather"],
            "corners": {
                corner["name"]: {
                    "name": corner["name"],
                    "stops": corner["stops"],
                    "inside": "right" if corner["inside"] else "left",
                    "extra": _other_than(_CORNER, corner),
                }
                for corner in board["corners"]
            },
            "grid": board["grid"],
            "grid_in_order": True,
            "boxes": board["boxes"],
            "boxes_in_order": True,
            "extra": _other_than(_BOARD, board),
            "cells": [
                {
                    "id": cell["id"],
                    "centre": pose[cell["id"]][:2],
                    "heading": pose[cell["id"]][2],
                    "outline": outline[cell["id"]],
                    "next": cell["next"],
                    "corner": cell.get("corner"),
                    "pit": cell["lane"] == "pit",
                    "lane": None if cell["lane"] == "pit" else cell["lane"],
                    "first": n in first,
                    "level": cell.get("level"),
                    "progress": cell["progress"],
                    "touches": cell.get("touches", []),
                    "extra": _other_than(_CELL, cell),
                }
                for n, cell in enumerate(cells)
            ],
        }
    )


def _other_than(known: set[str], fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in known}
