import json
import random

import pytest

from formulade import BadFileError, load_board
from formulade.circuits.board_file import read_board
from formulade.circuits.drawing import draw_board
from formulade.circuits.drawing.ground_plan import GroundPlan
from formulade.circuits.graph.bare import BareCell, BareCorner, BareGraph, read_graph
from formulade.circuits.graph.complete import complete
from formulade.circuits.graph.strip import bare_graph
from formulade.circuits.widths import sides
from tests.circuits.graph.made import gap, only_entered, ring, whole_board
from tests.engine.odd_boards import odd_board
from tests.engine.positions import PROVING_GROUND


def cell_of(graph, name):
    return next(cell for cell in graph.cells if cell.id == name)


def lanes_of(cells):
    return {cell["id"]: cell["lane"] for cell in cells}


def as_made(graph):
    return {cell.id: "pit" if cell.pit else int(cell.id[0]) for cell in graph.cells}


def reasons(flaws):
    return [str(flaw.reason) for flaw in flaws]


@pytest.mark.parametrize("name", ["monaco", "suzuka"])
def test_a_built_in_circuit_comes_back_as_it_was(name):
    board = load_board(name).document
    assert whole_board(read_graph(json.loads(bare_graph(board).model_dump_json()))) == board


@pytest.mark.parametrize("seed", range(6))
def test_a_board_with_no_outlines_keeps_all_that_it_had(seed):
    board = {**odd_board(seed), "author": "me"}
    board["cells"][0]["note"] = "mine"
    again = complete(bare_graph(board)).board
    bare = [{key: cell[key] for key in cell.keys() - {"outline", "pose"}} for cell in again["cells"]]
    assert (bare, again["grid"], again["boxes"]) == (board["cells"], board["grid"], board["boxes"])
    assert again["author"] == "me"
    assert all(corner in again["corners"] for corner in board["corners"])


@pytest.mark.parametrize("name", ["monaco", "spa", "suzuka"])
def test_centres_and_arrows_give_back_a_built_in_circuits_lanes_and_bridges(name):
    board = load_board(name).document
    done = complete(only_entered(bare_graph(board)))
    assert (done.problems, done.doubts) == ([], [])
    assert lanes_of(done.cells.values()) == lanes_of(board["cells"])
    assert any("level" in cell for cell in done.cells.values()) == any("level" in c for c in board["cells"])
    right = sum(
        set(cell.get("touches", ())) == set(done.cells[cell["id"]].get("touches", ()))
        for cell in board["cells"]
    )
    assert right > 0.85 * len(board["cells"])


@pytest.mark.parametrize(
    ("lanes", "without"),
    [
        (2, ()),
        (4, ()),
        (3, gap(0, range(12, 20))),
        (3, gap(2, range(26, 40))),
        (4, gap(3, range(10, 20)) | gap(2, range(13, 17)) | gap(0, range(30, 40))),
        (4, gap(0, range(12, 44))),
    ],
)
def test_lanes_that_narrow_and_widen_are_found_from_shaky_centres(lanes, without):
    graph = ring(lanes, without, shake=2)
    done = complete(graph)
    assert done.problems == []
    assert lanes_of(done.cells.values()) == as_made(graph)
    assert bool(done.doubts) == bool(without)
    assert [corner["inside"] for corner in done.corners.values()][::2] == [lanes - 1] * 2


def test_where_a_lane_ends_and_begins_is_told_with_its_place():
    graph = ring(3, gap(0, range(12, 20)))
    doubts = complete(graph).doubts
    assert reasons(doubts) == ["A lane ends at the cell “0:11”.", "A lane begins at the cell “0:20”."]
    assert doubts[0].at == list(cell_of(graph, "0:11").centre)


def test_on_a_straight_the_outer_lanes_are_level_and_the_middle_is_half_a_cell_on():
    cells = complete(ring(shake=2)).cells
    for row in range(10, 20):
        left, middle, right = (cells[f"{lane}:{row}"]["progress"] for lane in range(3))
        assert left == right == pytest.approx(middle - 0.5, abs=0.03)
    assert set(cells["0:15"]["touches"]) == {"0:14", "0:16", "1:14", "1:15"}


def test_the_grid_the_boxes_and_the_corners_are_put_in_order():
    graph = ring()
    graph.corners["second"] = BareCorner(stops=2, name="Turn 1", inside="left")
    done = complete(graph)
    assert done.board["grid"] == [f"{2 * (row % 2)}:{row}" for row in range(58, 48, -1)]
    assert done.board["boxes"] == [f"P{row}" for row in range(52, 62)]
    assert [corner["name"] for corner in done.board["corners"]] == ["Turn 2", "Turn 1", "Turn 3"]
    assert done.corners["second"] == {
        "name": "Turn 1",
        "stops": 2,
        "inside": 0,
        "longest": 20,
        "shortest": 10,
    }


def test_the_way_into_the_pits_is_no_way_through_its_corner():
    assert complete(ring()).corners["last"]["shortest"] == 6


def test_five_boxes_are_shared_by_ten_cars():
    graph = ring()
    graph.boxes = [f"P{row}" for row in range(52, 57)]
    assert whole_board(graph)["boxes"] == graph.boxes * 2


