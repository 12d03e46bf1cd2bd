"""Laying a circuit out on paper, as jobs for a worker."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from formulade.circuits.board_file import read_board
from formulade.circuits.printing import Paper, Printout, board_pdf
from formulade.circuits.printing.tiling import Tiling
from formulade.engine.board import Board


@lru_cache(maxsize=4)
def _printout(board: Board, car: float, svg: str) -> Printout:
    return Printout(board.document, car, svg)


def laid_out(
    board: Mapping[str, Any], svg: str, car: float, paper: Paper, track_only: bool
) -> tuple[dict[str, object], Tiling]:
    printout = _printout(read_board(board), car, svg)
    sizes = {"width": printout.width, "height": printout.height, "centimetres": printout.centimetres}
    return sizes, printout.tiling(paper, track_only=track_only)


def printed(board: Mapping[str, Any], svg: str, car: float, paper: Paper, **options: Any) -> bytes:
    return board_pdf(_printout(read_board(board), car, svg), paper, **options)
