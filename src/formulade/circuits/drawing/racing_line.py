"""A lap's line and gears, drawn over the board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from formulade.circuits.drawing import svg
from formulade.circuits.drawing.board import draw_board
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.placing import BoardData
from formulade.circuits.measures import GEAR_COLOURS, LANE_WIDTH

_INK = "#191b20"
_KEY_HEIGHT = 0.045
"""As a share of the picture's width."""


class Leg(NamedTuple):
    gear: int
    path: Sequence[str]
    """The cells of one move, beginning with the one that it leaves."""


def draw_racing_line(document: BoardData, legs: Sequence[Leg], gears: Mapping[str, int], caption: str) -> str:
    """The board with each of `gears`' cells tinted, the legs on top, and a key below."""
    plan, board = GroundPlan(document), draw_board(document)
    left, top, width, height = (
        float(side) / plan.scale for side in ElementTree.fromstring(board).attrib["viewBox"].split()
    )
    lines = [svg.line([plan.poses[cell][:2] for cell in leg.path]) for leg in legs]
    layers = [
        *(
            svg.filled(svg.ring(plan.outlines[cell]), _colour(gear), opacity=0.55)
            for cell, gear in gears.items()
        ),
        svg.stroked("".join(lines), "#fff", LANE_WIDTH * 0.42),
        *(
            svg.stroked(line, _colour(leg.gear), LANE_WIDTH * 0.26)
            for line, leg in zip(lines, legs, strict=True)
        ),
        *(_badge(leg.gear, *plan.poses[leg.path[0]][:2], LANE_WIDTH * 0.7) for leg in legs),
        _key(caption, left, top + height, width),
    ]
    overlay = svg.scaled(layers, plan.scale, stroke_linecap="round")
    bounds = np.array([left, top, left + width, top + height + width * _KEY_HEIGHT])
    return svg.picture(board[board.index(">") + 1 : board.rindex("<")] + overlay, bounds * plan.scale)


def _colour(gear: int) -> str:
    return GEAR_COLOURS[gear - 1]


def _badge(gear: int, x: float, y: float, radius: float) -> str:
    disc = svg.element(
        "circle", cx=x, cy=y, r=radius, fill=_colour(gear), stroke="#fff", stroke_width=radius / 6
    )
    return disc + svg.text(gear, x, y, radius * 1.4, _INK if gear < 3 else "#fff")


def _key(caption: str, left: float, top: float, width: float) -> str:
    high = width * _KEY_HEIGHT
    legend = "Line: a typical first lap, with each gear taken. Tint: the gear most often best on that cell."
    words = left + high * 5.3
    return "".join(
        [
            svg.element("rect", x=left, y=top, width=width, height=high, fill=_INK),
            *(
                _badge(gear, left + high * (0.75 * gear - 0.1), top + high / 2, high * 0.28)
                for gear in range(1, len(GEAR_COLOURS) + 1)
            ),
            svg.text(caption, words, top + high * 0.32, high * 0.28, "#fff", text_anchor="start"),
            svg.text(legend, words, top + high * 0.7, high * 0.24, "#c9ccd3", text_anchor="start"),
        ]
    )
