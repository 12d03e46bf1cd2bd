"""A town round a street circuit: paving, houses that face the track, and gardens."""

import numpy as np
import shapely

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.greenery import draw_trees
from formulade.circuits.drawing.ground_plan import GroundPlan, beside, block, softened
from formulade.circuits.drawing.placing import Pose
from formulade.circuits.drawing.site import Site

# The sunny and the shaded slope of each kind of roof.
_ROOFS = (("#d98a5f", "#bd6e48"), ("#e3a877", "#c98c5c"), ("#c9745a", "#ab5b45"), ("#ece3d0", "#cfc4ad"))
_ROWS = (48, 96, 144, 192)  # how far each row of houses is from the track
_MOST_HOUSES = 200

House = tuple[Pose, float, float]  # its middle, half its length and half its depth


def draw_streets(site: Site) -> str:
    """Paving, which stops short of the picture's edge."""
    paved = svg.path(softened(site.frame.buffer(3), 50), 0.3)
    return svg.filled(paved, "#d3cbb8", stroke="#b9b09b", stroke_width=3)


def draw_town(plan: GroundPlan, site: Site) -> str:
    """Houses in rows along the track, and gardens on the land that is left."""
    houses = _houses(plan, site)
    walls = [block(pose, -length, length, -depth, depth) for pose, length, depth in houses]
    site.take(shapely.union_all([shapely.Polygon(wall) for wall in walls]))
    gardens = softened(site.free(7).intersection(softened(site.frame.buffer(-6), 46)), 13)

    layers = [
        svg.filled(svg.path(gardens, 0.6, 0), "#7fae5c", stroke="#e6dfcd", stroke_width=2.5),
        svg.shadow("".join(svg.ring(wall, 0) for wall in walls), 5),
    ]
    for kind, (sunny, shaded) in enumerate(_ROOFS):
        mine = slice(kind, None, len(_ROOFS))
        layers.append(svg.filled("".join(map(svg.ring, walls[mine])), sunny))
        layers.append(svg.filled("".join(map(_shaded_slopes, houses[mine])), shaded))
    layers.append(draw_trees(site, site.random.permutation(site.scatter(gardens.buffer(-11), 27))[:200]))
    return "".join(layers)


def _houses(plan: GroundPlan, site: Site) -> list[House]:
    land = site.free(5).intersection(softened(site.frame.buffer(-6), 46))
    shapely.prepare(land)
    houses: list[House] = []
    plots: list[shapely.Polygon] = []
    for row in _ROWS:
        for street in shapely.get_parts(plan.track.buffer(row).simplify(3).boundary):
            stations = np.arange(0, street.length, 10)
            points = shapely.get_coordinates(shapely.line_interpolate_point(street, stations))
            ways = np.roll(points, -2, axis=0) - np.roll(points, 2, axis=0)
            headings = np.degrees(np.arctan2(ways[:, 1], ways[:, 0])) % 180
            inland = shapely.contains_xy(land, points[:, 0], points[:, 1])
            for (x, y), heading in zip(points[inland], headings[inland], strict=True):
                length, depth = site.random.uniform((18, 13), (32, 19))
                plot = shapely.Polygon(block((x, y, heading), -length - 3, length + 3, -depth - 3, depth + 3))
                if land.contains(plot) and not (plots and shapely.intersects(plot, plots).any()):
                    plots.append(plot)
                    houses.append(((x, y, heading), length, depth))
                if len(houses) == _MOST_HOUSES:
                    return houses
    return houses


def _shaded_slopes(house: House) -> str:
    """The two slopes of a hipped roof that face away from the sun."""
    pose, length, depth = house
    ridge = max(length - depth, 1)
    side = depth if pose[2] < 125 else -depth
    return svg.ring(beside(pose, [(-length, side), (-ridge, 0), (ridge, 0), (length, -side), (length, side)]))
