import pytest
from typer.testing import CliRunner

from formulade.circuits.importing import import_outline
from formulade.circuits.layout import read_layout
from formulade.circuits.lookup import load_board
from formulade.cli import app
from formulade.errors import BadFileError
from formulade.reading import parse_json
from tests.circuits.importing.outlines import FILES


@pytest.fixture
def outline(tmp_path):
    path = tmp_path / "lake_side.txt"
    path.write_text(FILES["track"])
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["circuit", "import", *map(str, arguments)], catch_exceptions=False)


def test_it_writes_a_short_layout_that_serves_as_a_board(outline, tmp_path):
    file = tmp_path / "new" / "circuit.json"
    assert (
        "Lake Side, 160 cells"
        in run(outline, "-o", file, "--lap", 160, "--direction", "anticlockwise").output
    )
    expected = import_outline(outline.read_bytes(), "Lake Side", lap=160, direction="anticlockwise").layout
    assert read_layout(parse_json(file.read_bytes())) == expected
    assert len(file.read_text().splitlines()) < 40
    run(outline, "-o", file, "--name", "Città")
    assert load_board(file).name == "Città"


def test_it_never_replaces_the_outline(outline):
    with pytest.raises(BadFileError, match="its own outline"):
        run(outline, "-o", outline)
    assert outline.read_text() == FILES["track"]


def test_it_says_when_it_guessed_the_order_of_the_columns(outline, tmp_path):
    assert "latitude, then longitude" not in run(outline, "-o", tmp_path / "a.json").output
    outline.write_text(FILES["bare degrees"])
    assert "latitude, then longitude" in run(outline, "-o", tmp_path / "a.json").stderr
