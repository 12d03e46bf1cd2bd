"""The whole picture of a board, layer by layer."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.bridge import draw_bridges
from formulade.circuits.drawing.greenery import draw_meadows, draw_woods
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.harbour import draw_harbour
from formulade.circuits.drawing.pits import draw_pits
from formulade.circuits.drawing.placing import BoardData
from formulade.circuits.drawing.signs import draw_flags, draw_title, place_flags
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.town import draw_streets, draw_town
from formulade.circuits.drawing.track import draw_track
from formulade.circuits.drawing.trackside import draw_run_off, draw_stands, enclose, gravel_traps
from formulade.circuits.layout import Scenery
from formulade.errors import BadFileError
from formulade.reading import validated

GRASS = "#5d9445"

_MARGIN = 90


def draw_board(document: BoardData, usual_size: bool = False) -> str:
    """A standalone SVG, whose edge is plain `GRASS`.

    It has the coordinates of `outlines` and `poses`, or with `usual_size` those divided by `scale_of`.
    """
    plan = GroundPlan(document)
    bounds = np.round(plan.bounds + np.array([-1, -1, 1, 1]) * _MARGIN)
    frame = shapely.box(*bounds)
    theme, water = _scenery(plan)
    gravel = shapely.Polygon() if theme == "town" else gravel_traps(plan)
    enclosure = enclose(plan, gravel, verge=9 if theme == "town" else 17)
    site = Site(frame.buffer(-8, join_style="mitre"), enclosure.buffer(3))

    # The land is given out in order of importance, which is not the order of painting.
    flags = place_flags(plan, site)
    harbour = draw_harbour(site, water.difference(enclosure.buffer(12)))
    stands = draw_stands(plan, site)
    title = draw_title(plan, site)
    scenery = draw_town(plan, site) if theme == "town" else draw_woods(site, forest=theme == "forest")
    layers = [
        svg.filled(svg.path(frame), GRASS),
        draw_streets(site) if theme == "town" else draw_meadows(site),
        harbour,
        draw_run_off(enclosure, gravel, paved=theme == "town"),
        stands,
        scenery,
        draw_pits(plan),
        draw_track(plan),
        draw_bridges(plan),
        draw_flags(plan, flags),
        title,
    ]
    scale = 1 if usual_size else plan.scale
    return svg.picture(svg.scaled(layers, scale), bounds * scale)


def _scenery(plan: GroundPlan) -> tuple[str, BaseGeometry]:
    """The theme and the water. The board format leaves this field open, so nonsense in it means a park."""
    try:
        scenery = validated(Scenery, plan.document.get("scenery", {}))
    except BadFileError:
        scenery = Scenery()
    shore = np.array(scenery.water) / plan.scale if len(scenery.water) >= 3 else None
    return scenery.theme, shapely.Polygon(shore).buffer(0)
