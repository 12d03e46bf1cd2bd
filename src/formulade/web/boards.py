"""Boards as the pages need them, each worked out once."""

from functools import lru_cache
from threading import Lock
from typing import Any

from formulade.circuits.drawing import draw_board, draw_thumbnail, outlines, poses, under_bridges
from formulade.engine.board import Board
from formulade.engine.dice import BLACK_DIE, weather_for

_DRAWING = Lock()


def picture(board: Board) -> str:
    # The first page asks for the board that the warm-up is still drawing.
    with _DRAWING:
        return _picture(board)


@lru_cache(maxsize=32)
def _picture(board: Board) -> str:
    return draw_board(board.document)


@lru_cache(maxsize=32)
def geometry(board: Board) -> dict[str, Any]:
    pose, outline = poses(board.document), outlines(board.document)
    hidden = set(under_bridges(board.document))
    return {
        cell.id: {
            "pose": pose[cell.id],
            "outline": " ".join(f"{x:g},{y:g}" for x, y in outline[cell.id]),
            "lane": cell.lane,
            "corner": cell.corner and cell.corner.name,
            **({"under": True} if cell.id in hidden else {}),
        }
        for cell in board.cells.values()
    }


@lru_cache(maxsize=64)
def card(board: Board) -> dict[str, Any]:
    skies = [weather_for(board, face.value) for face in BLACK_DIE]
    return {
        "title": board.name,
        "thumbnail": draw_thumbnail(board.document),
        "cells": sum(cell.lane == 1 for cell in board.cells.values()),
        "corners": len(board.corners),
        "stops": sum(corner.stops for corner in board.corners.values()),
        "rain": round(100 * skies.count("rain") / len(skies)),
    }
