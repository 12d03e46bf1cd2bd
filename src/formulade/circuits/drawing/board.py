"""The whole picture of a board, layer by layer."""

import numpy as np
import shapely

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.pits import draw_pits, paddock
from formulade.circuits.drawing.placing import Document
from formulade.circuits.drawing.plan import Plan
from formulade.circuits.drawing.signs import draw_flags, draw_title
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.track import draw_track

GRASS = "#5d9445"

_MARGIN = 95


def draw_board(document: Document) -> str:
    """A standalone SVG in the coordinates of `outlines` and `poses`, whose edge is plain `GRASS`."""
    plan = Plan(document)
    bounds = np.round(plan.bounds + np.array([-1, -1, 1, 1]) * _MARGIN)
    frame = shapely.box(*bounds)
    site = Site(frame, plan.track.union(paddock(plan)).buffer(12))
    layers = [
        svg.filled(svg.path(frame), GRASS),
        draw_pits(plan),
        draw_track(plan),
        draw_flags(plan, site),
        draw_title(plan, site),
    ]
    content = svg.element(
        "g",
        "".join(layers),
        transform=f"scale({plan.scale:.7g})",
        stroke_linejoin="round",
        font_family="Helvetica, Arial, sans-serif",
        font_weight="bold",
        text_anchor="middle",
    )
    return svg.picture(content, bounds * plan.scale)
