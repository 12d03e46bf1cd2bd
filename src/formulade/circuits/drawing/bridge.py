"""Bridges: a deck over the stretch below, with its parapets and its shadow."""

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.placing import BoardData, outlines, shapes
from formulade.circuits.drawing.track import CELL_LINES, CORNER_TARMAC, RED, TARMAC, WHITE, draw_arrows

_PARAPET = 7.0
_HIDDEN = 0.15  # the share of a cell that a deck must cover for it to count as underneath
_BELOW = "#8fd3ff"


def under_bridges(document: BoardData) -> list[str]:
    """The cells that a bridge hides, or partly hides."""
    raised = np.array([bool(cell.get("level")) for cell in document["cells"]])
    if not raised.any():
        return []
    names = [cell["id"] for cell in document["cells"]]
    outline = outlines(document)
    cells = shapes([outline[name] for name in names])
    decks = shapely.union_all(cells[raised])
    near = np.flatnonzero(~raised & shapely.intersects(decks, cells))
    hidden = shapely.area(shapely.intersection(cells[near], decks)) > _HIDDEN * shapely.area(cells[near])
    return [names[index] for index in near[hidden]]


def draw_bridges(plan: GroundPlan) -> str:
    """Drawn over the track. The cells below show as dashes, so that they can still be counted."""
    if not plan.raised:
        return ""
    deck = plan.surface(plan.raised)
    road = plan.surface(_with_ramps(plan))
    sides = parapets(plan)
    walls = svg.path(sides)
    slab = road.buffer(_PARAPET / 2).intersection(deck.buffer(_PARAPET / 2)).difference(road.difference(deck))
    below = shapely.union_all([shapely.LinearRing(plan.outlines[n]) for n in under_bridges(plan.document)])
    corners = [plan.surface(set(plan.corner_cells(name)) & _with_ramps(plan)) for name in _corners(plan)]
    zones = [corner.buffer(-0.5, join_style="mitre") for corner in corners]
    tint = "".join(svg.path(zone.intersection(deck)) for zone in zones)
    borders = "".join(svg.path(zone.boundary.intersection(deck.buffer(2))) for zone in zones)
    return "".join(
        [
            _shadow(sides, road),
            svg.filled(svg.path(slab), TARMAC, fill_rule="evenodd"),
            svg.filled(tint, CORNER_TARMAC),
            svg.stroked(
                svg.path(shapely.line_merge(below.intersection(deck)) if below.length else below),
                _BELOW,
                0.9,
                stroke_dasharray="2 2.5",
                opacity=0.6,
            ),
            svg.stroked("".join(svg.ring(plan.outlines[name]) for name in plan.raised), CELL_LINES, 0.9),
            svg.stroked(svg.path(shapely.line_merge(road.boundary.intersection(deck.buffer(2)))), WHITE, 1.6),
            svg.stroked(borders, RED, 2.2),
            draw_arrows(plan, plan.raised),
            svg.stroked(walls, "#5f5d57", _PARAPET, stroke_linecap="round"),
            svg.stroked(walls, "#dedbd0", _PARAPET - 1.8, stroke_linecap="round"),
            svg.stroked(walls, "#8d8b84", _PARAPET - 3.6, stroke_dasharray="3 9"),
        ]
    )


def parapets(plan: GroundPlan) -> BaseGeometry:
    """The lines along each side of every deck."""
    beside = plan.surface(plan.raised).buffer(_PARAPET)
    road = plan.surface(_with_ramps(plan))
    return shapely.line_merge(road.buffer(_PARAPET / 2 + 0.8).boundary.intersection(beside))


def _with_ramps(plan: GroundPlan) -> set[str]:
    """The decks and a cell more at each end, so that no wall is drawn across the road."""
    raised = set(plan.raised)
    ramps = {step for name in raised for step in plan.cells[name]["next"]}
    ramps |= {name for name, cell in plan.cells.items() if raised.intersection(cell["next"])}
    return raised | ramps


def _corners(plan: GroundPlan) -> list[str]:
    return sorted({corner for name in plan.raised if (corner := plan.cells[name].get("corner"))})


def _shadow(sides: BaseGeometry, road: BaseGeometry) -> str:
    """Soft on both sides, and longer away from the sun."""
    layers = []
    for reach, fall in (6, 2), (8, 5), (10, 8):
        cast = translate(sides, 0.7 * fall, fall)
        layers.append(svg.filled(svg.path(cast.buffer(reach).difference(road)), "#000", opacity=0.16))
    return "".join(layers)
