"""Posters as PNGs, each drawn once, in a worker."""

from functools import lru_cache

from formulade.circuits.drawing.poster import Poster, draw_poster
from formulade.engine.board import Board
from formulade.library import boards
from formulade.workers.pool import Lane

_POSTERS = Lane(size=1, queue=16, seconds=30)
"""Their own, so that a forum page full of them keeps nobody's race or editor waiting."""


@lru_cache(maxsize=48)
def poster_png(board: Board | None, poster: Poster) -> bytes:
    return _POSTERS.run(draw_poster, poster, (board.document, boards.picture(board)) if board else None)
