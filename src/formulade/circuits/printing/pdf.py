"""Binds the pages into one file."""

import io
from threading import Lock

from reportlab.pdfgen.canvas import Canvas

from formulade.circuits.printing.dashboard import draw_dashboard, draw_dice
from formulade.circuits.printing.pen import Gettext, Pen, english, font, printable
from formulade.circuits.printing.sheets import BOARD_FORM, draw_map, draw_tile
from formulade.circuits.printing.tiling import SHEETS, Paper, Printout
from formulade.engine.board import Board
from formulade.engine.rulebook import DEFAULT_RULES, Rules

# ReportLab's fonts are shared by the whole process, and keep a place in their file while they are embedded.
_PRINTING = Lock()


def board_pdf(
    printout: Printout,
    paper: Paper = "a4",
    *,
    track_only: bool = False,
    save_ink: bool = False,
    extras: bool = True,
    rules: Rules = DEFAULT_RULES,
    _: Gettext = english,
) -> bytes:
    """The map and the tiles, or the poster; then, with `extras`, the dashboard and the dice table."""
    tiling = printout.tiling(paper, track_only=track_only)
    page = SHEETS.get(paper, SHEETS["a4"])
    file = io.BytesIO()
    with _PRINTING:
        canvas = Canvas(file, pageCompression=1, initialFontName=font(bold=False))  # type: ignore[arg-type]
        canvas.setTitle(printable(printout.name))
        canvas.setAuthor("Formulade")
        canvas.setViewerPreference("PrintScaling", "None")
        printout.picture.define(canvas, BOARD_FORM, save_ink=save_ink)
        pen = Pen(canvas)
        if paper != "poster":
            draw_map(pen, printout, tiling, page, _)
            canvas.showPage()
        for tile in tiling.tiles:
            draw_tile(pen, printout, tiling, tile, _)
            canvas.showPage()
        if extras:
            board = Board(printout.document)
            for draw in (draw_dashboard, draw_dice):
                draw(pen, board, rules, page, _)
                canvas.showPage()
        canvas.save()
    return file.getvalue()
