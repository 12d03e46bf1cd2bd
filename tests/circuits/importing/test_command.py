import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formulade.circuits.importing import import_outline
from formulade.circuits.layout import read_layout
from formulade.circuits.lookup import load_board
from formulade.cli import app
from formulade.errors import BadFileError
from formulade.reading import parse_json
from tests.circuits.importing.outlines import BARE_DEGREES, FILES, layout_in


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
    expected = layout_in(FILES["track"], "Lake Side", lap=160, direction="anticlockwise")
    assert read_layout(parse_json(file.read_bytes())) == expected
    assert len(file.read_text().splitlines()) < 40
    run(outline, "-o", file, "--name", "Città")
    assert load_board(file).name == "Città"


def test_it_counts_the_laps_and_takes_another_on_request(tmp_path):
    venue, file = Path(__file__).with_name("files") / "ways-kart-track.geojson", tmp_path / "a.json"
    told = run(venue, "-o", file).output
    assert "Found 2 laps, and took number 1. --loop N" in told
    assert "2  1.10 km, anticlockwise  Kart track" in told
    facts = json.loads(run(venue, "-o", file, "--loop", 2, "--json").stdout)
    assert (facts["title"], facts["loop"], facts["loops"]) == ("Kart track", 2, 2)
    assert "kart track" in facts["doubts"][0]
    with pytest.raises(BadFileError, match="no lap 3: the file holds 2"):
        run(venue, "-o", file, "--loop", 3)


def test_a_program_is_told_when_the_order_of_columns_was_a_guess():
    layout, order_guessed = import_outline(BARE_DEGREES.encode(), "Lake Side", lap=160)
    assert (layout.name, layout.lap, order_guessed) == ("Lake Side", 160, True)


def test_it_never_replaces_the_outline(outline):
    with pytest.raises(BadFileError, match="its own outline"):
        run(outline, "-o", outline)
    assert outline.read_text() == FILES["track"]


def test_it_asks_for_the_order_of_columns_that_could_be_either_way_round(outline, tmp_path):
    file = tmp_path / "a.json"
    outline.write_text(BARE_DEGREES)
    with pytest.raises(BadFileError, match="--order lat,lon or --order lon,lat"):
        run(outline, "-o", file)
    assert not file.exists()
    assert "3.60 km, clockwise" in run(outline, "-o", file, "--order", "lat,lon").output
    assert "anticlockwise" in run(outline, "-o", file, "--order", "lon,lat").output
