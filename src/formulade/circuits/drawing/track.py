"""The track itself: tarmac, cells, kerbs, corner zones, arrows, the grid and the line."""

from collections.abc import Iterable

import shapely

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import GroundPlan, beside, block

TARMAC = "#4b4f56"
CELL_LINES = "#858a92"
RED = "#d8352c"
WHITE = "#f4f2ea"
BLACK = "#1b1d21"

CORNER_TARMAC = "#43464d"
_ARROWS = "#a9aeb6"
KERB = 6.5
_ARROW_SPREAD = 42  # degrees between straight on and a lane change


def draw_track(plan: GroundPlan) -> str:
    """Everything that is painted on the lanes and along their edges."""
    surface = svg.path(plan.track)
    zones = "".join(svg.path(zone.buffer(-0.5, join_style="mitre")) for zone in plan.zones.values())
    cells = "".join(
        svg.ring(plan.outlines[name]) for name, cell in plan.cells.items() if cell["lane"] != "pit"
    )
    return "".join(
        [
            _kerbs(plan),
            svg.filled(surface, TARMAC, fill_rule="evenodd"),
            svg.filled(zones, CORNER_TARMAC),
            svg.tiled(cells, fill="none", stroke=CELL_LINES, stroke_width=0.9, stroke_linejoin="bevel"),
            svg.stroked(surface, WHITE, 1.6),
            svg.stroked(zones, RED, 2.2),
            draw_arrows(plan, plan.cells),
            _grid(plan),
            _start_line(plan),
        ]
    )


def _kerbs(plan: GroundPlan) -> str:
    near_corners = shapely.union_all(list(plan.zones.values())).buffer(KERB)
    edges = shapely.line_merge(plan.track.buffer(KERB / 2).boundary.intersection(near_corners))
    data = svg.path(edges)
    return svg.stroked(data, WHITE, KERB) + svg.stroked(data, RED, KERB, stroke_dasharray="8")


def draw_arrows(plan: GroundPlan, names: Iterable[str]) -> str:
    """One arrow for each step from a corner cell, fanning out from a common tail."""
    data = []
    for name in names:
        cell = plan.cells[name]
        if not cell.get("corner"):
            continue
        x, y = beside(plan.poses[name], (-4.5, 0))
        for step in cell["next"]:
            side = _side(cell["lane"], plan.cells[step]["lane"])
            arrow = (x, y, plan.poses[name][2] + side * _ARROW_SPREAD)
            tip = 8.5 if side else 10.5
            data.append(
                svg.line(beside(arrow, [(0, 0), (tip, 0), (tip - 2.4, -1.5), (tip - 2.4, 1.5), (tip, 0)]))
            )
    return svg.tiled("".join(data), fill=_ARROWS, stroke=_ARROWS, stroke_linejoin="bevel")


def _side(lane: int | str, target: int | str) -> int:
    """-1 for a step to the left, 1 to the right, 0 straight on."""
    if isinstance(lane, str):
        return 0
    if isinstance(target, str):
        return 1 if lane else -1
    return (target > lane) - (target < lane)


def _grid(plan: GroundPlan) -> str:
    brackets, numbers = [], []
    for slot, name in enumerate(plan.document["grid"], 1):
        pose = plan.poses[name]
        brackets.append(svg.line(beside(pose, [(3, -6.3), (11, -6.3), (11, 6.3), (3, 6.3)])))
        numbers.append(svg.text(slot, pose[0], pose[1], 9, _ARROWS))
    return svg.stroked("".join(brackets), WHITE, 1.4, stroke_linejoin="miter") + "".join(numbers)


def _start_line(plan: GroundPlan) -> str:
    across, side = 4 * plan.lanes_at_the_line, plan.lane_width / 4
    squares = [
        block(plan.start_line, row * side, (row + 1) * side, column * side, (column + 1) * side)
        for row in range(3)
        for column in range(-across // 2, across // 2)
        if (row + column) % 2
    ]
    band = block(plan.start_line, 0, 3 * side, -across * side / 2, across * side / 2)
    return svg.filled(svg.ring(band), WHITE) + svg.filled("".join(map(svg.ring, squares)), BLACK)
