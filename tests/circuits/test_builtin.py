"""The built-in circuits drive like the printed boards."""

import cmath
import json
import math
import subprocess
import sys
from importlib.resources import files
from itertools import pairwise

import pytest
import shapely

from formulade.circuits import builtin
from formulade.circuits.builder import build_board
from formulade.circuits.drawing import corner_ways
from formulade.errors import BadFileError
from tests.circuits.soundness import assert_sound

USUAL_WAYS = {1: (6, 2), 2: (12, 6), 3: (19, 11)}
TURNS_CLOCKWISE = {"imola": -1, "interlagos": -1, "suzuka": 0}


@pytest.fixture(params=builtin.names())
def board(request):
    return builtin.board_document(request.param)


def test_every_layout_file_is_listed():
    stored = {file.name for file in (files("formulade.circuits") / "layouts").iterdir()}
    assert stored == {f"{name}.json" for name in builtin.names()}


def test_an_unknown_name_is_refused():
    with pytest.raises(BadFileError, match="no circuit called"):
        builtin.layout("../monza")


def test_listing_loads_neither_layouts_nor_geometry():
    script = (
        "import sys; from formulade.circuits import builtin; builtin.names();"
        "print({'formulade.circuits.layout', 'numpy', 'shapely'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_first_three_keep_their_places():
    assert builtin.names()[:3] == ("monza", "monaco", "spa")


def test_it_is_sound(board):
    assert_sound(board)


@pytest.mark.parametrize("name", builtin.names())
def test_it_is_driven_the_real_way_round(name):
    points = [complex(*point[:2]) for point in builtin.layout(name).points]
    sides = [after - before for before, after in pairwise(points + points[:2])]
    turned = sum(cmath.phase(after / before) for before, after in pairwise(sides))
    assert turned / math.tau == pytest.approx(TURNS_CLOCKWISE.get(name, 1))


def test_suzukas_back_straight_goes_over_the_bridge():
    cells = builtin.board_document("suzuka")["cells"]
    middle = {cell.get("corner"): cell["progress"] for cell in cells if cell["lane"] == 1}
    raised = [cell["progress"] for cell in cells if cell.get("level")]
    assert middle["Spoon"] < min(raised) < max(raised) < middle["130R"]


def test_corners_and_stops_are_as_many_as_on_printed_boards(board):
    assert 6 <= len(board["corners"]) <= 10
    assert 9 <= sum(corner["stops"] for corner in board["corners"]) <= 15


def test_a_lap_is_as_long_as_on_printed_boards_by_any_line(board):
    track = [cell for cell in board["cells"] if cell["lane"] != "pit"]
    for lane in range(3):
        assert 131 <= sum(cell["lane"] == lane for cell in track) <= 188
    fewest = {"L1": 1, "R1": 1}
    for cell in sorted(track, key=lambda cell: cell["progress"])[1:]:
        for step in cell["next"]:
            fewest[step] = min(fewest.get(step, math.inf), fewest.get(cell["id"], math.inf) + 1)
    assert fewest[track[-1]["id"]] >= 131


def test_ways_through_corners_are_within_a_cell_of_the_usual(board):
    ways = corner_ways(board)
    for corner in board["corners"]:
        assert ways[corner["name"]] == pytest.approx(USUAL_WAYS[corner["stops"]], abs=1)


def test_the_inside_lane_is_the_shortest(board):
    for corner in board["corners"]:
        lanes = [cell["lane"] for cell in board["cells"] if cell.get("corner") == corner["name"]]
        assert lanes.count(corner["inside"]) < lanes.count(1) < lanes.count(2 - corner["inside"])


def test_it_fills_a_landscape_screen(board):
    left, top, right, bottom = shapely.total_bounds(
        [shapely.Polygon(cell["outline"]) for cell in board["cells"]]
    )
    assert 1.5 < (right - left) / (bottom - top) < 1.9


def test_it_is_small_enough_to_store_with_every_race(board):
    assert len(json.dumps(board, separators=(",", ":"))) < 120_000


def test_building_again_gives_the_same_board():
    assert build_board(builtin.layout("spa")) == builtin.board_document("spa")


def test_monaco_is_slowest_and_spa_wettest():
    layouts = [builtin.layout(name) for name in builtin.names()]
    by_stops = sorted(layouts, key=lambda layout: sum(corner.stops for corner in layout.corners) / layout.lap)
    assert (by_stops[0].name, by_stops[-1].name) == ("Monza", "Monaco")
    assert max(layouts, key=lambda layout: layout.weather.rain) == builtin.layout("spa")
