"""Boards as the pages need them, each worked out once."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from threading import Lock
from typing import Any, NotRequired, TypeVar

from typing_extensions import TypedDict

from formulade.circuits import builtin
from formulade.circuits.drawing import draw_board, draw_thumbnail, outlines, poses, under_bridges
from formulade.circuits.drawing.ground_plan import scale_of
from formulade.circuits.lookup import built_in
from formulade.circuits.widths import Side, sides
from formulade.engine.board import Board, Cell
from formulade.engine.dice import BLACK_DIE, weather_for
from formulade.workers.pool import SHORT_JOBS

_Drawn = TypeVar("_Drawn")

_DRAWING = Lock()


class DrawnCell(TypedDict):
    pose: tuple[float, float, float]
    """Its centre and its heading."""
    outline: str
    lane: int
    side: Side
    corner: str | None
    under: NotRequired[bool]
    """Whether a bridge hides it."""


def _is_built_in(board: Board) -> bool:
    name = board.name.lower().partition("-")[0]
    return name in builtin.names() and built_in(name).document == board.document


def _drawn(draw: Callable[[Board], _Drawn], board: Board) -> _Drawn:
    """The built-in circuits are few and small. Users' boards may be neither, and go to a worker."""
    return draw(board) if _is_built_in(board) else SHORT_JOBS.run(draw, board)


def picture(board: Board) -> str:
    # The first page asks for the board that the warm-up is still drawing.
    with _DRAWING if _is_built_in(board) else nullcontext():
        return _known_picture(board)


@lru_cache(maxsize=32)
def _known_picture(board: Board) -> str:
    return _drawn(_picture, board)


@lru_cache(maxsize=32)
def scale(board: Board) -> float:
    return _drawn(_scale, board)


@lru_cache(maxsize=32)
def scenery(board: Board) -> str:
    """The picture that goes with `geometry`. In both, cells have the size that cars are drawn for."""
    return picture(board) if scale(board) == 1 else _drawn(_scenery, board)


@lru_cache(maxsize=32)
def geometry(board: Board) -> dict[str, DrawnCell]:
    return _drawn(_geometry, board)


@lru_cache(maxsize=64)
def card(board: Board) -> dict[str, Any]:
    return _drawn(_card, board)


def _picture(board: Board) -> str:
    return draw_board(board.document)


def _scale(board: Board) -> float:
    return scale_of(board.document)


def _scenery(board: Board) -> str:
    return draw_board(board.document, usual_size=True)


def _geometry(board: Board) -> dict[str, DrawnCell]:
    size = _scale(board)
    pose, outline = poses(board.document), outlines(board.document)
    hidden, side = set(under_bridges(board.document)), sides(board.document)

    def drawn(cell: Cell) -> DrawnCell:
        x, y, heading = pose[cell.id]
        shape: DrawnCell = {
            "pose": (round(x / size, 2), round(y / size, 2), heading),
            "outline": " ".join(
                f"{round(x / size, 2):g},{round(y / size, 2):g}" for x, y in outline[cell.id]
            ),
            "lane": cell.lane,
            "side": side[cell.id],
            "corner": cell.corner.name if cell.corner else None,
        }
        return {**shape, "under": True} if cell.id in hidden else shape

    return {cell.id: drawn(cell) for cell in board.cells.values()}


def _card(board: Board) -> dict[str, Any]:
    skies = [weather_for(board, face.value) for face in BLACK_DIE]
    return {
        "title": board.name,
        "thumbnail": draw_thumbnail(board.document),
        "cells": sum(cell.lane == 1 for cell in board.cells.values()),
        "corners": len(board.corners),
        "stops": sum(corner.stops for corner in board.corners.values()),
        "rain": round(100 * skies.count("rain") / len(skies)),
    }
