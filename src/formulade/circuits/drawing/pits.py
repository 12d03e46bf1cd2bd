"""The pit lane, its wall, and a numbered garage beside each box."""

import shapely
from shapely.geometry.base import BaseGeometry

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.placing import Pose
from formulade.circuits.drawing.plan import Plan, beside, block
from formulade.circuits.drawing.track import BLACK, CELL_LINES, WHITE
from formulade.circuits.measures import PIT_WALL

_PIT_TARMAC = "#5d626a"
_CONCRETE = "#c9c7bf"
_BOX_PAINT = "#e3c64c"
_DOOR, _REAR = 13, 41  # how far a garage's two ends are from the middle of its box


def paddock(plan: Plan) -> BaseGeometry:
    """The ground that the pit lane and the garages take up."""
    plots = [shapely.Polygon(block(pose, -20, 20, 0, side * (_REAR + 4))) for _, pose, side in _garages(plan)]
    return shapely.union_all([plan.pit_lane, *plots])


def draw_pits(plan: Plan) -> str:
    """Drawn before the track, which covers any of it that strays."""
    ground = paddock(plan)
    gaps = plan.track.buffer(PIT_WALL + 1).intersection(plan.pit_lane.buffer(PIT_WALL + 1))
    wall = gaps.difference(plan.track.union(plan.pit_lane).buffer(2.2)).intersection(_beside_boxes(plan))
    cells = "".join(
        svg.ring(plan.outlines[name]) for name, cell in plan.cells.items() if cell["lane"] == "pit"
    )
    boxes = roofs = fascias = numbers = ""
    for number, pose, side in _garages(plan):
        boxes += svg.ring(block(pose, -12, 12, -6.5, 6.5))
        roofs += svg.ring(block(pose, -14, 14, side * _DOOR, side * _REAR))
        fascias += svg.ring(block(pose, -14, 14, side * _DOOR, side * (_DOOR + 5)))
        x, y = beside(pose, (0, side * (_DOOR + _REAR + 5) / 2))
        numbers += svg.text(number, x, y, 15, BLACK)
    return "".join(
        [
            svg.filled(svg.path(ground.buffer(2).union(gaps.intersection(_beside_boxes(plan)))), _CONCRETE),
            svg.filled(svg.path(wall), WHITE, stroke="#8d8b84", stroke_width=0.6),
            svg.filled(cells, _PIT_TARMAC, stroke=CELL_LINES, stroke_width=0.9),
            svg.stroked(boxes, _BOX_PAINT, 0.9),
            svg.shadow(roofs, 3),
            svg.filled(roofs, WHITE, stroke="#8d8b84", stroke_width=0.8),
            svg.filled(fascias, "#b8322b"),
            numbers,
        ]
    )


def _beside_boxes(plan: Plan) -> BaseGeometry:
    return shapely.union_all(
        [shapely.Polygon(block(pose, -40, 40, -25, 25)) for _, pose, _ in _garages(plan)]
    )


def _garages(plan: Plan) -> list[tuple[int, Pose, int]]:
    """Each box's number and pose, and its side away from the track. A shared box takes its first number."""
    boxes = list(plan.document.get("boxes", ()))
    found = []
    for name in dict.fromkeys(boxes):
        pose = plan.poses[name]
        left, right = (plan.track.distance(shapely.Point(beside(pose, (0, side)))) for side in (-5, 5))
        found.append((boxes.index(name) + 1, pose, 1 if right > left else -1))
    return found
