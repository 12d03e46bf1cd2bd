"""The braking and the debris of `formula-d`, which any rulebook can switch on or off."""

import pytest

from formulade import new_race
from tests.bots.solver.tiny_boards import loop
from tests.engine.positions import PROVING_GROUND, car, offered, position, told, turn

ADVANCED = {"book": "formula-d"}
WALL = [car(cell, 1, lap=0) for cell in ("L11", "M11", "R10")]
BRAKES_ONLY = {"L12": {"brakes": 1}, "L11": {"brakes": 2}, "L10": {"brakes": 3}}
WITH_TYRES = {**BRAKES_ONLY, **{f"L{10 - n}": {"brakes": 3, "tyres": n} for n in (1, 2, 3)}}


def braking(rules, roll=12, gear=4, **fields):
    race = position(car("L1", gear, **fields), rules=rules, log=turn(gear, roll))
    return {cell: cost for cell, cost in offered(race).items() if cell[0] == "L" and cost}


@pytest.mark.parametrize(
    ("rules", "prices"),
    [
        ({}, BRAKES_ONLY),
        ({"emergency_braking": True}, WITH_TYRES),
        (ADVANCED, WITH_TYRES),
        ({**ADVANCED, "emergency_braking": False}, BRAKES_ONLY),
    ],
)
def test_tyres_pay_for_braking_beyond_three_cells(rules, prices):
    assert braking(rules) == prices


def test_more_brakes_buy_no_more_than_an_emergency_stop():
    assert braking(ADVANCED, build={"brakes": 7, "fuel": 1, "tyres": 4}) == WITH_TYRES


def test_tyres_pay_for_the_brakes_that_are_lacking_and_the_last_one_spins():
    wear = {"brakes": 1, "tyres": 2}
    assert braking(ADVANCED, wear=wear) == {
        "L12": {"brakes": 1},
        "L11": {"brakes": 1, "tyres": 1},
        "L10": {"brakes": 1, "tyres": 2},
    }
    race = position(car("L1", 4, wear=wear), rules=ADVANCED, log=turn(4, 12, "L10"))
    assert told(race, "spin")
    assert not told(race, "move")[0]["blocked"]


def test_a_car_that_is_not_blocked_drives_one_cell_at_least():
    assert braking(ADVANCED, roll=2, gear=1) == {"L2": {"brakes": 1}}


def test_a_pool_has_no_use_for_either_option():
    rules = {"book": "formula-d-basic", "emergency_braking": True, "wreck_debris": True}
    assert braking(rules)["L2"] == {"pool": 11}
    assert not position(car("L80", 5), rules=rules, log=turn(5, 20)).debris


def test_a_new_race_has_todays_book():
    edition = new_race(PROVING_GROUND, ["A"], rules=ADVANCED).rules.edition
    assert (edition.emergency_braking, edition.wreck_debris) == (True, True)


@pytest.mark.parametrize(
    ("cars", "log", "wreck"),
    [
        ([car("L80", 6)], turn(6, 28), "L80"),
        ([car("L10", 4), *WALL], turn(4, 12), "L10"),
        ([car("L69", 1, wear={"suspension": 1})], [*turn(1, 2, "L71"), {"die": 4}], "L71"),
    ],
    ids=["a missed corner", "a rear-end", "the suspension"],
)
def test_a_car_that_goes_out_leaves_debris(cars, log, wreck):
    for rules, leaves in [
        ({}, False),
        ({"wreck_debris": True}, True),
        (ADVANCED, True),
        ({**ADVANCED, "wreck_debris": False}, False),
    ]:
        race = position(*cars, log=log, rules=rules, debris=["L70"])
        assert (race.cars[0].status, wreck in [cell.id for cell in race.debris]) == ("out", leaves)


@pytest.mark.parametrize(
    ("alone", "log", "house", "event"),
    [
        (car("L1", 1), [{"retire": True}], {}, "out"),
        (car("L80", 6), turn(6, 28), {"forgiving": True}, "forgiven"),
    ],
    ids=["retired", "forgiven"],
)
def test_these_leave_no_debris(alone, log, house, event):
    race = position(alone, log=log, rules={**ADVANCED, **house})
    assert told(race, event)
    assert not race.debris


def test_a_car_that_goes_out_in_the_pit_lane_leaves_no_debris():
    board = loop(30, 1, [(8, 10, 2)], pit_entry=26)
    alone = {"name": "A", **car(board.boxes[0].id, 6)}
    race = new_race(board, [alone], rules=ADVANCED).after(turn(6, 28))
    assert (race.cars[0].status, race.debris) == ("out", [])
