"""The words on the board: each corner's flag and name, and the circuit's own name."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from formulade.circuits.centre_line import Floats
from formulade.circuits.drawing import svg
from formulade.circuits.drawing.plan import Plan
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.track import BLACK, RED, WHITE
from formulade.circuits.drawing.ways import corner_ways

Shapes = NDArray[np.object_]

_YELLOW = "#ffd21f"
_GREEN = "#1f7a3d"
_PLATE = "#1f2a24"
_TITLE_SHRINKING = (1, 0.7, 0.45, 0.25)
_NAME_SIZE, _TITLE_SIZE = 16, 54
_FLAG_WIDTH, _SIGN_HEIGHT = 84, 70


def draw_flags(plan: Plan, site: Site) -> str:
    """Each corner's sign, on the free land nearest to it and clear of other corners."""
    ways = corner_ways(plan.document)
    zones = {name: zone.simplify(2) for name, zone in plan.zones.items()}
    signs = []
    for corner in plan.document["corners"]:
        name = corner["name"]
        zone = plan.zones[name]
        if zone.is_empty:
            continue
        lettering = _width(name, _NAME_SIZE, most=220)
        middle = shapely.shortest_line(zone, zone.centroid).coords[0]
        around = np.mgrid[-260:261:10, -220:221:10].reshape(2, -1).T + np.array(middle)
        plots = _plots(around, max(lettering + 16, _FLAG_WIDTH), _SIGN_HEIGHT)
        plots = _free_plots(site, plots, clearance=3)
        others = shapely.GeometryCollection(
            [other for key, other in zones.items() if key != name and other.distance(zone) < 450]
        )
        cost = shapely.distance(plots, zones[name]) + 0.5 * shapely.distance(
            shapely.centroid(plots), shapely.Point(middle)
        )
        # A sign near another corner could be taken for that one's.
        cost += 1.5 * np.maximum(110 - np.nan_to_num(shapely.distance(plots, others), nan=110), 0)
        plot = plots[np.argmin(cost)]
        site.take(plot)
        sign = _at(plot, _flag(corner["stops"], *ways[name]) + _name_plate(name, lettering))
        # Its bounds tell the race screen where a tap asks for the rule.
        signs.append(svg.element("g", sign, data_flag=" ".join(map(svg.number, plot.bounds))))
    return "".join(signs)


def draw_title(plan: Plan, site: Site) -> str:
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


def _name_plate(name: str, lettering: float) -> str:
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


def _free_plots(site: Site, plots: Shapes, clearance: float) -> Shapes:
    """Those on free land. On a crowded board a sign in the way is better than none."""
    free = plots[shapely.contains(site.free(clearance), plots)]
    return free if len(free) else plots


def _at(plot: BaseGeometry, content: str, size: float = 1) -> str:
    place = f"translate({plot.centroid.x:.0f} {plot.centroid.y:.0f})"
    return svg.element("g", content, transform=place if size == 1 else f"{place} scale({size})")
