import pytest

from formulade import BadFileError, load_board, new_race
from formulade.circuits.board_file import read_board


def ring(first=None, **fields):
    cells = [{"id": f"c{n}", "lane": 1, "progress": n, "next": [f"c{(n + 1) % 4}"]} for n in range(4)]
    cells[0].update(first or {})
    return {"grid": ["c3"], "cells": cells, **fields}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (ring({"id": "c1"}), "The board lists “c1” twice."),
        (ring(grid=["c3", "c3"]), "The board lists “c3” twice."),
        (ring({"touches": ["x"]}), "The board has no cell “x”."),
        (ring({"corner": "Hairpin"}), "The board has no corner “Hairpin”."),
        (ring(boxes=["c1"]), "The box “c1” is not in the pit lane."),
        (ring({"next": []}), "No step leads on from the cell “c0”."),
        (ring({"next": ["c1", "c2"]}), "The cell “c0” has two next cells in its own lane."),
        (ring({"next": ["c0"]}), "A car could circle at “c0” without ever crossing the line."),
        (ring({"lane": 4}), "“cells[0].lane” must be one of 0, 1, 2, 3, 'pit'."),
        (ring({"progress": float("nan")}), "“cells[0].progress” must be"),
        (ring(note={1, 2}), "not plain JSON"),
        (ring(note="\ud800"), "not plain JSON"),
        (ring(note=nested(5000)), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_error(document, message):
    with pytest.raises(BadFileError) as error:
        read_board(document)
    assert message in str(error.value)


def test_only_cells_and_a_grid_are_needed():
    board = read_board(ring({"next": ["c1", "c1"], "corner": None}, boxes=None, author="Anna"))
    assert [cell.id for cell in board.cells["c0"].next] == ["c1"]
    assert (board.corners, board.boxes, board.rain_up_to, board.document["author"]) == ({}, (), 0, "Anna")


def test_equal_documents_share_a_board_and_a_changed_one_does_not():
    document = ring(name="Before")
    board = read_board(document)
    assert read_board(ring(name="Before")) is board
    document["name"] = "After"
    assert (read_board(document).name, board.name) == ("After", "Before")


def test_more_cars_than_grid_slots():
    with pytest.raises(BadFileError, match="room for only 1"):
        new_race(read_board(ring()), ["A", "B"])


def test_built_in_names_in_any_case():
    assert load_board("MONZA") is load_board("monza")
