"""The words on the board: each corner's flag and name, and the circuit's own name."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from formulade.circuits.centre_line import Floats
from formulade.circuits.drawing import svg
from formulade.circuits.drawing.corner_lengths import corner_ways
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.pits import paddock
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.track import BLACK, KERB, RED, WHITE

Shapes = NDArray[np.object_]

_YELLOW = "#ffd21f"
_GREEN = "#1f7a3d"
_PLATE = "#1f2a24"
_TITLE_SHRINKING = (1, 0.7, 0.45, 0.25)
_FLAG_SHRINKING = (1, 0.8, 0.6)
_MOST_TRIED = 900
_NAME_SIZE, _TITLE_SIZE, _LONGEST_NAME = 16, 54, 220
_FLAG_WIDTH, _SIGN_HEIGHT = 84, 70


class Flag(NamedTuple):
    """Where a corner's sign stands, and the line that ties it to the corner's kerb."""

    plot: BaseGeometry
    size: float
    tether: BaseGeometry


def place_flags(plan: GroundPlan, site: Site) -> dict[str, Flag]:
    """Each stands as near its corner as there is room, on the gravel if need be, but never on the road."""
    road = plan.track.simplify(1)
    barred = road.union(paddock(plan))
    ground = Site(site.frame, barred.buffer(KERB + 2, quad_segs=2))
    flags = {}
    for name, zone in plan.zones.items():
        if zone.is_empty:
            continue
        others = [other for key, other in plan.zones.items() if key != name and other.distance(zone) < 450]
        rivals = shapely.GeometryCollection(others).simplify(3)
        # Clear of the corner's two ends, where a line could as well be the straight's.
        heart = zone.difference(road.intersection(zone.buffer(20)).difference(zone.buffer(2)).buffer(16))
        kerb = (zone if heart.is_empty else heart).buffer(KERB / 2 + 1, quad_segs=2).simplify(1)
        middle = shapely.Point(shapely.shortest_line(kerb, kerb.centroid).coords[0])
        plots, sizes = _flag_plots(name, middle, ground.free(3))
        gaps, centres = shapely.distance(plots, kerb), shapely.centroid(plots)
        tethers = shapely.shortest_line(centres, kerb)
        shapely.prepare([barred, site.taken])
        cost = (
            np.maximum(gaps, 12)
            + 0.3 * shapely.distance(centres, middle)
            + 300 * (1 - sizes + shapely.intersects(barred, tethers))
            + 35 * shapely.intersects(site.taken, plots)
            # A sign near another corner could be taken for that one's.
            + 1.5 * np.nan_to_num(np.maximum(gaps + 35 - shapely.distance(plots, rivals), 0))
        )
        best = np.argmin(cost)
        flags[name] = Flag(plots[best], float(sizes[best]), tethers[best])
        barred = barred.union(plots[best])
        for land in site, ground:
            land.take(plots[best].union(tethers[best].buffer(4, quad_segs=1)))
    return flags


def _flag_plots(name: str, middle: shapely.Point, land: BaseGeometry) -> tuple[Shapes, Floats]:
    """The nearest on that land, of each size. On a crowded board a sign in the way is better than none."""
    width = max(_width(name, _NAME_SIZE, _LONGEST_NAME) + 16, _FLAG_WIDTH)
    around = np.mgrid[-260:261:9, -220:221:9].reshape(2, -1).T
    around = around[np.argsort(np.hypot(*around.T), kind="stable")] + middle.coords[0]
    spots = around[shapely.contains_xy(land, *around.T)][:_MOST_TRIED]
    sized = [_plots(spots, width * size, _SIGN_HEIGHT * size) for size in _FLAG_SHRINKING]
    free = [plots[shapely.contains(land, plots)][: _MOST_TRIED // 6] for plots in sized]
    if not any(map(len, free)):
        return _plots(around[:_MOST_TRIED], width, _SIGN_HEIGHT), np.ones(_MOST_TRIED)
    return np.concatenate(free), np.repeat(_FLAG_SHRINKING, [len(plots) for plots in free])


def draw_flags(plan: GroundPlan, flags: Mapping[str, Flag]) -> str:
    ways = corner_ways(plan.document)
    stops = {corner["name"]: corner["stops"] for corner in plan.document["corners"]}
    signs = tethers = knots = ""
    for name, (plot, size, tether) in flags.items():
        sign = _at(plot, _flag(stops[name], *ways[name]) + _name_plate(name), size)
        # Its bounds tell the race screen where a tap asks for the rule.
        signs += svg.element("g", sign, data_flag=" ".join(map(svg.number, plot.bounds)))
        tethers += svg.line(tether.coords)
        knots += svg.path(shapely.Point(tether.coords[1]).buffer(4.6, quad_segs=3))
    lines = svg.stroked(tethers, BLACK, 4.2) + svg.stroked(tethers, _YELLOW, 2.2)
    return lines + svg.filled(knots, _YELLOW, stroke=BLACK, stroke_width=1) + signs


def draw_title(plan: GroundPlan, site: Site) -> str:
    """The circuit's name, in the most open space there is. Where that is tight, it is drawn smaller."""
    name = str(plan.document["name"]).upper()
    lettering = _width(name, _TITLE_SIZE, most=480) * 1.1
    half = lettering / 2 + 26
    spots, land = site.scatter(site.frame, 30, jitter=0), site.free(3)
    for size in _TITLE_SHRINKING:
        plots = _plots(spots, 2 * half * size, 96 * size)
        if len(plots := plots[shapely.contains(land, plots)]):
            break
    else:
        plots = _plots(shapely.get_coordinates(site.frame.centroid), 2 * half * size, 96 * size)
    crowd = site.taken.simplify(5).union(site.frame.boundary)
    plot = plots[np.argmax(shapely.distance(plots, crowd))]
    site.take(plot)
    chequers = "".join(
        svg.line([(-half + 10 + 6 * row, 23 + 6 * row), (half - 10, 23 + 6 * row)]) for row in (0, 1)
    )
    return _at(
        plot,
        svg.element(
            "rect", x=-half, y=-46, width=2 * half, height=90, rx=9, fill=_PLATE, stroke=WHITE, stroke_width=3
        )
        + svg.stroked(chequers, WHITE, 6, stroke_dasharray="6")
        + svg.text(name, 0, -12, _TITLE_SIZE, WHITE, font_style="italic", **_fitted(lettering)),
        size,
    )


