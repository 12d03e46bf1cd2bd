"""Any board can be drawn, safely and lightly, with its cars in the right places."""

import copy
import json
import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
import shapely

from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.circuits.builder import build_board
from formulade.circuits.drawing import corner_ways, draw_board, draw_thumbnail, outlines, poses
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.drawing.pits import pit_boxes
from formulade.circuits.layout import read_layout

PROVING_GROUND = json.loads((Path(__file__).parents[1] / "cases" / "proving-ground.json").read_bytes())
TWO_CELLS = {
    "format": 1,
    "name": "Tiny",
    "weather": {"rain": 1, "changeable": 2},
    "corners": [{"name": "Nowhere", "stops": 1, "inside": 0}],
    "grid": ["b"],
    "cells": [
        {"id": "a", "lane": 1, "progress": 1, "next": ["b"]},
        {"id": "b", "lane": 1, "progress": 2, "next": ["a"]},
    ],
}
# A comb of hairpins with no room for a flag between its teeth, which passes close behind the pits.
CRAMPED = {
    "format": 1,
    "name": "Cramped",
    "lap": 170,
    "points": [
        *([0, 0, 55], [1100, 0, 55], [1100, 700, 55], [900, 700, 55], [900, 92, 55], [560, 92, 55]),
        *([560, 560, 55], [400, 560, 55], [400, 250, 55], [240, 250, 55], [240, 700, 55], [0, 700, 55]),
    ],
    "line": 0.72,
    "pit_side": "right",
    "corners": [
        {"name": f"Turn {n}", "at": at, "stops": 1 + (at % 1 > 0)}
        for n, at in enumerate((1, 2.5, 4, 5, 6.5, 8.5, 10.5, 0), 1)
    ],
}
TAGS = {"svg", "g", "defs", "use", "path", "pattern", "rect", "text"}


def strangers_board(scale):
    """Monza with only the fields of the board format, in other units."""
    board = copy.deepcopy(builtin.board_document("monza"))
    del board["scenery"]
    for cell in board["cells"]:
        del cell["pose"]
        cell["outline"] = [[x * scale, y * scale] for x, y in cell["outline"]]
    return board


@cache
def drawn(name):
    others = {"proving ground": PROVING_GROUND, "two cells": TWO_CELLS, "stranger": strangers_board(0.01)}
    if name == "cramped":
        others[name] = build_board(read_layout(CRAMPED))
    board = others.get(name) or builtin.board_document(name)
    read_board(board)
    return board, draw_board(board)


def words(picture):
    return {text for node in ElementTree.fromstring(picture).iter() if (text := node.text)}


every_board = pytest.mark.parametrize("name", [*builtin.names(), "proving ground", "two cells", "stranger"])


@every_board
def test_the_picture_is_light_and_suits_a_strict_security_policy(name):
    _, picture = drawn(name)
    nodes = list(ElementTree.fromstring(picture).iter())
    assert len(picture) < 125_000
    assert len(nodes) < 350
    assert {node.tag.partition("}")[2] for node in nodes} <= TAGS
    assert not any("style" in node.attrib for node in nodes)
    ids = {node.attrib["id"] for node in nodes if "id" in node.attrib}
    assert all(name.startswith("fd-") for name in ids)
    assert set(re.findall(r'(?:href="|url\()([^")]*)', picture)) <= {f"#{name}" for name in ids}


@every_board
def test_every_car_stands_on_its_cell_inside_the_picture(name):
    board, picture = drawn(name)
    left, top, width, height = map(float, ElementTree.fromstring(picture).attrib["viewBox"].split())
    frame = shapely.box(left, top, left + width, top + height)
    shapes, places = outlines(board), poses(board)
    for cell in board["cells"]:
        shape = shapely.Polygon(shapes[cell["id"]])
        assert frame.contains(shape)
        assert shape.contains(shapely.Point(places[cell["id"]][:2]))


@every_board
def test_the_thumbnail_is_small(name):
    thumbnail = draw_thumbnail(drawn(name)[0])
    assert len(thumbnail) < 6000
    assert len(ElementTree.fromstring(thumbnail)) >= 2


@pytest.mark.parametrize("name", builtin.names())
def test_the_only_words_are_names(name):
    board, picture = drawn(name)
    names = {board["name"].upper(), *(corner["name"] for corner in board["corners"])}
    assert {text for text in words(picture) if not text.isdigit()} == names


