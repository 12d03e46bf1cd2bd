import json

from typer.testing import CliRunner

from formulade import BadFileError, load_board
from formulade.circuits import builtin
from formulade.cli import app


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
