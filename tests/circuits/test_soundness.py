"""Each way that a valid board can be unsound is named, and other people's boards pass."""

import copy
import json
import math
from pathlib import Path

import pytest

from formulade.circuits.builder import build_board
from formulade.circuits.layout import read_layout
from formulade.circuits.soundness import checks
from formulade.errors import BadFileError
from tests.circuits.soundness import EIGHT

BUILT = build_board(read_layout(EIGHT))


@pytest.fixture
def board():
    return copy.deepcopy(BUILT)


@pytest.fixture
def cells(board):
    return {cell["id"]: cell for cell in board["cells"]}


def reasons(board):
    return [str(problem.reason) for problem in checks.problems(board)]


def cut_off(cells, *names):
    for cell in cells.values():
        if cell["id"] not in names:
            cell["next"] = [step for step in cell["next"] if step not in names]


def test_the_proving_ground_is_sound():
    assert (
        reasons(json.loads((Path(__file__).parents[1] / "cases" / "proving-ground.json").read_bytes())) == []
    )


@pytest.mark.parametrize("unit", [0.001, 1, 5000])
def test_other_units_lanes_that_end_and_late_shared_boxes_are_sound(board, cells, unit):
    cut_off(cells, "L20")
    cells["L19"]["next"] = ["M20"]
    board["cells"].remove(cells["L20"])
    board["boxes"] = ["P13"] * 5 + ["P14"] * 5
    for cell in board["cells"]:
        cell["progress"] *= unit
        cell["outline"] = [[x * unit, y * unit] for x, y in cell["outline"]]
    assert reasons(board) == []


def test_a_run_of_unreachable_cells_is_one_problem_at_its_start(board, cells):
    cut_off(cells, "L20", "L21")
    [problem] = checks.problems(board)
    assert str(problem.reason) == "No car can reach the cell “L20”."
    assert math.dist(problem.at, cells["L20"]["pose"][:2]) < 5


def test_a_dead_end(board, cells):
    cells["P5"]["next"] = []
    assert "No way leads from the cell “P5” to the line." in reasons(board)


def test_a_step_backwards(board, cells):
    cells["L20"]["next"].append("M15")
    assert reasons(board) == ["The step from “L20” to “M15” goes backwards, and would count as a lap."]


def test_a_way_round_a_corner(board, cells):
    for cell in cells.values():
        if cell.get("corner") == "B" and cell["lane"] == 0:
            del cell["corner"]
    assert reasons(board) == ["A car can drive a lap without entering B."]


def test_a_corner_too_short_for_its_stops(board, cells):
    for cell in cells.values():
        if cell.get("corner") == "B":
            del cell["corner"]
    assert reasons(board) == ["The corner B has no cells."]
    for name in "L20", "M20", "R20":
        cells[name]["corner"] = "B"
    board["corners"][1]["stops"] = 3
    assert reasons(board) == ["No way through B has enough cells for its stops."]


@pytest.mark.parametrize(("slot", "fault"), [("P3", "on the track"), ("L3", "behind the line")])
def test_a_misplaced_grid_slot(board, slot, fault):
    board["grid"][0] = slot
    assert reasons(board) == [f"The grid slot “{slot}” is not {fault}."]


def test_too_few_boxes_though_none_will_do(board):
    assert reasons(board | {"boxes": ["P3"]}) == ["The grid takes 10 cars, but not all of them have a box."]
    assert reasons(board | {"boxes": []}) == []


def test_a_misshapen_cell(board, cells):
    first, second, *rest = cells["L25"]["outline"]
    cells["L25"]["outline"] = [second, first, *rest]
    assert reasons(board) == ["The outline of the cell “L25” is misshapen."]


def test_a_crossing_with_no_bridge(board, cells):
    for cell in cells.values():
        cell.pop("level", None)
    assert [reason.split()[-1] for reason in reasons(board)] == ["overlap."]


def test_check_refuses_what_is_invalid_or_unsound(board, cells):
    checks.check(board)
    with pytest.raises(BadFileError):
        checks.check({"cells": 3})
    cells["L20"]["outline"] = cells["R20"]["outline"]
    with pytest.raises(BadFileError, match="“L20” and “R20” overlap"):
        checks.check(board)
