"""The pit lane, its wall, and a numbered garage beside each box."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import GroundPlan, beside, block
from formulade.circuits.drawing.placing import Pose, shapes
from formulade.circuits.drawing.track import BLACK, CELL_LINES, KERB, WHITE
from formulade.circuits.measures import PIT_WALL

_PIT_TARMAC = "#5d626a"
_CONCRETE = "#c9c7bf"
_BOX_PAINT = "#e3c64c"
_APART = 2
_DOOR, _REARS = 13, (41, 31)  # from the middle of a box to its garage's door, and to its rear


class Box(NamedTuple):
    number: int
    pose: Pose
    side: int
    """The one away from the track."""
    depth: float
    """To its garage's rear. 0 where another stretch of track leaves no room for one."""


def paddock(plan: GroundPlan) -> BaseGeometry:
    """The ground that the pit lane and the garages take up."""
    plots = [
        shapely.Polygon(block(pose, -20, 20, 0, side * (depth + 4)))
        for _, pose, side, depth in pit_boxes(plan)
    ]
    return shapely.union_all([plan.pit_lane, _slip_roads(plan), *plots])


def _slip_roads(plan: GroundPlan) -> BaseGeometry:
    """Tarmac for each step into, along or out of the pit lane between cells that are drawn apart."""
    steps = [
        (name, step)
        for name, cell in plan.cells.items()
        for step in cell["next"]
        if "pit" in (cell["lane"], plan.cells[step]["lane"])
    ]
    starts, ends = (shapes([plan.outlines[step[end]] for step in steps]) for end in (0, 1))
    roads = [
        shapely.LineString([plan.poses[name][:2] for name in step]).buffer(plan.lane_width / 2)
        for step, gap in zip(steps, shapely.distance(starts, ends), strict=True)
        if gap > _APART
    ]
    return shapely.union_all(roads)


def draw_pits(plan: GroundPlan) -> str:
    """Drawn before the track, which covers any of it that strays."""
    ground = paddock(plan)
    gaps = plan.track.buffer(PIT_WALL + 1).intersection(plan.pit_lane.buffer(PIT_WALL + 1))
    wall = gaps.difference(plan.track.union(plan.pit_lane).buffer(2.2)).intersection(_beside_boxes(plan))
    cells = "".join(
        svg.ring(plan.outlines[name]) for name, cell in plan.cells.items() if cell["lane"] == "pit"
    )
    boxes = roofs = fascias = numbers = ""
    for number, pose, side, depth in pit_boxes(plan):
        boxes += svg.ring(block(pose, -12, 12, -6.5, 6.5))
        if not depth:
            numbers += svg.text(number, pose[0], pose[1], 10, _BOX_PAINT)
            continue
        roofs += svg.ring(block(pose, -14, 14, side * _DOOR, side * depth))
        fascias += svg.ring(block(pose, -14, 14, side * _DOOR, side * (_DOOR + 5)))
        x, y = beside(pose, (0, side * (_DOOR + depth + 5) / 2))
        numbers += svg.text(number, x, y, min(15, depth - 20), BLACK)
    return "".join(
        [
            svg.filled(svg.path(ground.buffer(2).union(gaps.intersection(_beside_boxes(plan)))), _CONCRETE),
            svg.filled(svg.path(wall), WHITE, stroke="#8d8b84", stroke_width=0.6),
            svg.filled(svg.path(_slip_roads(plan)), _PIT_TARMAC),
            svg.filled(cells, _PIT_TARMAC, stroke=CELL_LINES, stroke_width=0.9),
            svg.stroked(boxes, _BOX_PAINT, 0.9),
            svg.shadow(roofs, 3),
            svg.filled(roofs, WHITE, stroke="#8d8b84", stroke_width=0.8),
            svg.filled(fascias, "#b8322b"),
            numbers,
        ]
    )


def _beside_boxes(plan: GroundPlan) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(block(box.pose, -40, 40, -25, 25)) for box in pit_boxes(plan)])


def pit_boxes(plan: GroundPlan) -> list[Box]:
    """A shared box takes its first number."""
    names = list(plan.document.get("boxes", ()))
    found = []
    for name in dict.fromkeys(names):
        pose = plan.poses[name]
        left, right = (plan.track.distance(shapely.Point(beside(pose, (0, side)))) for side in (-5, 5))
        side = 1 if right > left else -1
        plots = {rear: shapely.Polygon(block(pose, -14, 14, side * _DOOR, side * rear)) for rear in _REARS}
        depth = max((rear for rear, plot in plots.items() if plan.track.distance(plot) > KERB), default=0)
        found.append(Box(names.index(name) + 1, pose, side, depth))
    return found
