import json

import pytest

from formulade import BadFileError, load_record, new_race, read_record, save_record, state_of
from tests.engine.positions import CASES, PROVING_GROUND, car, position, record, turn

ALONE = car("L1", 1)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([], "The file must hold one JSON object."),
        (record(ALONE, format=3), "“format” must be one of 1, 2."),
        (record(ALONE, laps=None), "“laps” must be a whole number."),
        (record(ALONE, laps=100), "“laps” must be at most 99."),
        (record(ALONE, weather="fog"), "“weather” must be one of 'sun', 'changeable', 'rain'."),
        (record(ALONE, rules={"book": "chess"}), "“rules.book” must be one of 'formula-de'"),
        (record(ALONE, log=[3]), "“log[0]” must be a JSON object."),
        (record(ALONE, debris=["X"]), "The board has no cell “X”."),
        (record(ALONE, board=3), "“board” must be a circuit’s name, a file’s name or the board itself."),
        (record(ALONE, board="gone.json"), "“gone.json” is neither a file nor a built-in circuit"),
        (record(ALONE, board="rules.jsonl"), "In the board rules.jsonl: This is not valid JSON"),
        (record(ALONE, board={}), "In the record’s board: “grid” is missing."),
        (record(), "“cars” is too short (at least 1)."),
        (record(*[{}] * 11), "“cars” is too long (at most 10)."),
        (record(ALONE, ALONE), "Two cars stand on L1."),
        (record({}, {"name": "A"}), "Two drivers are called A."),
        (record(car("X", 1)), "The board has no cell “X”."),
        (record({"gear": 7}), "“cars[0].gear” must be at most 6."),
        (record({"wear": {"wings": 1}}), "“cars[0].wear.wings” must be one of"),
        (record({"wear": {"tyres": 7}}), "A’s “tyres” must be from 0 to 6."),
        (record({"wear": {"engine": 0}}), "A’s “engine” must be from 1 to 3."),
        (record({"build": {"tyres": 7}}), "A’s build has 21 points; it must have 20."),
        (record({"build": {"tyres": 9, "fuel": 0}}), "at least 1 point in each"),
    ],
)
def test_each_error(document, message):
    with pytest.raises(BadFileError) as error:
        read_record(document, CASES)
    assert message in str(error.value)


def test_a_record_from_nowhere_never_follows_a_path():
    with pytest.raises(BadFileError, match="not a built-in circuit"):
        read_record(record(ALONE, board=str(PROVING_GROUND)))


@pytest.mark.parametrize(("laps", "mechanics"), [(2, 0), (3, 2)])
def test_a_car_needs_only_a_name(laps, mechanics):
    second = position({}, {}, laps=laps).cars[1]
    assert (second.cell.id, second.lap, second.gear, second.mechanics) == ("R159", 0, 0, mechanics)


def test_null_is_as_good_as_left_out():
    nulls = position({"gear": None, "wear": None}, rules=None, log=None, debris=None, weather=None)
    assert state_of(nulls) == state_of(position({}))


def test_odd_positions_are_allowed():
    race = position(car("L160", 1, lap=9, stops=2, compound="soft"), car("P3", 6), car("P3", 0))
    assert (race.cars[0].stops, race.cars[0].compound) == (0, "hard")
    assert race.after(turn(1, 1, "L1")).cars[0].place == 1


def test_a_saved_race_outlives_its_board_file(tmp_path):
    board = tmp_path / "board.json"
    board.write_bytes(PROVING_GROUND.read_bytes())
    race = new_race(board, ["Åsa", "Bo"]).answer({"die": 20})
    save_record(race, tmp_path / "race.json")
    board.unlink()
    assert state_of(load_record(tmp_path / "race.json")) == state_of(race)
    assert json.loads((tmp_path / "race.json").read_bytes())["log"] == [{"die": 20}]
