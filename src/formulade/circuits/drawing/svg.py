"""Writing SVG tersely, with presentation attributes only."""

import re
from collections import defaultdict
from collections.abc import Iterable
from xml.sax.saxutils import escape

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

_LEADING_ZERO = re.compile(r"(?<!\d)0\.")
_TILE = 400
_SHAPE = re.compile(r"M(-?[\d.]+) ?(-?[\d.]+)[^M]*")
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """`stroke_width=2` becomes `stroke-width="2"`. Nothing is escaped: users' words go through `text`."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def picture(content: str, bounds: Iterable[float], **attributes: str | float) -> str:
    """A whole SVG document that shows `bounds`: left, top, right, bottom."""
    left, top, right, bottom = bounds
    view = " ".join(f"{value:.7g}" for value in (left, top, right - left, bottom - top))
    return element("svg", content, xmlns="http://www.w3.org/2000/svg", viewBox=view, **attributes)


def scaled(layers: Iterable[str], scale: float, **attributes: str | float) -> str:
    """Layers drawn in a board's own measures, with the joins and lettering that they all share."""
    return element(
        "g",
        "".join(layers),
        transform=f"scale({scale:.7g})",
        stroke_linejoin="round",
        font_family="Helvetica, Arial, sans-serif",
        font_weight="bold",
        text_anchor="middle",
        **attributes,
    )


def text(words: object, x: float, y: float, size: float, fill: str, **attributes: str | float) -> str:
    """Words whose capitals are centred on a point."""
    content = escape(_NOT_XML.sub(" ", str(words)))
    return element("text", content, x=x, y=y + size * 0.36, font_size=size, fill=fill, **attributes)


def filled(data: str, colour: str, **attributes: str | float) -> str:
    """One element for many shapes of one colour, or nothing if there are none."""
    return element("path", d=data, fill=colour, **attributes) if data else ""


def stroked(data: str, colour: str, width: float, **attributes: str | float) -> str:
    """One element for many lines of one colour, or nothing if there are none."""
    return filled(data, "none", stroke=colour, stroke_width=width, **attributes)


def tiled(data: str, **attributes: str | float) -> str:
    """Many small, separate shapes as one path for each tile of the picture.

    A browser repaints the screen piece by piece, and can skip only paths wholly outside a piece.
    """
    tiles: dict[tuple[float, float], str] = defaultdict(str)
    for shape in _SHAPE.finditer(data):
        tiles[float(shape[1]) // _TILE, float(shape[2]) // _TILE] += shape[0]
    return element("g", "".join(element("path", d=tile) for tile in tiles.values()), **attributes)


def defined(name: str, data: str) -> str:
    """A path that is written once, and painted by each `use` of its name."""
    return element("defs", element("path", id=name, d=data))


def use(name: str, **attributes: str | float) -> str:
    return element("use", href=f"#{name}", **attributes)


def shadow(data: str, height: float) -> str:
    """What shapes this high cast on the ground."""
    return filled(data, "#000", opacity=0.25, transform=f"translate({number(0.7 * height)} {number(height)})")


def number(value: float) -> str:
    return f"{round(value, 2):.8g}"


def line(points: ArrayLike, decimals: int = 1) -> str:
    """Path data for an open line. Relative steps are shorter to write."""
    exact = np.asarray(points, dtype=float).round(decimals)
    exact[1:] = exact[1:] - exact[:-1]
    data = ("M%.8g %.8gl" + "%.8g %.8g " * (len(exact) - 1)) % tuple(exact.round(2).ravel().tolist())
    return _LEADING_ZERO.sub(".", data.rstrip()).replace(" -", "-")


def ring(points: ArrayLike, decimals: int = 1) -> str:
    """Path data for a closed shape."""
    return line(points, decimals) + "z"


def path(shape: BaseGeometry, tolerance: float = 0.15, decimals: int = 1) -> str:
    """Path data for any geometry's lines and areas."""
    data = []
    for part in shapely.get_parts(shapely.get_parts(shape.simplify(tolerance))):
        if isinstance(part, shapely.Polygon):
            data += [ring(shapely.get_coordinates(edge)[:-1], decimals) for edge in shapely.get_rings(part)]
        elif part.length:
            data.append(line(shapely.get_coordinates(part), decimals))
    return "".join(data)
