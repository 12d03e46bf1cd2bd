"""Checking and building a circuit, in a worker."""

from formulade.circuits.board_file import read_board
from formulade.circuits.layout import Layout
from formulade.circuits.soundness.checks import check
from formulade.engine.board import Board
from formulade.web.jobs.workers import SHORT_JOBS


def sound(document: object) -> Board:
    """Raises the first reason why it can't be raced on."""
    SHORT_JOBS.run(check, document)
    return read_board(document)


def built(layout: Layout) -> Board:
    from formulade.circuits.builder import build_board

    return read_board(SHORT_JOBS.run(build_board, layout))
