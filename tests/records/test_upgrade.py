import copy

import pytest

from formulade import IllegalAnswerError, read_record, record_of, state_of
from formulade.records.upgrade import upgraded
from tests.engine.positions import CASES, car, record, turn

ADVANCED = {"book": "formula-d"}
AS_IT_WAS = {**ADVANCED, "emergency_braking": False, "wreck_debris": False}
OVER_A_WRECK = record(
    car("L75", 6), car("L73", 2), rules=ADVANCED, log=[*turn(6, 28), *turn(2, 3, "L76"), {"gear": 3}]
)


@pytest.mark.parametrize("named", [{"format": 1}, {"format": None}, {}], ids=str)
def test_an_old_record_replays_as_it_was_played_and_is_saved_so(named):
    old = {key: value for key, value in OVER_A_WRECK.items() if key != "format"} | named
    race = read_record(old, CASES)
    assert (race.debris, race.question.purpose) == ([], "gear")
    saved = record_of(race)
    assert saved["format"] == 2
    assert state_of(read_record(saved)) == state_of(race)


def test_the_same_log_is_not_a_race_of_today():
    with pytest.raises(IllegalAnswerError, match="Log entry 6"):
        read_record({**OVER_A_WRECK, "format": 2}, CASES)


def test_old_braking_keeps_its_price():
    braker = car("L1", 4, build={"brakes": 5, "fuel": 1})
    for number, left in ((1, (0, 6)), (2, (2, 4))):
        race = read_record(record(braker, format=number, rules=ADVANCED, log=turn(4, 12, "L8")), CASES)
        assert (race.cars[0].wear["brakes"], race.cars[0].wear["tyres"]) == left


def test_the_weekend_is_upgraded_too_and_the_original_is_left_alone():
    old = {"format": 1, "rules": ADVANCED, "weekend": {"setup": {"laps": 1, "rules": ADVANCED}, "steps": []}}
    before = copy.deepcopy(old)
    assert upgraded(old) == {
        "format": 2,
        "rules": AS_IT_WAS,
        "weekend": {"setup": {"laps": 1, "rules": AS_IT_WAS}, "steps": []},
    }
    assert old == before


@pytest.mark.parametrize(
    "fields", [{"rules": {"book": "formula-de"}}, {"rules": 3}, {"weekend": []}, {"weekend": {"setup": 1}}]
)
def test_other_books_and_malformed_parts_are_passed_on(fields):
    assert upgraded({"format": 1, **fields}) == {"format": 2, **fields}
