"""What lines the track: verges, gravel traps, barriers and grandstands."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import GroundPlan, beside, block, softened
from formulade.circuits.drawing.pits import paddock
from formulade.circuits.drawing.placing import Pose, shapes
from formulade.circuits.drawing.site import Site
from formulade.circuits.drawing.track import BLACK, WHITE

_WIDEST_TRAP = 31
_MOST_STANDS = 9
_STAND_HALF, _STAND_DEPTH = 56, 36
_SHIRTS = ("#d8352c", "#f4f2ea", "#ffd21f", "#2f6fc0", "#e9772b")


def gravel_traps(plan: GroundPlan) -> BaseGeometry:
    """Gravel on the outside of each bend in a corner, deeper where the bend is tighter."""
    discs = {}
    onwards = {}
    for name, cell in plan.cells.items():
        ahead = [step for step in cell["next"] if plan.cells[step]["lane"] == 1]
        if cell.get("corner") and cell["lane"] == 1 and ahead:
            onwards[name] = ahead[0]
            turn = (plan.poses[ahead[0]][2] - plan.poses[name][2] + 180) % 360 - 180
            if abs(turn) > 5:
                radius = min(22 + abs(turn) / 2, _WIDEST_TRAP)
                middle = beside(plan.poses[name], (20, -np.sign(turn) * (radius + 6)))
                discs[name] = (turn > 0, shapely.Point(middle).buffer(radius))
    # Joining each disc to the next on its side gives a trap one smooth edge.
    swept: list[BaseGeometry] = []
    for name, (side, disc) in discs.items():
        next_side, next_disc = discs.get(onwards[name], (side, disc))
        swept.append(disc.union(next_disc).convex_hull if next_side == side else disc)
    traps = shapely.union_all(swept)
    # Only the track beside a trap counts, or gravel would spread across to another stretch.
    ground = shapely.union_all([traps, plan.track.intersection(traps.buffer(32)), *plan.zones.values()])
    pooled = ground.buffer(45).buffer(-45).intersection(traps.buffer(45))
    return softened(pooled.difference(plan.track.union(paddock(plan)).buffer(9)), 3)


def enclose(plan: GroundPlan, gravel: BaseGeometry, verge: float) -> BaseGeometry:
    """All the ground inside the barriers."""
    ground = shapely.union_all([plan.track.buffer(verge), gravel.buffer(5), paddock(plan).buffer(5)])
    return ground.buffer(14).buffer(-14)


def draw_run_off(enclosure: BaseGeometry, gravel: BaseGeometry, *, paved: bool) -> str:
    """The ground inside the barriers, and the barriers: steel rails, with tyres behind the gravel."""
    traps = svg.path(gravel, 0.25)
    tyres = svg.path(shapely.line_merge(enclosure.boundary.intersection(gravel.buffer(6.5))), 0.25)
    grit = svg.filled("M1 2h1v1h-1zM5 6h1v1h-1zM7 1h.8v.8h-.8zM2 7h.7v.7h-.7zM4 3.5h.6v.6h-.6z", "#b99f68")
    return "".join(
        [
            svg.defined("fd-barrier", svg.path(enclosure, 0.25)),
            svg.use("fd-barrier", fill="#a9a79f" if paved else "#72a955", fill_rule="evenodd"),
            svg.element("pattern", grit, id="fd-grit", width=9, height=9, patternUnits="userSpaceOnUse"),
            svg.filled(traps, "#dcc691", stroke="#c7ae76", stroke_width=1.2),
            svg.filled(traps, "url(#fd-grit)"),
            svg.use("fd-barrier", fill="none", stroke="#59616a", stroke_width=2.8),
            svg.use("fd-barrier", fill="none", stroke="#d9dde1", stroke_width=1.4),
            svg.stroked(tyres, BLACK, 4.5),
            svg.stroked(tyres, "#7d838b", 1.8, stroke_dasharray="2 3"),
        ]
    )


def draw_stands(plan: GroundPlan, site: Site) -> str:
    """Grandstands full of people, by the grid and near the corners."""
    bases = seats = roofs = ribs = ""
    for pose in _stand_plots(plan, site):
        bases += svg.ring(block(pose, -_STAND_HALF, _STAND_HALF, 0, _STAND_DEPTH))
        roofs += svg.ring(block(pose, -_STAND_HALF - 2, _STAND_HALF + 2, 23, _STAND_DEPTH + 1))
        place = f"translate({pose[0]:.1f} {pose[1]:.1f}) rotate({pose[2]:.0f})"
        seats += svg.element(
            "rect", x=2 - _STAND_HALF, y=0, width=2 * _STAND_HALF - 4, height=24, transform=place
        )
        for along in np.linspace(8 - _STAND_HALF, _STAND_HALF - 8, 7):
            ribs += svg.line(beside(pose, [(along, 23), (along, _STAND_DEPTH + 1)]))
    return "".join(
        [
            svg.shadow(bases, 5),
            svg.filled(bases, "#565b63", stroke="#d9dde1", stroke_width=1.2),
            _crowd(site),
            svg.element("g", seats, fill="url(#fd-crowd)"),
            svg.filled(roofs, WHITE),
            svg.stroked(ribs, "#2f6fc0", 8),
        ]
    )


def _crowd(site: Site) -> str:
    """A pattern of spectators, which is far quicker to paint than each of them."""
    seats = site.random.permutation([f"M{x} {y}h.1" for x in range(2, 36, 4) for y in range(3, 23, 5)])
    people = "".join(
        svg.stroked("".join(seats[index :: len(_SHIRTS)]), shirt, 3.1, stroke_linecap="round")
        for index, shirt in enumerate(_SHIRTS)
    )
    return svg.element("pattern", people, id="fd-crowd", width=36, height=24, patternUnits="userSpaceOnUse")


def _stand_plots(plan: GroundPlan, site: Site) -> list[Pose]:
    """Poses in the middle of each stand's front, with the stand to their right."""
    land = site.free(2)
    sights = [shapely.Point(plan.poses[name][:2]) for name in plan.document["grid"][1:9:6]]
    sights += [zone.centroid for zone in plan.zones.values() if not zone.is_empty]
    poses: list[Pose] = []
    for name, cell in plan.cells.items():
        if (lanes := plan.abreast.get(name)) and cell["lane"] in (lanes[0], lanes[-1]):
            x, y, heading = plan.poses[name]
            heading += 180 if cell["lane"] == lanes[0] else 0
            x, y = beside((x, y, heading), (0, 36))
            poses.append((x, y, heading))
    plots = shapes([block(pose, -_STAND_HALF - 2, _STAND_HALF + 2, 0, _STAND_DEPTH + 2) for pose in poses])
    free = shapely.contains(land, plots)
    chosen = []
    for sight in sights[:_MOST_STANDS]:
        if not free.any():
            break
        nearest = int(np.argmin(np.where(free, shapely.distance(shapely.centroid(plots), sight), np.inf)))
        chosen.append(poses[nearest])
        site.take(plots[nearest])
        free &= ~shapely.intersects(plots, plots[nearest])
    return chosen
