"""A picture to share: a board with the cars on it, beside a heading and a table of drivers."""

import cmath
import math
import textwrap
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.board import GRASS
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.placing import BoardData
from formulade.circuits.drawing.raster import as_png
from formulade.circuits.drawing.typeface import font_file

WIDTH, HEIGHT = 1200, 630
"""The shape that link previews have."""

_VIEW = 830
_NARROWEST = 420
"""Of the stretch of board that is shown, in the plan's units: some twelve cells."""
_DISC = 14
_INK, _PAPER, _SOFT, _RED = "#191b20", "#fff", "#aab0bb", "#d71f27"
_WHEELS = "M-12-7h5.5v14h-5.5zM5.5-6.5h4.5v13h-4.5z"
_BODY = "M-14-4.5h3v3l4-1 3-2.5h7l2 3.2 6.5.8v-5h2.5v12h-2.5v-5l-6.5.8-2 3.2h-7l-3-2.5-4-1v3h-3z"


class PosterRow(NamedTuple):
    name: str
    colour: str
    number: str
    note: str
    place: int | None = None
    second: bool = False
    """Whether it is a person's second car."""


class Piece(NamedTuple):
    cell: str
    colour: str
    number: str
    second: bool = False


class Poster(NamedTuple):
    title: str
    subtitle: str
    rows: tuple[PosterRow, ...] = ()
    pieces: tuple[Piece, ...] = ()
    debris: tuple[str, ...] = ()


def draw_poster(poster: Poster, board: tuple[BoardData, str] | None) -> bytes:
    """`board` is its document and its picture. With none, or with no table, the other has the whole width."""
    view = 0 if board is None else _VIEW if poster.rows else WIDTH
    content = (_track(poster, *board, view) if board else "") + _panel(poster, view % WIDTH)
    fonts = {"font_family": "sans-serif", "font_weight": "bold"}
    return as_png(svg.picture(content, (0, 0, WIDTH, HEIGHT), **fonts), WIDTH)


def _track(poster: Poster, document: BoardData, picture: str, width: int) -> str:
    plan = GroundPlan(document)
    left, top, across, down = map(float, ElementTree.fromstring(picture).attrib["viewBox"].split())
    whole = np.array([[left, top], [left + across, top + down]]) / plan.scale
    # A heading with no table lies across the foot of the picture.
    frame = np.array([width, HEIGHT - (0 if poster.rows else 110)])
    cars = np.array([plan.poses[piece.cell][:2] for piece in poster.pieces])
    low, high = (cars.min(axis=0), cars.max(axis=0)) if poster.pieces else whole
    room = frame - (150 if poster.pieces else 0)
    zoom = min(float((room / np.maximum(high - low, 1)).min()), width / _NARROWEST)
    corner = frame / 2 - zoom * (low + high) / 2

    def spot(cell: str) -> complex:
        return complex(*(corner + zoom * np.array(plan.poses[cell][:2])))

    scenery = picture[picture.index(">") + 1 : picture.rindex("</svg>")]
    layers = [
        svg.element("rect", width=width, height=HEIGHT, fill=GRASS),
        svg.element("g", scenery, transform=f"translate({corner[0]} {corner[1]}) scale({zoom / plan.scale})"),
    ]
    for at in map(spot, poster.debris):
        placed = f"translate({at.real} {at.imag}) scale({max(zoom, 0.7)})"
        layers.append(svg.filled("M0-5 5.5 4.5h-11z", "#ffb02e", stroke=_INK, transform=placed))
    taken = [spot(piece.cell) for piece in poster.pieces]
    lines, bodies, discs = [], [], []
    for piece in poster.pieces:
        at, heading = spot(piece.cell), plan.poses[piece.cell][2]
        car = svg.filled(_WHEELS, _INK) + svg.filled(_BODY, piece.colour, stroke=_PAPER, stroke_width=0.7)
        car += svg.element("ellipse", cx=1.5, rx=2.5, ry=1.5, fill=_INK)
        placed = f"translate({at.real} {at.imag}) rotate({heading}) scale({max(zoom, 0.7)})"
        bodies.append(svg.element("g", car, transform=placed))
        # Off the road by its nearer edge, or the number would seem to be a car in another lane.
        lane = plan.cells[piece.cell]["lane"]
        side, reach = heading + (-90 if lane == 0 else 90), (28 if lane == 1 else 12) * zoom + _DISC + 7
        taken.append(label := _free_spot(at, side, reach, taken))
        lines.append(svg.stroked(svg.line([(at.real, at.imag), (label.real, label.imag)]), _PAPER, 1.5))
        discs.append(_disc(label.real, label.imag, piece))
    if poster.pieces and zoom * 0.8 > (frame / (whole[1] - whole[0])).min():
        discs.append(_map(plan, poster, taken, width))
    return "".join([*layers, *lines, *bodies, *discs])


