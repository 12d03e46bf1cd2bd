import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from benchmarks.tracing import score, taps
from formulade import BadFileError
from formulade.circuits import builtin
from formulade.circuits.graph.bare import read_graph
from formulade.circuits.graph.complete import complete
from formulade.circuits.tracing import trace
from formulade.cli import app
from tests.circuits.tracing.photos import encoded, photographed, ring_road


@pytest.mark.slow
def test_a_photo_of_a_printed_circuit_becomes_a_board_that_can_be_raced():
    picture, truth = photographed(builtin.board_document("spielberg"), seed=1)
    shares = []
    tracing = trace(picture, *taps(truth), progress=shares.append)
    got = score(tracing.graph, truth)
    assert got.cells >= 0.97
    assert got.arrows >= 0.9
    assert not {"kinds", "slots"} & set(got.corrections)
    assert [doubt.corner for doubt in tracing.doubts if doubt.kind == "stops"] == list(tracing.graph.corners)
    assert len(tracing.graph.corners) == len(truth.corners)
    assert got.corrections["boxes"] <= 3
    assert complete(tracing.graph).problems == []
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(("lanes", "missing"), [(2, ()), (4, ()), (3, range(10, 17))])
def test_a_road_of_two_to_four_lanes_or_one_that_narrows_is_found_exactly(lanes, missing):
    picture, truth = ring_road(lanes, missing)
    tracing = trace(encoded(picture), *taps(truth))
    assert score(tracing.graph, truth)[:2] == (1, 1)
    assert tracing.forks == []


def test_the_second_tap_gives_the_way_round():
    picture, _ = ring_road(2)
    cells = {cell.id: cell for cell in trace(encoded(picture), (170, 43), (100, 65)).graph.cells}
    assert all(
        cells[cell.next[0]].centre[0] < cell.centre[0] for cell in cells.values() if cell.centre[1] < 90
    )


def test_a_lap_that_is_hidden_in_part_gives_the_rest_and_says_where_it_was_lost():
    picture, truth = ring_road(3)
    picture[190:] = (70, 140, 90)
    tracing = trace(encoded(picture), *taps(truth))
    gaps = [doubt.at for doubt in tracing.doubts if doubt.kind == "gap"]
    assert gaps
    assert all(y > 150 for _, y in gaps)
    assert sum(cell.centre[1] < 170 for cell in tracing.graph.cells) >= 39


@pytest.mark.slow
def test_a_short_cut_is_offered_and_can_be_taken():
    picture, truth = ring_road(2, short_cut=True)
    [fork] = trace(encoded(picture), *taps(truth)).forks
    [other] = [way for way in fork.ways if not way.taken]
    cells = trace(encoded(picture), *taps(truth), via=[other.via]).graph.cells
    centres = np.array([cell.centre for cell in cells])
    for way in fork.ways:
        assert (np.hypot(*(centres - way.via).T).min() < 20) == (way is other)


@pytest.mark.parametrize(
    ("picture", "start", "via", "reason"),
    [
        (b"", (9, 9), [], "cut short or damaged"),
        (encoded(np.full((99, 99, 3), 128, np.uint8)), (9, 9), [], "No cells can be made out"),
        (encoded(np.random.default_rng(1).integers(0, 255, (99, 99, 3), np.uint8)), (9, 9), [], "No cells"),
        (encoded(ring_road(2)[0]), (340, 9), [], "340,9 is outside the picture, which is 340 × 340"),
        (encoded(ring_road(2)[0]), (float("nan"), 9), [], "outside the picture"),
        (encoded(ring_road(2)[0]), (90, 71), [], "at the same place"),
        (encoded(ring_road(2)[0]), (170, 43), [(170, 170)], "No road through 170,170"),
    ],
    ids=["empty", "blank", "noise", "outside", "nan", "one place", "no road"],
)
def test_a_refusal_names_its_cause(picture, start, via, reason):
    with pytest.raises(BadFileError, match=reason):
        trace(picture, start, (90, 70), via=via)


def run(picture, *options):
    return CliRunner().invoke(
        app, ["circuit", "trace", str(picture), "--towards", "240,65", *map(str, options)]
    )


def test_the_command_writes_a_draft_with_its_picture_and_prints_the_cells(tmp_path):
    cv2.imwrite(str(picture := tmp_path / "ring_road.png"), ring_road(2)[0])
    said = json.loads(run(picture, "--start", "170,43", "-o", tmp_path / "draft.json", "--json").stdout)
    draft = read_graph(json.loads((tmp_path / "draft.json").read_text()))
    assert (draft.name, draft.extra["picture"]["width"]) == ("Ring Road", 340)
    assert [cell["next"] for cell in said["cells"]] == [cell.next for cell in draft.cells]
    assert sorted(cell["lane"] for cell in said["cells"]) == [0] * 28 + [1] * 28


def test_the_command_keeps_the_picture_and_explains_a_point(tmp_path):
    (picture := tmp_path / "board.jpg").write_bytes(data := encoded(ring_road(2)[0]))
    assert "its own picture" in str(run(picture, "--start", "170,43", "-o", picture).exception)
    assert picture.read_bytes() == data
    assert "two numbers" in run(picture, "--start", "170", "-o", tmp_path / "draft.json").output


def test_opencv_is_not_loaded_until_a_picture_is_traced():
    code = "import sys, formulade.circuits.tracing; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
