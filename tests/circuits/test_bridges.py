"""Crossings become bridges, and a draft says what is wrong with any shape, and where."""

import math
import random
from xml.etree import ElementTree

import pytest
import shapely

from formulade.circuits.builder import build_board, draft
from formulade.circuits.drawing import draw_board, draw_thumbnail, under_bridges
from formulade.circuits.layout import read_layout
from formulade.errors import BadFileError
from tests.circuits.soundness import EIGHT, assert_sound

CORNER = {"name": "A", "at": 2, "stops": 1}


def layout(**changes):
    return read_layout(EIGHT | changes)


def headings_on_top(**changes):
    return {cell["pose"][2] for cell in build_board(layout(**changes))["cells"] if cell.get("level")}


def test_a_crossing_gets_a_bridge_with_the_later_stretch_on_top():
    assert_sound(build_board(layout()))
    assert headings_on_top() == {211}


def test_a_layout_may_choose_the_upper_stretch():
    assert headings_on_top(over=[1.5]) == {329}


def test_a_corner_goes_on_top_so_that_its_arrows_show():
    assert headings_on_top(corners=[CORNER | {"at": 1.5}]) == {329}


def test_any_number_of_crossings_build():
    turns = [(0, 0), (0, 900), (500, 900), (500, 200), (1100, 200), (1100, 550), (250, 550), (250, 750)]
    points = [[x, y, 75] for x, y in [*turns, (800, 750), (800, 0)]]
    board = build_board(layout(points=points, lap=220, line=0.6))
    assert_sound(board)
    raised = [shapely.Polygon(cell["outline"]).buffer(1) for cell in board["cells"] if cell.get("level")]
    assert len(shapely.union_all(raised).geoms) >= 3


def test_the_cells_under_a_bridge_are_known_and_it_is_drawn():
    board = build_board(layout())
    cells = {cell["id"]: cell for cell in board["cells"]}
    assert {(cells[name]["lane"], cells[name]["pose"][2]) for name in under_bridges(board)} == {
        (lane, 329) for lane in range(3)
    }
    flat = board | {"cells": [cell | {"level": 0} for cell in board["cells"]]}
    for draw in draw_board, draw_thumbnail:
        with_bridge, without = (len(list(ElementTree.fromstring(draw(b)).iter())) for b in (board, flat))
        assert with_bridge > without


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"line": 1.55}, "at the grid or the pits"),
        (
            {"points": [[0, 0, 60], [0, 300, 60], [1600, 0, 60], [1600, 300, 60]], "lap": 200, "line": 1.3},
            "too shallow",
        ),
        ({"over": [4]}, "bridge lies beyond"),
    ],
)
def test_other_meetings_are_refused(changes, reason):
    with pytest.raises(BadFileError, match=reason):
        build_board(layout(**changes))


def test_stretches_that_touch_without_crossing_are_marked_there():
    points = [[0, 0, 70], [0, 700, 70], [1200, 700, 70], [1200, 0, 70], [900, 0, 70], [600, 800, 70]]
    drafted = draft(layout(points=[*points, [300, 0, 70]], lap=170))
    [problem] = drafted.problems
    assert "too close" in str(problem.reason)
    assert math.dist(problem.at, (600 * drafted.scale, 680 * drafted.scale)) < 70


def test_a_draft_has_a_board_and_every_problem_in_its_place():
    points = [[0, 0, 5], *EIGHT["points"][1:]]
    drafted = draft(layout(points=points, corners=[CORNER, CORNER | {"name": "B"}]))
    tight, crowded = drafted.problems
    assert "point 0 is too tight" in str(tight.reason)
    assert math.dist(tight.at, (0, 0)) < 10
    assert "A and B" in str(crowded.reason)
    assert math.dist(crowded.at, (1000 * drafted.scale, 0)) < 120
    assert len(drafted.board["cells"]) > 300


def test_a_drafts_places_lead_back_to_its_centre_line():
    drafted = draft(layout())
    assert drafted.places[0] == EIGHT["line"]
    for sample in 50, 200, 450:
        moved = draft(layout(line=drafted.places[sample]))
        assert math.dist(moved.centre[0], drafted.centre[sample]) < 1


@pytest.mark.parametrize("seed", range(3))
def test_any_scribble_is_sound_or_refused_with_a_place(seed):
    dice = random.Random(seed)
    bridged = refused = 0
    for _ in range(20):
        size = dice.choice((3, 1000, 1000, 1000, 1000))
        count = dice.randint(4, 7)
        points = [[dice.randint(0, size), dice.randint(0, size)] for _ in range(count)]
        drafted = draft(layout(points=points, lap=dice.randint(90, 200), corners=[CORNER]))
        assert len(drafted.centre) == len(drafted.places)
        assert all(0 <= place < count for place in drafted.places)
        if drafted.problems:
            assert all(
                str(problem.reason) and all(map(math.isfinite, problem.at)) for problem in drafted.problems
            )
            refused += 1
        else:
            assert_sound(drafted.board)
            bridged += any(cell.get("level") for cell in drafted.board["cells"])
    assert bridged
    assert refused


def test_a_tangle_is_one_problem_and_not_thousands():
    dice = random.Random(1)
    points = [[dice.random(), dice.random()] for _ in range(400)]
    reasons = [str(problem.reason) for problem in draft(layout(points=points, lap=300)).problems]
    assert [reason for reason in reasons if "cross" in reason] == ["These crossings are too close together."]
