"""A picture as a PNG."""

from xml.etree import ElementTree

import resvg_py

from formulade.circuits.drawing.typeface import FAMILY, font_file


def as_png(picture: str, size: int) -> bytes:
    """An SVG from this package, `size` pixels along its longer side."""
    width, height = map(float, ElementTree.fromstring(picture).attrib["viewBox"].split()[2:])
    across, down = (max(round(size * side / max(width, height)), 1) for side in (width, height))
    sized = picture.replace("<svg ", f'<svg width="{across}" height="{down}" ', 1)
    return resvg_py.svg_to_bytes(sized, font_files=[font_file(bold=True)], sans_serif_family=FAMILY)
