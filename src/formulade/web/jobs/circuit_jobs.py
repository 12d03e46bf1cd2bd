"""Getting a user’s circuit ready. Checking and building are left to a worker."""

from formulade.circuits.board_file import read_board
from formulade.circuits.layout import Layout
from formulade.circuits.soundness.checks import check
from formulade.engine.board import Board
from formulade.language import Language
from formulade.workers.pool import SHORT_JOBS


def sound(document: object) -> Board:
    """Raises the first reason why it can't be raced on."""
    SHORT_JOBS.run(check, document)
    return read_board(document)


def named_in(words: Language, layout: Layout) -> Layout:
    """For a layout straight from the importer, which numbers the corners in English."""
    corners = [
        corner.model_copy(update={"name": words.gettext("Turn {n}", n=n)})
        for n, corner in enumerate(layout.corners, 1)
    ]
    return layout.model_copy(update={"corners": tuple(corners)})


def built(layout: Layout) -> Board:
    from formulade.circuits.builder import build_board

    return read_board(SHORT_JOBS.run(build_board, layout))
