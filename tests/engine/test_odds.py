import pytest

from formulade.engine import odds
from tests.engine.positions import car, position, proving_ground


def outcomes(race, gear):
    me = race.question.car
    found = odds.prospects(race, me, race.question.options)[gear]
    return {each.roll: odds.outcome(me, each.moves) for each in found}


def test_prospects_count_the_real_faces():
    race = position(car("L10", 2))
    found = odds.prospects(race, race.question.car, race.question.options)
    assert {gear: {each.roll: each.faces for each in rolls} for gear, rolls in found.items()} == {
        1: {1: 2, 2: 2},
        2: {2: 1, 3: 2, 4: 3},
        3: {4: 1, 5: 1, 6: 2, 7: 2, 8: 2},
    }


@pytest.mark.parametrize("fields", [{}, {"weather": "rain"}, {"rules": {"compounds": True}}])
def test_prospects_are_what_the_race_then_offers(fields):
    race = position(car("L34", 5, compound="soft"), car("M38", 1, lap=0), car("A-L2", 1, lap=0), **fields)
    for gear, rolls in odds.prospects(race, race.question.car, race.question.options).items():
        for roll, _, moves in rolls:
            after = race.after([{"gear": gear}, {"die": roll}])
            offered = after.question.options if after.cars[0].racing else ()
            assert [(m.cell, m.cost) for m in moves] == [(m.cell, m.cost) for m in offered]


def test_outcomes_before_a_corner():
    # Four cells of straight, then six of corner in this lane.
    race = position(car("L36", 3))
    assert outcomes(race, 2) == dict.fromkeys([2, 3, 4], "short")
    assert outcomes(race, 3) == {4: "short", 5: "corner", 6: "corner", 7: "corner", 8: "corner"}
    assert outcomes(race, 4)[10] == "corner"
    assert outcomes(race, 4)[12] == "pay"


def test_outcome_is_out_with_nothing_to_pay_with():
    assert outcomes(position(car("L36", 3, wear={"tyres": 0, "brakes": 0})), 4)[12] == "out"


def test_outcome_at_the_flag():
    assert outcomes(position(car("L158", 2, lap=2)), 2) == {2: "short", 3: "finish", 4: "finish"}


@pytest.mark.parametrize(
    ("entry", "fields", "longest"),
    [
        (car("A-L4", 3), {}, 2),
        (car("A-L6", 3), {}, 0),
        (car("A-L1", 3), {"weather": "rain"}, 3),  # Weaving makes six cells, and the slide takes three.
        (car("L1", 3), {}, 30),
    ],
)
def test_longest_safe_roll(entry, fields, longest):
    race = position(entry, **fields)
    assert odds.longest_safe_roll(race, race.cars[0]) == longest


@pytest.mark.parametrize(
    ("cell", "stops", "owed", "corner"), [("L10", 0, 0, "A"), ("C-L1", 1, 1, "C"), ("C-L1", 3, 0, "D")]
)
def test_the_corner_ahead(cell, stops, owed, corner):
    (me,) = position(car(cell, 2, stops=stops)).cars
    assert (odds.stops_owed(me), odds.corner_ahead(me).name) == (owed, corner)


def board_with(*corners):
    board = proving_ground()
    board["corners"] = [corner for corner in board["corners"] if corner["name"] in corners]
    for cell in board["cells"]:
        if cell.get("corner") not in corners:
            cell.pop("corner", None)
    return board


@pytest.mark.parametrize(
    ("corners", "entry", "expected"),
    [
        ("ABCDE", car("L140", 4, lap=2), True),
        ("ABCDE", car("L140", 4, lap=1), False),
        ("ABCDE", car("L110", 4, lap=2), False),
        ("ABCDE", car("E-L9", 2, lap=2, stops=2), False),
        ("ABCDE", car("E-L9", 2, lap=2, stops=3), True),
        ("A", car("L10", 4, lap=2), False),
        ("A", car("A-L2", 4, lap=2, stops=1), True),
        ("", car("L10", 4, lap=2), True),
    ],
)
def test_flag_is_next(corners, entry, expected):
    race = position(entry, board=board_with(*corners))
    assert odds.flag_is_next(race, race.cars[0]) is expected


def test_staying_in_the_only_corner_is_not_reaching_it():
    assert outcomes(position(car("A-L1", 1, stops=1), board=board_with("A")), 1) == {1: "short", 2: "short"}
