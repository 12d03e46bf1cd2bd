"""A picture as a PNG."""

from importlib.resources import files
from xml.etree import ElementTree

import resvg_py

# A machine may have no fonts at all, and then the words would silently be left out.
_FONT = files("reportlab") / "fonts" / "VeraBd.ttf"


def as_png(picture: str, size: int) -> bytes:
    """An SVG from this package, `size` pixels along its longer side."""
    width, height = map(float, ElementTree.fromstring(picture).attrib["viewBox"].split()[2:])
    across, down = (max(round(size * side / max(width, height)), 1) for side in (width, height))
    sized = picture.replace("<svg ", f'<svg width="{across}" height="{down}" ', 1)
    return resvg_py.svg_to_bytes(sized, font_files=[str(_FONT)], sans_serif_family="Bitstream Vera Sans")