@pytest.mark.parametrize("name", [*builtin.names(), "cramped"])
def test_each_flag_is_tied_to_its_own_corner_and_hides_nothing(name):
    board, picture = drawn(name)
    plan, root = GroundPlan(board), ElementTree.fromstring(picture)
    signs = root.findall(".//*[@data-flag]")
    plots = [shapely.box(*map(float, sign.get("data-flag").split())) for sign in signs]
    assert shapely.union_all(plots).area == pytest.approx(sum(shapely.area(plots)))
    lines = root.find(".//*[@stroke='#ffd21f'][@stroke-width='2.2']").get("d").split("M")[1:]
    for (corner, zone), sign, plot, line in zip(plan.zones.items(), signs, plots, lines, strict=True):
        x, y, across, down = map(float, re.findall(r"-?[\d.]+", line))
        tether = shapely.LineString([(x, y), (x + across, y + down)])
        assert list(sign.itertext())[-1] == corner
        assert plot.contains(shapely.Point(x, y))
        assert tether.distance(zone) < 6
        assert plot.distance(zone) < 60
        assert not plan.track.union(plan.pit_lane).intersects(plot.union(tether))


def test_a_box_with_no_room_for_a_garage_has_its_number_on_the_ground():
    board, picture = drawn("cramped")
    plan = GroundPlan(board)
    assert 0 < sum(not box.depth for box in pit_boxes(plan)) < 10
    texts = ElementTree.fromstring(picture).findall(".//{*}text")[:10]
    assert [text.text for text in texts] == [str(number) for number in range(1, 11)]
    assert all(plan.track.distance(shapely.Point(float(t.get("x")), float(t.get("y")))) > 10 for t in texts)


def test_names_stay_text():
    name = '<b>"Tom" & Jerry</b>'
    board = copy.deepcopy(TWO_CELLS) | {"name": name}
    board["corners"][0]["name"] = board["cells"][0]["corner"] = name
    assert {name, name.upper()} <= words(draw_board(board))


@pytest.mark.parametrize("scenery", [7, {"theme": []}, {"theme": "town", "water": [[0, 0], "x"]}])
def test_nonsense_scenery_is_ignored(scenery):
    assert draw_board(TWO_CELLS | {"scenery": scenery}) == drawn("two cells")[1]


def test_outlines_that_are_only_points_can_be_drawn():
    cells = [cell | {"outline": [[1, 1]] * 3} for cell in TWO_CELLS["cells"]]
    assert "TINY" in words(draw_board(TWO_CELLS | {"cells": cells}))


def test_a_board_looks_the_same_every_time():
    board, picture = drawn("monaco")
    assert draw_board(board) == picture


def test_poses_worked_out_from_outlines_match_the_builders():
    built = poses(builtin.board_document("monza"))
    for name, (x, y, heading) in poses(strangers_board(1)).items():
        assert (x, y) == pytest.approx(built[name][:2], abs=6)
        assert abs((heading - built[name][2] + 180) % 360 - 180) < 25


def test_cells_on_the_oval_do_not_overlap():
    shapes = [shapely.Polygon(outline) for outline in outlines(PROVING_GROUND).values()]
    assert shapely.union_all(shapes).area == pytest.approx(sum(shape.area for shape in shapes), rel=0.005)


def test_ways_follow_the_arrows():
    # A weaves to 7, though its longest lane has 6 cells.
    assert corner_ways(PROVING_GROUND) == {"A": (7, 3), "B": (6, 2), "C": (12, 6), "D": (6, 2), "E": (15, 8)}


def test_a_title_with_no_room_is_drawn_smaller_and_not_cut_off():
    points = [[0, 0, 45], [110, 0, 45], [110, 900, 45], [0, 900, 45]]
    corners = [{"name": "Top", "at": 0.5, "stops": 2}]
    narrow = {"format": 1, "lap": 90, "points": points, "line": 1.6, "pit_side": "left", "corners": corners}
    name = "A very long name for a narrow circuit"
    picture = draw_board(build_board(read_layout({**narrow, "name": name})))
    left, _, width, _ = map(float, re.search('viewBox="(.*?)"', picture)[1].split())
    x, size, half = map(
        float, re.search(r'translate\((\S+) \S+\) scale\((\S+)\)"><rect x="-(\S+)"', picture).groups()
    )
    assert left < x - half * size < x + half * size < left + width
