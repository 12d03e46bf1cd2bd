"""Draws the app's icons from the logo. Run it when the logo changes."""

from xml.etree import ElementTree

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.raster import as_png
from tools.environment import ROOT

STATIC = ROOT / "src/formulade/web/static"


def icons() -> dict[str, bytes]:
    hexagon, letter = (path.attrib for path in ElementTree.parse(STATIC / "logo.svg").getroot())
    logo = "".join(svg.filled(part["d"], part["fill"]) for part in (hexagon, letter))
    # Phones cut these to a shape of their own, and keep only the middle for sure.
    tile = svg.picture(svg.filled("M-7-7h46v46h-46z", "#191b20") + logo, (-7, -7, 39, 39))
    # Android uses only the outline of a badge.
    badge = svg.filled(hexagon["d"] + letter["d"], "#fff", fill_rule="evenodd")
    return {
        "icon-180": as_png(tile, 180),
        "icon-maskable": as_png(tile, 512),
        "badge": as_png(svg.picture(badge, (0, 0, 32, 32)), 96),
        **{f"icon-{size}": as_png(svg.picture(logo, (0, 0, 32, 32)), size) for size in (192, 512)},
    }


if __name__ == "__main__":
    for name, picture in icons().items():
        (STATIC / "app" / f"{name}.png").write_bytes(picture)
