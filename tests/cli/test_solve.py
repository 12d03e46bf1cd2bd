import json
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from formulade import FormuladeError
from formulade.bots.solver.cache import expected
from formulade.bots.solver.problem import Problem
from formulade.cli import app
from formulade.engine.rulebook import Rules
from tests.bots.solver.tiny_boards import PROVING_GROUND, loop

LOOP = loop(30, 1, [(8, 11, 1), (18, 22, 2)], pit_entry=26)


@pytest.fixture
def board(tmp_path):
    (tmp_path / "loop.json").write_text(json.dumps(LOOP.document))
    return tmp_path / "loop.json"


def solve(*arguments):
    return CliRunner().invoke(app, ["solve", *map(str, arguments)])


def answer(*arguments):
    return json.loads(solve(*arguments, "--json").stdout)


def test_the_proving_ground():
    found = answer(PROVING_GROUND, "--laps", 1, "--out-cost", 30)
    assert (found["expected"], found["approximations"], found["crashes_on_purpose"]) == (16.7119, [], False)


@pytest.mark.parametrize("build", ["8,3,1,3,3,2", "tyres=8, fuel=1"])
def test_the_options_reach_the_solver(board, build):
    found = answer(board, "--build", build, "--weather", "rain", "--compound", "wet", "--book", "formula-d")
    problem = Problem(
        LOOP,
        2,
        found["out_cost"],
        Rules("formula-d", compounds=True),
        (("tyres", 8), ("fuel", 1)),
        "rain",
        "wet",
    )
    assert found["expected"] == round(expected(problem), 4)


def test_it_says_what_is_approximated(board):
    assert "never to settle" in solve(board, "--book", "formula-d", "--weather", "changeable").stdout


def test_it_says_when_crashing_is_best(board):
    assert "on purpose" in solve(board, "--out-cost", 2).stdout
    assert "on purpose" not in solve(board, "--out-cost", 30).stdout


@pytest.mark.slow
def test_by_default_going_out_costs_what_it_costs_the_bots():
    assert "Expected: 39.13" in (printed := solve("monaco").stdout)
    assert "plus 62 if the car goes out" in printed
    assert "on purpose" not in printed


@pytest.mark.parametrize("weather", ["sun", "rain"])
def test_a_long_or_slow_race_is_not_valued_as_a_crash(board, weather):
    race = (board, "--laps", 20, "--simple-stops", "--weather", weather)
    assert answer(*race, "--out-cost", 50)["crashes_on_purpose"]
    found = answer(*race)
    assert 90 < found["expected"] < found["out_cost"]
    assert not found["crashes_on_purpose"]


def test_the_best_build_beats_the_stock_one(board):
    best = answer(board, "--laps", 1, "--best-build")
    assert best["expected"] < answer(board, "--laps", 1)["expected"]
    assert (best["build"]["chassis"], best["build_for_traffic"]["chassis"]) == (1, 3)


@pytest.mark.slow
def test_drawing(board, tmp_path):
    for name in ("line.svg", "line.png"):
        assert solve(board, "--laps", 1, "--draw", tmp_path / name).exit_code == 0
    words = [text.text for text in ElementTree.parse(tmp_path / "line.svg").findall(".//{*}text")]
    assert words.count("3") > 1  # On the line, as well as in the key.
    assert any(word.startswith("Perfect driving: laps 1") for word in words)
    assert (tmp_path / "line.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        *((f"--out-cost {cost}", "from 0 to 10000") for cost in ("nan", "inf", "-1", "1e9")),
        *((f"--build {text}", "--build takes") for text in ("6,3", "tyres=-1", "fuel=1,fuel=1", "9" * 5000)),
        ("--build tyres=900", "must have 20"),
        ("--build wings=2", "no “wings”"),
        ("--build tyres=7,fuel=2 --stock", "stock"),
        ("--build tyres=6 --best-build", "not both"),
        ('--rules {"points":99}', "too large"),
        ("--laps 99 --compounds --weather changeable", "too large"),
        ("--book formula-d-basic --weather rain", "only sun"),
        ("--draw line.gif", ".svg or .png"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(arguments, reason):
    error = solve("monaco", *arguments.split()).exception
    assert isinstance(error, FormuladeError)
    assert reason in str(error)


@pytest.mark.parametrize("laps", [0, 100])
def test_laps_out_of_range(laps):
    assert solve("monaco", "--laps", laps).exit_code == 2
