"""Drawing on a PDF page in millimetres, from its top left corner."""

import unicodedata
from functools import cache
from typing import Literal, Protocol

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from formulade.circuits.drawing.typeface import font_file

INK, SOFT, TINT, RED = "#191b20", "#585d67", "#e9e8e3", "#d71f27"
RULER = 100

Align = Literal["start", "middle", "end"]

_SHIFT = {"start": 0, "middle": 0.5, "end": 1}


class Gettext(Protocol):
    def __call__(self, sentence: str, /, **values: object) -> str: ...


def english(sentence: str, /, **values: object) -> str:
    return sentence.format(**values)


@cache
def font(bold: bool) -> str:
    """Its name, once it is registered to travel in the file."""
    name = "bold" if bold else "regular"
    pdfmetrics.registerFont(TTFont(name, font_file(bold)))
    return name


def printable(words: object) -> str:
    """On one line, and with each accent joined to its letter, since nothing here places marks."""
    letters = unicodedata.normalize("NFC", str(words))
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in letters)


class Pen:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def begin_page(self, width: float, height: float) -> None:
        self.canvas.setPageSize((width * mm, height * mm))
        self.canvas.transform(mm, 0, 0, -mm, 0, height * mm)

    def text(
        self,
        words: object,
        x: float,
        y: float,
        size: float = 3.2,
        *,
        bold: bool = False,
        align: Align = "start",
        colour: str = INK,
        room: float | None = None,
        turn: float = 0,
    ) -> None:
        """Words on a baseline, narrowed if they would take more than `room`."""
        line = printable(words)
        width = pdfmetrics.stringWidth(line, font(bold), size)
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(turn)
        canvas.scale(room / width if room and width > room else 1, -1)
        canvas.setFillColor(colour)
        canvas.setFont(font(bold), size)
        canvas.drawString(-width * _SHIFT[align], 0, line)
        canvas.restoreState()

    def paragraph(self, words: str, x: float, y: float, room: float, size: float = 3.2) -> float:
        """Returns the baseline of the line that would come next."""
        for line in simpleSplit(words, font(False), size, room):
            self.text(line, x, y, size)
            y += 1.35 * size
        return y

    def line(self, x1: float, y1: float, x2: float, y2: float, width: float = 0.2, colour: str = INK) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.line(x1, y1, x2, y2)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str | None = None, edge: str | None = INK
    ) -> None:
        self.canvas.setLineWidth(0.25)
        self.canvas.setStrokeColor(edge or INK)
        self.canvas.setFillColor(fill or INK)
        self.canvas.rect(x, y, width, height, stroke=bool(edge), fill=bool(fill))

    def ruler(self, x: float, y: float, turn: float = 0) -> None:
        self.canvas.saveState()
        self.canvas.translate(x, y)
        self.canvas.rotate(turn)
        self.line(0, 0, RULER, 0)
        for mark in range(RULER + 1):
            self.line(mark, 0, mark, -(2.5 if mark % 10 == 0 else 1.7 if mark % 5 == 0 else 1), 0.12)
        self.text(f"{RULER} mm", RULER + 2, 0, 2.8)
        self.canvas.restoreState()
