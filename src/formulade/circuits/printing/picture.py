"""The board's SVG, made ready for paper."""

import colorsys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from reportlab.lib.colors import Color, HexColor

from formulade.circuits.drawing.typeface import FAMILY, font_file

_THIN = 2.3  # the widest stroke that is a line and not an area
_PAGE = """
#set page(width: {width:f}pt, height: {height:f}pt, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%)
"""


class PrintedBoard:
    """An SVG from `draw_board`. It is no reader for other people's files."""

    def __init__(self, svg: str) -> None:
        self._svg, root = svg, ElementTree.fromstring(svg)
        self.left, self.top, self.width, self.height = map(float, root.attrib["viewBox"].split())
        bounds = [flag.attrib["data-flag"].split() for flag in root.iterfind(".//*[@data-flag]")]
        self.flags = [shapely.box(*each) for each in np.array(bounds, dtype=float)]
        """The corners' signs, in the measures of the board's `GroundPlan`."""

    def as_pdf(self, width: float, height: float, *, save_ink: bool) -> bytes:
        """One page of vectors, of this size in points."""
        import typst  # large, and only the worker that prints needs it

        root = ElementTree.fromstring(self._svg)
        root[0].set("font-family", FAMILY)
        if save_ink:
            _save_ink(root)
        return typst.compile(
            _PAGE.format(width=width, height=height).encode(),
            sys_inputs={"svg": ElementTree.tostring(root, encoding="unicode")},
            font_paths=typst.Fonts(
                include_system_fonts=False, font_paths=[Path(font_file(bold=True)).parent]
            ),
            pdf_tags=False,
        )


def _save_ink(parent: ElementTree.Element) -> None:
    """Leaves out shadows and textures, and recolours the rest."""
    for node in list(parent):
        fill, stroke = node.get("fill", "none"), node.get("stroke", "none")
        if "#000" in (fill, stroke) or fill.startswith("url("):
            parent.remove(node)
            continue
        if fill != "none":
            node.set("fill", "#000" if node.tag.endswith("text") else _written(_pale(HexColor(fill))))
        if stroke != "none":
            recolour = _dark if float(node.get("stroke-width", 1)) <= _THIN else _pale
            node.set("stroke", _written(recolour(HexColor(stroke))))
        node.attrib.pop("opacity", None)  # the cells under a bridge would be too faint
        _save_ink(node)


def _written(colour: Color) -> str:
    return f"#{colour.int_rgb():06x}"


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
