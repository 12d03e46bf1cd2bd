"""What must hold of every board that the builder makes."""

import numpy as np
import shapely

from formulade.circuits.board_file import read_board

STRAIGHT_CELL_AREA = 30 * 18
EIGHT = {
    "format": 1,
    "name": "Eight",
    "lap": 130,
    "points": [[0, 0, 80], [0, 600, 80], [1000, 0, 80], [1000, 600, 80]],
    "line": 0.75,
    "pit_side": "right",
    "corners": [{"name": "A", "at": 2, "stops": 2}, {"name": "B", "at": 3, "stops": 1}],
}


def assert_sound(board):
    read_board(board)
    cells = {cell["id"]: cell for cell in board["cells"]}
    _assert_connected(cells)
    _assert_progress_rises(cells)
    _assert_no_way_round_a_corner(board, cells)
    shapes = np.array([shapely.Polygon(cell["outline"]) for cell in cells.values()])
    _assert_touches_agree(cells, shapes)
    _assert_grid_and_pits(board, cells)
    _assert_well_shaped(cells, shapes)


def _reached(cells, start, may_step=lambda cell, step: True):
    found, waiting = set(start), list(start)
    while waiting:
        cell = cells[waiting.pop()]
        fresh = [step for step in cell["next"] if step not in found and may_step(cell, cells[step])]
        found.update(fresh)
        waiting += fresh
    return found


def _assert_connected(cells):
    assert _reached(cells, ["M1"]) == set(cells)
    backwards = {name: {"next": []} for name in cells}
    for name, cell in cells.items():
        assert sum(cells[step]["lane"] == cell["lane"] for step in cell["next"]) <= 1
        for step in cell["next"]:
            backwards[step]["next"].append(name)
    assert _reached(backwards, ["M1"]) == set(cells)


def _assert_progress_rises(cells):
    lap = max(cell["progress"] for cell in cells.values())
    for cell in cells.values():
        for step in cell["next"]:
            before, after = cell["progress"], cells[step]["progress"]
            assert after > before or (before >= lap - 0.5 and after <= 1)


def _assert_no_way_round_a_corner(board, cells):
    lap = max(cell["progress"] for cell in cells.values())
    for corner in board["corners"]:

        def avoids(cell, step, name=corner["name"]):
            return step.get("corner") != name and step["progress"] > cell["progress"]

        assert max(cells[name]["progress"] for name in _reached(cells, ["M1"], avoids)) < lap - 1


def _assert_touches_agree(cells, shapes):
    shape, pairs = dict(zip(cells, shapes, strict=True)), []
    for name, cell in cells.items():
        assert ("touches" in cell) == (cell["lane"] != "pit")
        for other in cell.get("touches", ()):
            assert name in cells[other]["touches"]
            pairs.append((shape[name], shape[other]))
    assert shapely.distance(*zip(*pairs, strict=True)).max() < 12


def _assert_grid_and_pits(board, cells):
    lap = max(cell["progress"] for cell in cells.values())
    assert [cells[name]["progress"] for name in board["grid"]] == list(range(lap, lap - 10, -1))
    assert not any("corner" in cells[name] for name in board["grid"])

    pits = {name for name, cell in cells.items() if cell["lane"] == "pit"}
    assert len(pits.intersection(board["boxes"])) == len(board["boxes"]) == 10
    [leaves] = [cell for name, cell in cells.items() if name not in pits and pits.intersection(cell["next"])]
    [rejoins] = [cells[step] for name in pits for step in cells[name]["next"] if step not in pits]
    assert rejoins["progress"] < lap / 2 < leaves["progress"]
    assert rejoins["progress"] + lap - leaves["progress"] == len(pits) + 1
    for cell in cells.values():
        assert "corner" not in cell or rejoins["progress"] < cell["progress"] < leaves["progress"]


def _assert_well_shaped(cells, shapes):
    assert shapely.is_valid(shapes).all()
    assert shapely.contains_xy(shapes, [cell["pose"][:2] for cell in cells.values()]).all()
    areas = shapely.area(shapes[["corner" in cell for cell in cells.values()]]) / STRAIGHT_CELL_AREA
    assert 0.6 <= areas.min() <= areas.max() <= 2.5
    levels = np.array([cell.get("level", 0) for cell in cells.values()])
    one, other = shapely.STRtree(shapes).query(shapes, "intersects")
    level = (one < other) & (levels[one] == levels[other])
    # Rounding to one decimal leaves hairlines.
    shared = shapely.intersection(shapes[one[level]], shapes[other[level]])
    assert shapely.area(shared).max() < STRAIGHT_CELL_AREA / 100
