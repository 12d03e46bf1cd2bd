import json
import struct
from functools import partial

import pytest
import resvg_py
from typer.testing import CliRunner

from formulade import BadFileError, load_board
from formulade.circuits import builtin
from formulade.circuits.drawing import draw_board
from formulade.circuits.drawing.raster import as_png
from formulade.cli import app
from tests.circuits.soundness import EIGHT


def circuit(*arguments):
    return CliRunner().invoke(app, ["circuit", *arguments])


def test_list_names_the_built_in_circuits():
    listed = json.loads(circuit("list", "--json").stdout)
    assert [entry["name"] for entry in listed] == list(builtin.names())
    assert all(entry["stops"] >= entry["corners"] > 0 for entry in listed)
    assert all(entry["title"] in circuit("list").stdout for entry in listed)


def test_an_exported_board_loads_as_the_same_board(tmp_path):
    file = tmp_path / "board.json"
    file.write_text(circuit("export", "monza").stdout, encoding="utf-8")
    assert load_board(file).document == load_board("monza").document
    assert json.loads(circuit("export", str(file), "--json").stdout) == load_board("monza").document


def test_exporting_an_unknown_circuit_names_the_known_ones():
    error = circuit("export", "atlantis").exception
    assert isinstance(error, BadFileError)
    assert "monza" in str(error)


def test_list_gives_length_and_weather():
    monza = json.loads(circuit("list", "--json").stdout)[0]
    assert (monza["cells"], monza["weather"]) == (150, {"rain": 0.1, "changeable": 0.2, "sun": 0.7})


def test_a_layout_file_is_a_board(tmp_path):
    file = tmp_path / "eight.json"
    file.write_text(json.dumps(EIGHT), encoding="utf-8")
    assert load_board(file).name == "Eight"
    result = circuit("check", str(file), "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, {"sound": True, "problems": []})


@pytest.mark.parametrize(
    ("change", "reasons"),
    [
        (
            lambda: EIGHT | {"line": 1.55, "points": [[0, 0, 5], *EIGHT["points"][1:]]},
            ["too tight", "the grid"],
        ),
        (lambda: load_board("monza").document | {"grid": ["L2", "P2"]}, ["“L2”", "“P2”"]),
        (lambda: {"grid": ["a"]}, ["cells"]),
    ],
)
def test_check_names_each_problem_and_fails(tmp_path, change, reasons):
    file = tmp_path / "circuit.json"
    file.write_text(json.dumps(change()), encoding="utf-8")
    result = circuit("check", str(file))
    assert result.exit_code == 1
    assert all(reason in result.stdout for reason in reasons)


def test_draw_writes_the_kind_of_picture_named(tmp_path):
    assert circuit("draw", "monza", "-o", str(tmp_path / "a.svg")).exit_code == 0
    assert "MONZA" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert circuit("draw", "monza", "-o", str(tmp_path / "a.PNG"), "--size", "300").exit_code == 0
    assert max(struct.unpack(">II", (tmp_path / "a.PNG").read_bytes()[16:24])) == 300
    assert circuit("draw", "monza", "-o", str(tmp_path / "a.gif")).exit_code == 2
    assert "Can't write" in str(circuit("draw", "monza", "-o", str(tmp_path / "no" / "a.svg")).exception)


def test_a_png_has_its_words_with_no_fonts_installed(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    picture = draw_board(load_board("monza").document)
    assert as_png(picture, 300) != as_png(picture.replace("MONZA", "SPA"), 300)
