"""Layouts become sound boards, or are refused with a reason."""

import math
import random

import pytest

from formulade.circuits.builder import build_board
from formulade.circuits.drawing import corner_ways
from formulade.circuits.layout import read_layout
from formulade.errors import BadFileError
from tests.circuits.soundness import assert_sound

POINTS = [[0, 0, 70], [900, 0, 70], [900, 500, 70], [0, 500, 70]]
SQUARE = {
    "format": 1,
    "name": "Square",
    "lap": 90,
    "points": POINTS,
    "line": 0.65,
    "pit_side": "right",
    "corners": [{"name": "Last", "at": 3, "stops": 2}, {"name": "First", "at": 1, "stops": 1}],
}


def build(**changes):
    return build_board(read_layout(SQUARE | changes))


def cells_of(board):
    return {cell["id"]: cell for cell in board["cells"]}


def corner(at, name="A", stops=1, **more):
    return {"name": name, "at": at, "stops": stops, **more}


def test_corners_come_in_driving_order_with_their_inside():
    assert build()["corners"] == [
        {"name": "First", "stops": 1, "inside": 2},
        {"name": "Last", "stops": 2, "inside": 2},
    ]
    mirrored = build(points=[[x, -y, radius] for x, y, radius in POINTS])
    assert [corner["inside"] for corner in mirrored["corners"]] == [0, 0]


def test_straights_are_brickwork():
    cells = cells_of(build())
    assert (cells["L2"]["progress"], cells["M2"]["progress"]) == (2, 1.5)
    assert cells["L2"]["next"] == ["L3", "M3"]
    assert cells["M2"]["next"] == ["M3", "L2", "R2"]
    assert set(cells["L2"]["touches"]) == {"L1", "L3", "M2", "M3"}
    assert set(cells["M1"]["touches"]) == {"M2", "L1", "R1", *last_row(cells)}


def last_row(cells):
    return [name for name, cell in cells.items() if cell["lane"] != "pit" and cell["progress"] > 89]


def test_lane_0_is_on_the_drivers_left_on_screen():
    cells = cells_of(build())
    assert cells["L2"]["pose"][1:] == [-18, 0]
    assert cells["R2"]["pose"][1:] == [18, 0]
    assert cells["M22"]["pose"][2] == 90


@pytest.mark.parametrize(("side", "y"), [("left", -44), ("right", 44)])
def test_the_pit_lane_is_on_the_side_asked_for(side, y):
    board = build(pit_side=side)
    assert_sound(board)
    assert {cells_of(board)[box]["pose"][1] for box in board["boxes"]} == {y}


@pytest.mark.parametrize(("stops", "ways"), [(1, (6, 2)), (2, (12, 6)), (3, (19, 11))])
def test_a_corner_has_the_usual_ways_for_its_stops(stops, ways):
    assert corner_ways(build(corners=[corner(2, stops=stops)])) == {"A": ways}


def test_a_corner_follows_its_point_when_that_is_dragged():
    board = build(points=[POINTS[0], POINTS[1], [1100, 650, 70], POINTS[3]], corners=[corner(2)])
    farthest = max(board["cells"], key=lambda cell: cell["pose"][0] + cell["pose"][1])
    assert farthest["corner"] == "A"


def test_the_layouts_units_do_not_matter():
    halved = build(points=[[value / 2 for value in point] for point in POINTS])
    assert halved == build()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 2}, "format"),
        ({"format": "1"}, "must be a number"),
        ({"lap": 10_000}, "at most 300"),
        ({"colour": "red"}, "not a known field"),
        ({"points": POINTS * 101}, "too long"),
        ({"points": [[math.nan, 0], *POINTS]}, "points"),
        ({"points": [[5, 5, 0], *POINTS]}, "radius above 0"),
        ({"line": 4}, "start line lies beyond"),
        ({"weather": {"rain": 9, "changeable": 5}}, "weather table"),
        ({"corners": [corner(7)]}, "A lies beyond"),
        ({"corners": [corner(1), corner(2)]}, "Two corners are called A"),
        ({"corners": [corner(2), corner(2.1, "B")]}, "A and B need a straight cell"),
        ({"corners": [corner(0.5)]}, "A is too near the start line"),
        ({"points": [*POINTS, POINTS[3]]}, "Point 3 is in the same place"),
        ({"points": [*POINTS[:3], [0, 500, 10]]}, "point 3 is too tight"),
        ({"points": [[0, 0], [5, 0], [9, 0], [20, 0]]}, "too tight"),
        ({"points": [[0, 0], [900, 500], [900, 0], [0, 500]], "corners": [corner(2)]}, "at the grid"),
        ({"points": [[0, 0], [1300, 0], [1300, 76], [0, 76]], "corners": [corner(2)]}, "no room for the pit"),
    ],
)
def test_a_bad_layout_is_refused_with_its_reason(changes, reason):
    with pytest.raises(BadFileError, match=reason):
        build(**changes)


def random_loop(seed):
    dice = random.Random(seed)
    count = dice.randint(5, 14)
    way = dice.choice((1, -1))
    spokes = [(dice.uniform(350, 900), way * math.tau * index / count) for index in range(count)]
    return {
        "lap": dice.randint(110, 200),
        "points": [
            [reach * math.cos(angle), reach * math.sin(angle), dice.uniform(45, 200)]
            for reach, angle in spokes
        ],
        "pit_side": dice.choice(("left", "right")),
        "corners": [corner(at, f"Turn {at}", dice.randint(1, 3)) for at in range(2, count - 1, 2)],
    }


def test_random_loops_are_sound_or_refused():
    built = 0
    for seed in range(16):
        try:
            board = build(**random_loop(seed))
        except BadFileError:
            continue
        assert_sound(board)
        built += 1
    assert built >= 10
