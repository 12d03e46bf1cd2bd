"""Paints the board's SVG on a PDF canvas, as vectors.

The SVG converters for ReportLab drop patterns and `textLength`, which the crowds and the name plates need.
"""

import colorsys
import math
import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any
from xml.etree import ElementTree

import svgelements  # type: ignore[import-untyped]
from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfdoc import PDFResourceDictionary
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from formulade.circuits.printing.pen import font, printable

Style = Mapping[str, str]
Mark = tuple[ElementTree.Element, Style, Any]
"""A shape or a text, with all that it inherits, and its matrix."""

_DEFAULTS = {"fill": "#000", "stroke": "none", "stroke-width": "1", "font-size": "16"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_SHAPES = {
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "line": svgelements.SimpleLine,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
}
_EVEN_ODD, _NON_ZERO = 0, 1
_THIN = 2.3  # the widest stroke that is a line and not an area


class Picture:
    """An SVG from `draw_board`. It is no reader for other people's files."""

    def __init__(self, svg: str) -> None:
        self._root = ElementTree.fromstring(svg)
        self._named = {node.get("id"): node for node in self._root.iter()}
        self.left, self.top, self.width, self.height = map(float, self._root.attrib["viewBox"].split())

    def words(self) -> Iterator[tuple[str, tuple[float, float, float, float]]]:
        """Each text, and a generous box round it: left, top, right, bottom."""
        for node, style, matrix in self._marks(self._root):
            if _tag(node) == "text":
                x, y, size = float(node.get("x", 0)), float(node.get("y", 0)), float(style["font-size"])
                half = float(node.get("textLength", size)) / 2
                first, last = (
                    matrix.point_in_matrix_space(point) for point in ((x - half, y - size), (x + half, y))
                )
                yield node.text or "", (first.x, first.y, last.x, last.y)

    def define(self, canvas: Any, name: str, *, save_ink: bool) -> None:
        """Puts the picture in the file once, as a form in the SVG's own coordinates."""
        for node in self._root.iter():
            if _tag(node) == "pattern" and not save_ink:
                canvas.beginForm(node.attrib["id"], 0, 0, *_pattern_size(node))
                self._paint(canvas, node, save_ink)
                canvas.endForm()
        canvas.beginForm(name, self.left, self.top, self.left + self.width, self.top + self.height)
        self._paint(canvas, self._root, save_ink)
        _end_form(canvas)

    def _marks(self, parent: ElementTree.Element) -> Iterator[Mark]:
        for node in parent:
            yield from self._walk(node, {**_DEFAULTS, **parent.attrib}, svgelements.Matrix())

    def _walk(self, node: ElementTree.Element, inherited: Style, matrix: Any) -> Iterator[Mark]:
        opacity = float(inherited.get("opacity", 1)) * float(node.get("opacity", 1))
        style = {**inherited, **node.attrib, "opacity": str(opacity)}
        if "transform" in node.attrib:
            matrix = svgelements.Matrix(node.attrib["transform"]) * matrix
        if _tag(node) == "g":
            for child in node:
                yield from self._walk(child, style, matrix)
        elif _tag(node) == "use":
            moved = svgelements.Matrix.translate(float(node.get("x", 0)), float(node.get("y", 0))) * matrix
            yield from self._walk(self._named[node.attrib["href"][1:]], style, moved)
        elif _tag(node) in ("path", "text", *_SHAPES):
            yield node, style, matrix

    def _paint(self, canvas: Canvas, parent: ElementTree.Element, save_ink: bool) -> None:
        shapes: dict[ElementTree.Element, Any] = {}
        for node, style, matrix in self._marks(parent):
            if save_ink and _is_shadow(style):
                continue
            canvas.saveState()
            canvas.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
            if _tag(node) == "text":
                _write(canvas, node, style, save_ink)
            else:
                if node not in shapes:
                    shapes[node] = _shape(node)
                if not style["fill"].startswith("url("):
                    _draw(canvas, shapes[node], style, save_ink)
                elif not save_ink:
                    _cover(canvas, shapes[node], self._named[style["fill"][5:-1]])
            canvas.restoreState()


def _end_form(canvas: Any) -> None:
    # ReportLab lists the transparencies that a page uses, but not those of a form.
    resources: Any = PDFResourceDictionary()
    resources.basicFonts()
    resources.ExtGState = canvas._extgstate.getState() or {}
    resources.XObject = canvas._doc.xobjDict(canvas._formsinuse)
    canvas.endForm(Resources=resources)


def _tag(node: ElementTree.Element) -> str:
    return node.tag.rpartition("}")[2]


def _shape(node: ElementTree.Element) -> Any:
    if _tag(node) == "path":
        shape = svgelements.Path(node.attrib["d"])
    else:
        geometry = {name: value for name, value in node.items() if name not in ("transform", "fill")}
        shape = svgelements.Path(_SHAPES[_tag(node)](geometry).segments())
    shape.approximate_arcs_with_cubics()
    return shape


def _outline(canvas: Canvas, shape: Any) -> PDFPathObject:
    path = canvas.beginPath()
    for step in shape:
        if isinstance(step, svgelements.Move):
            path.moveTo(step.end.x, step.end.y)
        elif isinstance(step, svgelements.Close):
            path.close()
        elif isinstance(step, svgelements.CubicBezier):
            path.curveTo(*step.control1, *step.control2, *step.end)
        elif isinstance(step, svgelements.QuadraticBezier):
            first, second = (end + (step.control - end) * (2 / 3) for end in (step.start, step.end))
            path.curveTo(*first, *second, *step.end)
        else:
            path.lineTo(step.end.x, step.end.y)
    return path


def _draw(canvas: Canvas, shape: Any, style: Style, save_ink: bool) -> None:
    fill, stroke = style["fill"] != "none", style["stroke"] != "none"
    if fill:
        colour = _colour(style, "fill")
        canvas.setFillColor(_pale(colour) if save_ink else colour)
    if stroke:
        colour, width = _colour(style, "stroke"), float(style["stroke-width"])
        canvas.setStrokeColor((_dark if width <= _THIN else _pale)(colour) if save_ink else colour)
        canvas.setLineWidth(width)
        canvas.setLineCap(_CAPS.index(style.get("stroke-linecap", "butt")))
        canvas.setLineJoin(_JOINS.index(style.get("stroke-linejoin", "miter")))
        canvas.setDash([float(dash) for dash in re.findall(r"[\d.]+", style.get("stroke-dasharray", ""))])
    rule = _EVEN_ODD if style.get("fill-rule") == "evenodd" else _NON_ZERO
    if len(shape):
        canvas.drawPath(_outline(canvas, shape), stroke=stroke, fill=fill, fillMode=rule)


def _cover(canvas: Canvas, shape: Any, pattern: ElementTree.Element) -> None:
    """Fills a shape with copies of a pattern's form."""
    width, height = _pattern_size(pattern)
    places: set[tuple[int, int]] = set()
    for part in shape.as_subpaths():
        left, top, right, bottom = part.bbox()
        places.update(
            product(
                range(math.floor(left / width), math.ceil(right / width)),
                range(math.floor(top / height), math.ceil(bottom / height)),
            )
        )
    canvas.clipPath(_outline(canvas, shape), stroke=0)
    at = (0, 0)
    for column, row in sorted(places):
        canvas.translate((column - at[0]) * width, (row - at[1]) * height)
        canvas.doForm(pattern.attrib["id"])
        at = (column, row)


def _pattern_size(pattern: ElementTree.Element) -> tuple[float, float]:
    return float(pattern.attrib["width"]), float(pattern.attrib["height"])


def _write(canvas: Canvas, node: ElementTree.Element, style: Style, save_ink: bool) -> None:
    words, size, face = printable(node.text or ""), float(style["font-size"]), font(bold=True)
    width = stringWidth(words, face, size)
    stretch = float(node.get("textLength", width)) / width if width else 1
    slant = 0.2 if style.get("font-style") == "italic" else 0
    canvas.transform(stretch, 0, slant, -1, float(node.get("x", 0)), float(node.get("y", 0)))
    canvas.setFillColor("#000000" if save_ink else _colour(style, "fill"))
    canvas.setFont(face, size)
    canvas.drawString(-width * {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0), 0, words)


def _alpha(style: Style, paint: str) -> float:
    return float(style["opacity"]) * float(style.get(f"{paint}-opacity", 1))


def _is_shadow(style: Style) -> bool:
    return any(style[paint] == "#000" and _alpha(style, paint) < 1 for paint in ("fill", "stroke"))


def _colour(style: Style, paint: str) -> Color:
    colour = svgelements.Color(style[paint])
    return Color(colour.red / 255, colour.green / 255, colour.blue / 255, _alpha(style, paint))


def _pale(colour: Color) -> Color:
    """An area's colour when saving ink: none for the land, and a tint for the rest. Black stays."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.rgb())
    if value < 0.14:
        return colour
    land = 0.18 < hue < 0.42 and saturation < 0.7
    strength = 0 if land or (value > 0.7 and saturation < 0.2) else 0.4 if saturation > 0.7 else 0.09
    return Color(*(1 - strength * (1 - part) for part in colour.rgb()))


def _dark(colour: Color) -> Color:
    """A line's colour when saving ink: one that was light on tarmac must now show on paper."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour.rgb())
    if max(colour.rgb()) - min(colour.rgb()) < 0.2:
        return Color(0.3, 0.3, 0.3)
    return Color(*colorsys.hls_to_rgb(hue, min(lightness, 0.45), saturation))
