import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from formulade import BadFileError
from formulade.circuits.graph.gp_online import is_gp_online, picture_name, read_gp_online
from formulade.circuits.importing import import_outline
from formulade.cli import app
from tests.circuits.graph.made import as_dat, gap, ring, whole_board

GRAPH = ring(3, gap(2, range(12, 16)))
TEXT = as_dat(GRAPH)


def read(text):
    return read_gp_online(text.encode(), "Ring")


def with_lines(section, *lines):
    sections = TEXT.strip().split("\n\n")
    sections[section] += "".join(f"\n{line}" for line in lines)
    return "\n\n".join(sections)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_ring.dat").write_text(TEXT)
    return lambda *arguments: CliRunner().invoke(app, ["circuit", *arguments])


def test_the_command_keeps_exactly_the_cells_arrows_and_stops(run, tmp_path):
    said = run("import", "my_ring.dat", "-o", "ring.json").stdout
    assert said.startswith("Wrote ring.json: My Ring, 60 cells, 3 corners, 4 stops.\nCheck it. A lane ends")
    assert "my ring.png" in said
    board = json.loads((tmp_path / "ring.json").read_text())
    number = {cell.id: str(n) for n, cell in enumerate(GRAPH.cells)}
    stops = {corner["name"]: corner["stops"] for corner in board["corners"]}
    assert {cell["id"]: (cell["next"], stops.get(cell.get("corner"))) for cell in board["cells"]} == {
        number[cell.id]: (
            [number[step] for step in cell.next],
            cell.corner and GRAPH.corners[cell.corner].stops,
        )
        for cell in GRAPH.cells
    }
    assert (board["grid"][0], board["weather"]) == (number["0:58"], {"rain": 4, "changeable": 9})
    assert run("check", "ring.json").stdout == "ring.json is sound.\n"


def test_other_commands_take_the_file_or_a_bare_graph_as_it_is(run, tmp_path):
    assert json.loads(run("export", "my_ring.dat").stdout)["name"] == "my ring"
    (tmp_path / "draft.json").write_text(GRAPH.model_copy(update={"grid": []}).model_dump_json())
    assert run("check", "draft.json").stdout == "draft.json is not sound:\n- Mark the cells of the grid.\n"


def test_the_picture_goes_into_the_board_if_the_cells_fit_it(run, tmp_path):
    Image.new("RGB", (800, 760)).save(tmp_path / "ring.png")
    Image.new("RGB", (400, 380)).save(tmp_path / "half.png")
    assert run("import", "my_ring.dat", "-o", "ring.json", "--picture", "ring.png").exit_code == 0
    assert json.loads((tmp_path / "ring.json").read_text())["picture"]["width"] == 800
    assert run("check", "ring.json").exit_code == 0
    for options, reason in [
        (("-o", "x.json", "--picture", "half.png"), "reach past the edge"),
        (("-o", "ring.png", "--picture", "ring.png"), "replace its own picture"),
        (("-o", "x.json", "--lap", "90"), "takes only --name and --picture"),
    ]:
        refused = run("import", "my_ring.dat", *options)
        assert reason in f"{refused.output}{refused.exception}"
    assert not (tmp_path / "x.json").exists()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-8-sig"),
        ("\n" + TEXT.replace("\n", " \n") + "\n\n").encode(),
        TEXT.replace("\n\n", "\n\n\n").replace(" ", "\t").encode(),
    ],
    ids=["windows", "old mac", "utf-16", "bom", "spaces", "tabs"],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert is_gp_online(data)
    assert read_gp_online(data, "Ring") == read(TEXT)


@pytest.mark.parametrize(
    ("heading", "picture", "rain"),
    [
        ("spa 2008.png 1", "spa 2008.png", 3),
        ("a.jpg 0 0 0", "a.jpg", 0),
        ("Le Mans 24.jpg 3 35 12", "Le Mans 24.jpg", 7),
    ],
)
def test_the_first_line_names_the_picture_and_may_give_the_rain(heading, picture, rain):
    text = as_dat(GRAPH, heading)
    assert (picture_name(text.encode()), read(text).weather.rain) == (picture, rain)


def test_a_later_arrow_replaces_one_the_other_way_and_one_to_itself_is_ignored():
    cells = read(with_lines(1, "0 0", "3 0", "0 3", "4 1")).cells
    assert (cells[0].next, cells[1].next) == (["1", "3"], ["3", "5"])
    assert "1" in cells[4].next


def test_a_blocked_cell_is_left_out_with_its_arrows():
    text = with_lines(0, "900 5 5 4").replace("\n0 3\n", "\n0 3\n0 900\n900 3\n")
    assert read(text) == read(TEXT)


def test_older_files_mark_the_line_by_a_kind():
    assert read(TEXT.replace(" 1 F", " 5")) == read(TEXT)


def test_a_file_with_no_marks_has_no_boxes():
    cells, arrows, _, grid = TEXT.split("\n\n")
    assert read(f"{cells}\n\n{arrows}\n\n\n{grid}") == read(TEXT).model_copy(update={"boxes": []})


def test_a_lane_with_no_arrows_to_the_others_is_still_part_of_its_corner():
    graph = ring()
    for cell in graph.cells:
        if cell.corner == "second":
            cell.next = [step for step in cell.next if (step[0] == "2") == (cell.id[0] == "2")]
    assert [corner["stops"] for corner in whole_board(read(as_dat(graph)))["corners"]] == [1, 2, 1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TEXT[:300].rpartition("\n")[0], "four sections"),
        (TEXT.replace("\n\n", "\n", 1), "Line 196 does not fit its section"),
        (with_lines(0, "900 5 5 9"), "Line 196 does not fit its section of a GP Online board: “900 5 5 9”"),
        (with_lines(0, "7 5 5 1"), "lists “7” twice"),
        (with_lines(1, "7 900"), "names the cell 900, which is not listed"),
        (TEXT.partition("\n")[2], "begins with the name of its picture"),
        (as_dat(GRAPH, "a.png 1 250 3"), "from 0 to 100"),
    ],
    ids=["cut", "joined", "kind", "twice", "unknown", "headless", "rain"],
)
def test_a_damaged_file_is_refused_as_a_board_and_never_read_as_points(text, reason):
    with pytest.raises(BadFileError, match=reason):
        read(text)
    with pytest.raises(BadFileError, match="a board from GP Online"):
        import_outline(text.encode(), "Ring")


def test_a_table_of_points_is_not_taken_for_one():
    assert not is_gp_online(
        ("id x y width\n" + "".join(f"{n} {n * 9} {n * n} 5\n" for n in range(40))).encode()
    )
