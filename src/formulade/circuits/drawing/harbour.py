"""Water, with its quays, jetties and yachts."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import beside, block, softened
from formulade.circuits.drawing.placing import Pose
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.track import WHITE

_HULL = np.array([(-1, -0.25), (0.3, -0.3), (0.7, -0.19), (1, 0), (0.7, 0.19), (0.3, 0.3), (-1, 0.25)])
_DECK = np.array([(-0.92, -0.18), (-0.45, -0.2), (-0.45, 0.2), (-0.92, 0.18)])
_BRIDGE = np.array([(-0.1, -0.17), (0.25, -0.16), (0.42, 0), (0.25, 0.16), (-0.1, 0.17), (0.05, 0)])
_JETTY = 92
_MOST_JETTIES = 7


def draw_harbour(site: Site, water: BaseGeometry) -> str:
    """Flags may stand in the water, but nothing that comes later does."""
    water = softened(water.intersection(softened(site.frame.buffer(-5), 44)), 26)
    if water.is_empty:
        return ""
    open_water = water.intersection(site.free(2))
    jetties = _jetties(site, water, open_water)
    yachts = [yacht for jetty in jetties for yacht in _moored(site, jetty)]
    moorings = shapely.union_all([_mooring(jetty) for jetty in jetties])
    for x, y in site.scatter(open_water.difference(moorings).buffer(-42), 135, jitter=0.25)[:40]:
        yachts.append(((x, y, site.random.uniform(-70, 10)), site.random.uniform(18, 36)))
    site.take(water.buffer(4))

    hulls, decks, bridges = (
        "".join(svg.ring(beside(pose, part * size)) for pose, size in yachts)
        for part in (_HULL, _DECK, _BRIDGE)
    )
    ripples = "".join(
        f"M{x:.0f} {y:.0f}q4 4 8 0q4 4 8 0" for x, y in site.scatter(water.buffer(-24), 62)[:150]
    )
    return "".join(
        [
            svg.filled(svg.path(water, 0.3), "#4fa8c9", stroke="#efe7d2", stroke_width=6),
            svg.filled(svg.path(softened(water.buffer(-16), 20), 0.3), "#3f97bf"),
            svg.filled(svg.path(softened(water.buffer(-55), 30), 0.3), "#368ab6"),
            svg.stroked(ripples, "#7cc0da", 1.2, stroke_linecap="round"),
            svg.filled("".join(svg.ring(block(jetty, -2, _JETTY, -3, 3)) for jetty in jetties), "#d2b483"),
            svg.filled(hulls, WHITE, stroke="#2a6f94", stroke_width=0.7),
            svg.filled(decks, "#d2a86e"),
            svg.filled(bridges, "#2c4660"),
        ]
    )


def _jetties(site: Site, water: BaseGeometry, open_water: BaseGeometry) -> list[Pose]:
    """Poses on the quay beside the track, pointing out over the water."""
    found: list[Pose] = []
    for basin in shapely.get_parts(water):
        quay = shapely.geometry.polygon.orient(basin).exterior
        for along in np.arange(0, quay.length, 20):
            foot, onward = quay.interpolate(along), quay.interpolate(along + 4)
            pose = (foot.x, foot.y, math.degrees(math.atan2(onward.y - foot.y, onward.x - foot.x)) + 90)
            if site.taken.distance(foot) < 20 and open_water.contains(_mooring(pose)):
                found.append(pose)
                open_water = open_water.difference(_mooring(pose))
            if len(found) == _MOST_JETTIES:
                return found
    return found


def _moored(site: Site, jetty: Pose) -> Iterator[tuple[Pose, float]]:
    """Yachts and half their lengths, stern to the jetty, with a few berths empty."""
    for along, side in product(range(26, _JETTY, 15), (-1, 1)):
        size = site.random.uniform(12, 20)
        x, y = beside(jetty, (along, side * (size + 4)))
        if site.random.random() < 0.85:
            yield (x, y, jetty[2] + side * 90), size


def _mooring(jetty: Pose) -> BaseGeometry:
    return shapely.Polygon(block(jetty, 18, _JETTY + 4, -47, 47))