@pytest.mark.parametrize("marked", ["0:0", "2:0"])
def test_one_first_cell_places_the_line_across_every_lane_and_the_pits(marked):
    graph = ring()
    for cell in graph.cells:
        cell.first = cell.id == marked
    board = read_board(whole_board(graph))
    assert {cell.id for cell in board.cells_in(board.past_the_line)} == {"0:0", "1:0", "2:0", "P60"}


def test_moving_the_line_of_a_whole_board_works_its_progress_out_again():
    graph = bare_graph(whole_board(ring()))
    for cell in graph.cells:
        cell.first = cell.id.endswith(":59")
    board = read_board(whole_board(graph))
    assert {cell.id for cell in board.cells_in(board.past_the_line & board.track)} == {"0:59", "1:59", "2:59"}


def test_a_cell_added_to_a_whole_board_gets_its_lane_outline_and_neighbours():
    graph = bare_graph(load_board("monza").document)
    old = cell_of(graph, "L5")
    graph.cells[graph.cells.index(old)] = BareCell(id="L5", centre=old.centre, next=old.next)
    new = next(cell for cell in whole_board(graph)["cells"] if cell["id"] == "L5")
    assert (new["lane"], set(new["touches"])) == (0, set(old.touches))


def test_a_hole_is_doubted_even_in_a_lane_that_was_given():
    graph = bare_graph(whole_board(ring(3, gap(1, [12]))))
    assert reasons(complete(graph).doubts) == ["A cell or an arrow seems to be missing after “1:11”."]


def test_lanes_given_by_hand_are_kept_and_the_rest_follow():
    graph = ring(2)
    cell_of(graph, "0:10").lane = 1
    assert lanes_of(whole_board(graph)["cells"])["1:40"] == 2


def test_an_arrow_that_jumps_a_cell_renumbers_only_the_cells_beside_it():
    graph = ring()
    cell_of(graph, "1:12").next.append("1:14")
    done = complete(graph)
    assert reasons(done.doubts) == ["An arrow from the cell “1:12” jumps a cell of its lane."]
    found = lanes_of(read_board(done.board).document["cells"])
    assert len(found.items() - as_made(graph).items()) == 2
    assert set(found.values()) == {0, 1, 2, "pit"}


@pytest.mark.parametrize(
    ("name", "steps", "reason"),
    [
        ("0:12", [], "No step leads on from the cell “0:12”."),
        ("0:12", ["0:13", "gone"], "The board has no cell “gone”."),
        ("0:12", ["0:13", "1:10"], "A car could circle at “0:12” without ever crossing the line."),
    ],
)
def test_a_problem_is_marked_on_its_cell_and_the_rest_is_still_worked_out(name, steps, reason):
    graph = ring()
    cell_of(graph, name).next = steps
    done = complete(graph)
    assert (done.board, reasons(done.problems)) == (None, [reason])
    assert done.problems[0].at == list(cell_of(graph, name).centre)
    assert (done.cells["2:30"]["lane"], len(done.corners)) == (2, 3)
    with pytest.raises(BadFileError, match=reason):
        whole_board(graph)


def test_a_graph_that_is_only_begun_says_what_it_lacks():
    assert reasons(complete(BareGraph()).problems) == ["The board has no track yet."]
    assert reasons(complete(BareGraph(cells=[BareCell(id="a", centre=(5, 5))])).problems) == [
        "Mark a cell as the first past the line.",
        "Mark the cells of the grid.",
        "No step leads on from the cell “a”.",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_muddle_gives_problems_or_a_valid_board(seed):
    rng, graph = random.Random(seed), ring(2)
    graph.cells = rng.sample(graph.cells, rng.choice([2, 5, 40, *[len(graph.cells)] * 3]))
    for cell in rng.choices(graph.cells, k=rng.choice([1, 3, 30])):
        other = rng.choice(graph.cells)
        field, value = rng.choice(
            [
                ("centre", other.centre),
                ("next", [*cell.next, other.id]),
                ("pit", not cell.pit),
                ("first", not cell.first),
                ("lane", rng.randrange(4)),
                ("outline", [other.centre, cell.centre, (0, 0)]),
            ]
        )
        setattr(cell, field, value)
    done = complete(graph)
    json.dumps(done.cells, allow_nan=False)
    assert read_board(done.board) if done.board else done.problems


def test_lanes_are_named_by_how_wide_the_track_is_there():
    named = sides(whole_board(ring(4, gap(0, range(12, 20)) | gap(1, range(15, 17)))))
    assert [named[f"{lane}:8"] for lane in range(4)] == ["left", "middle_left", "middle_right", "right"]
    assert [named[name] for name in ("1:13", "2:13", "2:16", "3:16")] == ["left", "middle", "left", "right"]
    assert named["P55"] == "pits"
    three = load_board(PROVING_GROUND)
    assert sides(three.document) == {
        name: ("left", "middle", "right", "pits")[cell.lane] for name, cell in three.cells.items()
    }


@pytest.mark.parametrize("lanes", [2, 4])
def test_the_line_is_drawn_across_the_whole_track(lanes):
    board = whole_board(ring(lanes))
    plan = GroundPlan(board)
    x, y, _ = plan.start_line
    assert plan.lanes_at_the_line * plan.lane_width * plan.scale == pytest.approx(18 * lanes, rel=0.15)
    assert abs(complex(x, y) * plan.scale - (400 + 400j)) == pytest.approx(300 - 9 * (lanes - 1), abs=2.5)
    for cell in board["cells"]:
        del cell["outline"]
    assert draw_board(board).startswith("<svg")