def _free_spot(car: complex, side: float, reach: float, taken: list[complex]) -> complex:
    """For a car's number: beside the road, and clear of the other cars and numbers."""
    spots = [
        car + cmath.rect(reach + further, math.radians(side + turn))
        for turns in ((0, 25, -25, 45, -45), (180, 155, -155, 90, -90))
        for further in range(0, 90, 15)
        for turn in turns
    ]
    spots = [at for at in spots if _DISC < at.real < _VIEW - _DISC and _DISC < at.imag < HEIGHT - _DISC]
    return max(spots, key=lambda at: min(2 * _DISC + 3, *(abs(at - other) for other in taken)), default=car)


def _map(plan: GroundPlan, poster: Poster, taken: list[complex], width: int) -> str:
    """The whole circuit, in the corner that is furthest from any car."""
    low, size = plan.bounds[:2], plan.bounds[2:] - plan.bounds[:2]
    zoom = float((np.array([170, 125]) / size).min())
    box = complex(*(zoom * size + 20))
    corners = [complex(x, y) for x in (12, width - 12 - box.real) for y in (12, HEIGHT - 12 - box.imag)]
    at = max(corners, key=lambda corner: min(abs(corner + box / 2 - other) for other in taken))
    road = svg.filled(svg.path(plan.track, 2, 0), _SOFT, fill_rule="evenodd")
    for piece in reversed(poster.pieces):
        x, y, _ = plan.poses[piece.cell]
        road += svg.element(
            "circle", cx=x, cy=y, r=4.5 / zoom, fill=piece.colour, stroke=_PAPER, stroke_width=1 / zoom
        )
    x, y = np.array([at.real, at.imag]) + 10 - zoom * low
    card = svg.element(
        "rect", x=at.real, y=at.imag, width=box.real, height=box.imag, rx=9, fill=_INK, opacity=0.88
    )
    return card + svg.element("g", road, transform=f"translate({x} {y}) scale({zoom})")


def _disc(x: float, y: float, car: Piece | PosterRow) -> str:
    """A second car's is square, as on screen."""
    colour, number, side = car.colour, car.number, 2 * _DISC
    red, green, blue = (int(colour[at : at + 2], 16) for at in (1, 3, 5))
    ink = _INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else _PAPER
    shape = {"x": x - _DISC, "y": y - _DISC, "width": side, "height": side, "rx": 4 if car.second else _DISC}
    disc = svg.element("rect", "", **shape, fill=colour, stroke=_PAPER, stroke_width=2)
    return disc + svg.text(number, x, y, 18, ink, text_anchor="middle")


def _panel(poster: Poster, left: int) -> str:
    from reportlab.pdfbase.ttfonts import TTFontFile

    font, top = TTFontFile(font_file(bold=True)), 0 if poster.rows else HEIGHT - 110

    def length(words: str, size: float) -> float:
        return float(sum(font.charWidths.get(ord(letter), 1000) for letter in words)) * size / 1000

    def fitted(words: str, x: float, y: float, size: float, colour: str, right: float) -> str:
        """Smaller if it is too long, and then cut short."""
        size *= min(max((right - x) / max(length(words, size), 1), 0.7), 1)
        while length(words, size) > right - x + 1 and len(words) > 2:
            words = f"{words[:-2].rstrip()}…"
        return svg.text(words, x, y, size, colour)

    x, right = left + 28, WIDTH - 24
    edge = right if poster.rows else right - 130
    if length(poster.title, 30) > edge - x:
        first, _, rest = textwrap.fill(poster.title, int(edge - x) // 13).partition("\n")
        title = fitted(first, x, top + 26, 25, _PAPER, edge) + fitted(rest, x, top + 52, 25, _PAPER, edge)
    else:
        title = fitted(poster.title, x, top + 40, 42, _PAPER, edge)
    parts = [
        svg.element("rect", x=left, y=top, width=WIDTH - left, height=HEIGHT - top, fill=_INK),
        svg.element("rect", x=left, y=top + 22, width=9, height=70, fill=_RED),
        title,
        fitted(poster.subtitle, x, top + 80, 22, _SOFT, edge),
        svg.text("Formulade", right, HEIGHT - 26, 20, _SOFT, text_anchor="end"),
    ]
    for line, row in enumerate(poster.rows, 1):
        y, indent = 92 + 47 * line, 38 if row.place else 0
        parts += [
            svg.stroked(f"M{x} {y - 23.5}H{right}", "#3b404b", 1),
            svg.text(row.place or "", x + 24, y, 22, _SOFT, text_anchor="end"),
            _disc(x + indent + _DISC, y, row),
            fitted(row.name, x + indent + 40, y, 26, _PAPER, right - length(row.note, 19) - 10),
            svg.text(row.note, right, y, 19, _SOFT, text_anchor="end"),
        ]
    return "".join(parts)
