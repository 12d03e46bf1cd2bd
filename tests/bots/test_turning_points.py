import pytest

from formulade.bots.coaching.turning_points import swing_of, whole_turns
from formulade.records.reader import read_record
from tests.bots.studies import BOARD

LOSES, GAINS = [0.2, 0.8], [0.8, 0.2]
"""Ada's chance and Bruno's, which were even."""


def race_with(ada, bruno="L2", **fields):
    cars = [{"name": "Ada", "lap": 1, **ada}, {"name": "Bruno", "cell": bruno, "lap": 1, "gear": 3}]
    return read_record({"board": BOARD.document, "laps": 1, "round": 2, "cars": cars, **fields})


def swing(race, log, after):
    *_, turn = whole_turns(race, log)
    return swing_of(turn, [0.5, 0.5], after)


def drive(gear, roll, cell):
    return [{"gear": gear}, {"die": roll}, {"move": cell}]


@pytest.mark.parametrize(
    ("ada", "log", "after", "named"),
    [
        ({"cell": "R38", "gear": 3}, drive(3, 7, "R48"), LOSES, {"cause": "overshoot", "corner": "A"}),
        (
            {"cell": "R38", "gear": 3, "wear": {"tyres": 2}},
            drive(3, 7, "R48"),
            LOSES,
            {"cause": "spin", "corner": "A"},
        ),
        ({"cell": "R40", "gear": 3}, drive(3, 4, "A-R1"), LOSES, {"cause": "brakes"}),
        ({"cell": "R34", "gear": 3}, drive(3, 4, "R38"), LOSES, {"cause": "short_of_corner", "corner": "A"}),
        ({"cell": "R34", "gear": 3}, drive(3, 7, "A-R1"), GAINS, {"cause": "makes_corner", "corner": "A"}),
        ({"cell": "L154", "gear": 3}, drive(3, 4, "L158"), LOSES, {"cause": "short_of_flag"}),
        ({"cell": "R10", "gear": 3}, drive(4, 7, "R17"), LOSES, {"cause": "low_roll", "gear": 4, "roll": 7}),
        (
            {"cell": "R10", "gear": 3},
            drive(4, 12, "R22"),
            GAINS,
            {"cause": "high_roll", "gear": 4, "roll": 12},
        ),
        (
            {"cell": "R10", "gear": 3},
            drive(2, 4, "R14"),
            LOSES,
            {"cause": "loses_ground", "gear": 2, "roll": 4},
        ),
        ({"cell": "R10", "gear": 4}, drive(2, 4, "R14"), LOSES, {"cause": "skips_gears", "gear": 2}),
    ],
)
def test_a_swing_is_named_for_what_befell_the_driver(ada, log, after, named):
    assert swing(race_with(ada), log, after) == {"seat": 0, **named}


def test_taking_the_lead_names_who_had_it():
    log = drive(3, 4, "R14") + drive(4, 12, "L20")
    named = swing(race_with({"cell": "R10", "gear": 3}, bruno="L8"), log, LOSES)
    assert named == {"seat": 1, "cause": "leads", "other": 0}


def test_going_out_comes_with_the_accident():
    named = swing(race_with({"cell": "R38", "gear": 5}), [{"gear": 6}, {"die": 29}], [0, 1])
    assert (named["seat"], named["cause"], named["accident"]["corner"]) == (0, "out", "A")


def test_a_change_of_weather_is_told_of_the_car_that_it_matters_to_most():
    race = race_with({"cell": "R10", "gear": 5}, weather="changeable")
    log = [*drive(5, 20, "R30"), {"die": 20}, {"die": 1}]
    assert swing(race, log, [0.45, 0.3]) == {"seat": 1, "cause": "rain"}


def test_a_car_that_did_not_move_is_named_only_if_the_mover_could_be_in_its_way():
    near, far = (race_with({"cell": cell, "gear": 3}) for cell in ("R10", "R60"))
    assert swing(near, drive(3, 4, "R14"), [0.52, 0.3]) == {"seat": 1, "cause": "obstructed", "other": 0}
    assert swing(near, drive(3, 4, "R14"), [0.5, 0.6]) == {"seat": 1, "cause": "clear_road", "other": 0}
    assert swing(far, drive(3, 4, "R64"), [0.52, 0.3]) is None


def test_a_small_change_has_no_name():
    assert swing(race_with({"cell": "R38", "gear": 3}), drive(3, 7, "R48"), [0.47, 0.53]) is None


def test_a_turn_that_is_under_way_is_left_out():
    log = [*drive(3, 4, "R14"), {"gear": 3}, {"die": 4}]
    turns = whole_turns(race_with({"cell": "R10", "gear": 3}), log)
    assert [(turn.seat, turn.entries) for turn in turns] == [(0, 3)]
