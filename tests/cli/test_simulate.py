import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formulade import FormuladeError, load_record
from formulade.cli import app
from formulade.study.files import RecordFolder
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT

BOARD = str(Path(__file__).parents[1] / "cases" / "proving-ground.json")


def simulate(*arguments, board=BOARD):
    return CliRunner().invoke(
        app, ["simulate", str(board), "--laps", "1", "--races", "2", "--jobs", "1", *map(str, arguments)]
    )


@pytest.fixture
def short(tmp_path_factory):
    """For a race that needs solutions of its own."""
    (file := tmp_path_factory.mktemp("board") / "short.json").write_text(json.dumps(SHORT_CIRCUIT.document))
    return file


def records(folder):
    return [file.read_bytes() for file in sorted(folder.iterdir())]


def test_each_car_has_its_own_points_and_is_built_for_the_weather(tmp_path, short):
    rules = '{"build_after_weather": true, "weather_at_round_end": true}'
    options = ("--points", "18, 22", "--rules", rules, "--races", 1, "--save", tmp_path)
    simulate("--bots", "club,club", *options, board=short)
    race = load_record(next(tmp_path.rglob("*.json")))
    assert [sum(car.build.values()) for car in race.cars] == [18, 22]
    assert (race.rules.build_after_weather, race.rules.weather_at_round_end) == (True, True)
    for points, message in (("18", "needs 2 numbers"), ("18,5", "at least 6"), ("18,x", "--points")):
        refused = simulate("--bots", "club,club", "--points", points)
        assert message in refused.output + str(refused.exception)


def test_the_figures_are_those_of_the_saved_records(tmp_path):
    result = simulate("--bots", "club,club,club", "--races", 4, "--json", "--save", tmp_path / "new")
    races = [load_record(file) for file in sorted((tmp_path / "new").iterdir())]
    printed = json.loads(result.output)
    assert printed["races"] == len(races) == 4
    assert all(race.question is None for race in races)
    assert len({race.start.cars[0].cell for race in races}) > 1
    assert len(printed["seats"]) == 3
    for seat, figures in enumerate(printed["seats"]):
        assert figures["bot"] == "club"
        assert figures["wins"] == sum(race.cars[seat].place == 1 for race in races) / 4
        assert figures["out"] == sum(race.cars[seat].status == "out" for race in races) / 4


def test_one_bot_alone_counts_the_round_in_which_it_finishes(tmp_path):
    [seat] = json.loads(simulate("--races", 1, "--json", "--save", tmp_path).stdout)["seats"]
    rounds = load_record(tmp_path / "race-0001.json").round
    assert seat == {
        "bot": "club",
        "wins": 1,
        "out": 0,
        "rounds": rounds,
        "wins_interval": [pytest.approx(0.2065, abs=1e-4), 1],
        "out_interval": [0, pytest.approx(0.7935, abs=1e-4)],
        "rounds_interval": None,
    }


def test_the_table_has_a_row_for_each_seat():
    output = simulate("--bots", "club, club").stdout
    assert "Wins" in output
    assert output.count("club") == 2


def test_saved_races_are_never_overwritten(tmp_path):
    assert simulate("--save", tmp_path, "--csv", tmp_path / "rows.csv").exit_code == 0
    (tmp_path / "race-0001.json").unlink()
    before = records(tmp_path)
    error = simulate("--seed", 9, "--save", tmp_path, "--csv", tmp_path / "rows.csv").exception
    assert isinstance(error, FormuladeError)
    assert "already holds saved races" in str(error)
    assert records(tmp_path) == before


def test_ctrl_c_while_a_race_is_being_saved_still_counts_it(tmp_path, monkeypatch):
    def add_and_press(*arguments, add=RecordFolder.add):
        add(*arguments)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(RecordFolder, "add", add_and_press)
    # A shell has its background jobs ignore Ctrl+C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    result = simulate("--save", tmp_path / "races", "--csv", tmp_path / "rows.csv", "--json")
    signal.signal(signal.SIGINT, before)
    assert (result.exit_code, json.loads(result.stdout)["races"]) == (130, 1)
    assert len(records(tmp_path / "races")) == 1
    assert (tmp_path / "rows.csv").read_text().count("\n") == 2


def test_the_options_reach_the_race(tmp_path, short):
    simulate("--weather", "rain", "--compounds", "--slipstream", "--save", tmp_path, board=short)
    race = load_record(tmp_path / "race-0001.json")
    assert (race.raining, race.rules.slipstream, race.start.cars[0].compound) == (True, True, "wet")


def test_rolled_weather_differs_from_race_to_race(tmp_path, short):
    simulate("--weather", "roll", "--races", 8, "--save", tmp_path, board=short)
    assert len({json.loads(record)["weather"] for record in records(tmp_path)}) > 1


def test_a_race_depends_only_on_the_seed_and_its_number(tmp_path):
    for folder, seed, races in (("two", 1, 2), ("three", 1, 3), ("other", 2, 2)):
        simulate("--seed", seed, "--races", races, "--save", tmp_path / folder)
    assert records(tmp_path / "two") == records(tmp_path / "three")[:2]
    assert len({*records(tmp_path / "two"), *records(tmp_path / "other")}) == 4


@pytest.mark.slow
def test_one_seed_gives_the_same_records_in_any_process(tmp_path, short):
    command = [sys.executable, "-c", "from formulade.cli import main; main()", "simulate", short]
    options = [
        "--bots",
        "club,club,club,club",
        "--races",
        "1",
        "--laps",
        "1",
        "--compounds",
        "--slipstream",
        "--save",
    ]
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        run = subprocess.run([*command, *options, tmp_path / hash_seed], env=environment, capture_output=True)
        assert (run.returncode, run.stderr) == (0, b"")
    assert records(tmp_path / "1") == records(tmp_path / "2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "club,senna"], "“senna” is not a computer driver ("),
        (["--bots", "club,"], "1 to 10 names"),
        (["--bots", ",".join(["club"] * 11)], "1 to 10 names"),
        (["--weather", "snow"], "--weather must be one of"),
        (["--save", BOARD], "Can't write"),
    ],
)
def test_a_bad_argument_gets_a_sentence(arguments, message):
    error = simulate(*arguments).exception
    assert isinstance(error, FormuladeError)
    assert message in str(error)


@pytest.mark.parametrize("option", ["--laps", "--races"])
def test_a_count_below_one_is_a_usage_error(option):
    assert simulate(option, 0).exit_code == 2


@pytest.mark.parametrize("in_a_file", [False, True])
def test_a_rulebook_and_house_rules(tmp_path, short, in_a_file):
    rules = '{"book": "formula-d", "points": 12, "redline": true}'
    (tmp_path / "rules.json").write_text(rules)
    source = tmp_path / "rules.json" if in_a_file else rules
    result = simulate("--book", "formula-d-basic", "--rules", source, "--save", tmp_path, board=short)
    assert result.exit_code == 0
    race = load_record(tmp_path / "race-0001.json")
    assert (race.cars[0].build, race.rules.redline) == ({"pool": 12}, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--book", "chess"], "must be one of"), (["--rules", '{"redlin": true}'], "no rule called “redlin”")],
)
def test_unknown_rules_are_refused(arguments, message):
    assert message in str(simulate(*arguments).exception)
