"""A circuit's shape, small and light enough for a card in a chooser."""

import numpy as np
import shapely

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.bridge import parapets
from formulade.circuits.drawing.ground_plan import GroundPlan, block
from formulade.circuits.drawing.placing import BoardData
from formulade.circuits.drawing.track import RED, TARMAC, WHITE

_MARGIN = 50


def draw_thumbnail(document: BoardData) -> str:
    """The track with its corners in red and the line across it, on a clear background."""
    plan = GroundPlan(document)
    track = svg.path(plan.track, 2, decimals=0)
    corners = svg.path(shapely.union_all(list(plan.zones.values())), 2, decimals=0)
    line = svg.ring(block(plan.start_line, -9, 9, -48, 48), decimals=0)
    layers = [
        svg.filled(track, TARMAC, stroke=WHITE, stroke_width=12, paint_order="stroke"),
        svg.filled(corners, RED),
        _bridges(plan),
        svg.filled(line, WHITE, stroke="#16181c", stroke_width=7),
    ]
    bounds = plan.bounds + np.array([-1, -1, 1, 1]) * _MARGIN
    return svg.picture("".join(layers), bounds, stroke_linejoin="round", fill_rule="evenodd")


def _bridges(plan: GroundPlan) -> str:
    """The upper stretch keeps its white edges through a crossing."""
    if not plan.raised:
        return ""
    corners = plan.surface(name for name in plan.raised if plan.cells[name].get("corner"))
    return (
        svg.filled(svg.path(plan.surface(plan.raised), 2, decimals=0), TARMAC)
        + svg.filled(svg.path(corners, 2, decimals=0), RED)
        + svg.stroked(svg.path(parapets(plan), 2, decimals=0), WHITE, 12, stroke_linecap="round")
    )
