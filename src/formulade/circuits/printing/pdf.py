"""Binds the pages into one file."""

import io
from threading import Lock
from typing import Any, cast

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from formulade.circuits.printing.board_pages import BOARD_FORM, draw_map, draw_tile
from formulade.circuits.printing.dashboard import draw_dashboard, draw_dice
from formulade.circuits.printing.pen import Gettext, Pen, english, font, printable
from formulade.circuits.printing.tiling import SHEETS, Paper, Printout
from formulade.engine.board import Board
from formulade.engine.rulebook import DEFAULT_RULES, Rules

# ReportLab's fonts are shared by the whole process, and keep a place in their file while they are embedded.
_PRINTING = Lock()
rl_config.useA85 = 0  # pypdf rewrites only streams that are plainly deflated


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
        canvas.beginForm(BOARD_FORM, 0, 0, printout.width, printout.height)
        canvas.endForm()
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
    return _with_picture(file, printout.picture.as_pdf(printout.width, printout.height, save_ink=save_ink))


def _with_picture(pages: io.BytesIO, picture: bytes) -> bytes:
    """Fills the empty form that the pages share, so that the board is in the file once."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import NameObject

    writer, reader = PdfWriter(clone_from=pages), PdfReader(io.BytesIO(picture))
    (drawn,) = reader.pages
    (form,) = cast(Any, writer.pages[0])["/Resources"]["/XObject"].values()
    writer.pdf_header = reader.pdf_header
    form.get_object().set_data(cast(Any, drawn.get_contents()).get_data())
    form.get_object()[NameObject("/Resources")] = drawn["/Resources"].clone(writer)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()