def _flag(stops: int, longest: int, shortest: int) -> str:
    """As on printed boards: the stops on a yellow flag, the longest way in green, the shortest in red."""
    return "".join(
        [
            svg.stroked("M-39-34V14", BLACK, 2.6, stroke_linecap="round"),
            svg.filled(
                "M-38-31q12-6 24-1t24-1v38q-12 6-24 1t-24 1z", _YELLOW, stroke=BLACK, stroke_width=1.2
            ),
            svg.text(stops, -14, -13, 31, BLACK),
            svg.filled("M15-33h26v19h-26z", _GREEN, stroke=WHITE, stroke_width=1.2),
            svg.filled("M15-12h26v19h-26z", RED, stroke=WHITE, stroke_width=1.2),
            svg.text(longest, 28, -23.5, 15, WHITE),
            svg.text(shortest, 28, -2.5, 15, WHITE),
        ]
    )


def _name_plate(name: str) -> str:
    lettering = _width(name, _NAME_SIZE, _LONGEST_NAME)
    width = max(lettering + 16, _FLAG_WIDTH)
    plate = svg.element("rect", x=-width / 2, y=11, width=width, height=24, rx=5, fill=_PLATE)
    return plate + svg.text(name, 0, 22.5, _NAME_SIZE, WHITE, **_fitted(lettering))


def _width(words: str, size: float, most: float) -> float:
    ems = sum(
        0.3 if letter in " .'’Iijlft" else 0.72 if letter.isupper() or letter in "mw" else 0.56
        for letter in words
    )
    return min(ems * size, most)


def _fitted(width: float) -> dict[str, str | float]:
    """Fonts differ from one device to the next, and the words must stay on their plate."""
    return {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}


def _plots(middles: Floats, width: float, height: float) -> Shapes:
    xs, ys = middles.T
    return np.asarray(shapely.box(xs - width / 2, ys - height / 2, xs + width / 2, ys + height / 2))


def _at(plot: BaseGeometry, content: str, size: float = 1) -> str:
    place = f"translate({plot.centroid.x:.0f} {plot.centroid.y:.0f})"
    return svg.element("g", content, transform=place if size == 1 else f"{place} scale({size})")
