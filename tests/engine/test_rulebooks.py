"""Where `formula-d` and `formula-d-basic` differ from the default."""

import pytest

from formulade import BadFileError, IllegalAnswerError, new_race
from formulade.engine.car import build_limits
from formulade.engine.dice import grid_order
from formulade.engine.odds import outcome
from formulade.engine.rulebook import Rules
from tests.engine.positions import PROVING_GROUND, car, offered, position, told, turn

DE, D, BASIC = "formula-de", "formula-d", "formula-d-basic"
WALL = [car(cell, 1, lap=0) for cell in ("L11", "M11", "R10")]
BALD = {"tyres": 0, "brakes": 0}


def under(book, *cars, rules=(), **fields):
    return position(*cars, rules={"book": book, **dict(rules)}, **fields)


def lost(race, seat=0):
    entry = race.cars[seat]
    return sum(entry.build.values()) - sum(entry.wear.values())


def test_formula_d_limits_each_part():
    limits = build_limits(Rules(D))
    assert (limits["tyres"], limits["brakes"], build_limits(Rules())["brakes"]) == ((1, 14), (1, 7), (1, 15))
    spare = {"brakes": 1, "fuel": 1, "chassis": 1, "engine": 1, "suspension": 1}
    with pytest.raises(BadFileError, match="“tyres” must be from 1 to 14"):
        under(D, car("L1", 1, build={**spare, "tyres": 15}))
    with pytest.raises(BadFileError, match="“engine” must be from 1 to 7"):
        under(D, car("L1", 1, build={**spare, "tyres": 8, "engine": 8}))


def test_a_basic_car_is_one_pool_of_18():
    assert under(BASIC, car("L1", 1)).cars[0].wear == {"pool": 18}
    with pytest.raises(BadFileError, match="no “tyres” in this rulebook"):
        under(BASIC, car("L1", 1, wear={"tyres": 2}))
    with pytest.raises(BadFileError, match="no “pool” in this rulebook"):
        under(D, car("L1", 1, build={"pool": 18}))


@pytest.mark.parametrize(("pool", "costs"), [(18, {2: 3, 3: 2, 4: 1, 5: 0, 6: 0}), (2, {4: 1, 5: 0, 6: 0})])
def test_basic_skips_cost_a_point_a_gear_but_never_the_last(pool, costs):
    shifts = under(BASIC, car("L1", 6, wear={"pool": pool})).question.options
    assert {shift.gear: shift.cost.get("pool", 0) for shift in shifts} == costs


def test_basic_braking_costs_a_point_a_cell():
    moves = offered(under(BASIC, car("L1", 5, wear={"pool": 9}), log=turn(5, 15)))
    assert (moves["L16"], moves["L8"], "L7" in moves) == ({}, {"pool": 8}, False)


def test_a_basic_emergency_stop_has_no_limit_of_six():
    assert offered(under(BASIC, car("L1", 5), *WALL, log=turn(5, 19)))["L10"] == {"pool": 10}
    assert under(D, car("L1", 5), *WALL, log=turn(5, 19)).cars[0].status == "out"


def test_a_basic_overshoot_never_spins_and_is_out_at_nothing():
    race = under(BASIC, car("A-L6", 2, wear={"pool": 4}), log=turn(2, 3, "L49"))
    assert (race.cars[0].wear, race.cars[0].gear) == ({"pool": 1}, 2)
    race = under(BASIC, car("A-L6", 2, wear={"pool": 3}), log=turn(2, 3))
    assert (told(race, "out")[0]["reason"], told(race, "out")[0]["corner"]) == ("pool", "A")


def test_a_basic_rear_end_takes_a_point_from_the_pool():
    race = under(BASIC, car("L1", 5, wear={"pool": 2}), *WALL, log=turn(5, 19))
    assert (race.cars[0].status, sum(lost(race, seat) for seat in (1, 2, 3))) == ("out", 1)


@pytest.mark.parametrize("compound", ["hard", "soft"])
def test_with_no_tyres_left_one_cell_of_overshoot_spins_again(compound):
    bald = car("A-L6", 1, wear=BALD, compound=compound)
    race = under(D, bald, rules={"compounds": True}, log=turn(1, 1))
    assert offered(race) == {"L47": {}}
    assert outcome(race.cars[0], race.question.options) == "pay"
    assert race.answer({"move": "L47"}).cars[0].gear == 0
    assert under(D, bald, log=turn(1, 2)).cars[0].status == "out"
    assert under(DE, bald, log=turn(1, 1)).cars[0].status == "out"


@pytest.mark.parametrize(("book", "cost"), [(DE, None), (D, {"tyres": 5}), (BASIC, {"pool": 5})])
def test_an_overshoot_into_the_next_corner(book, cost):
    race = under(book, car("A-L6", 3), log=turn(3, 5))
    assert offered(race).get("B-L1") == cost
    assert not cost or race.answer({"move": "B-L1"}).cars[0].stops == 0


@pytest.mark.parametrize(
    ("book", "roll", "result"),
    [(D, 19, "clean"), (D, 20, "flying"), (BASIC, 16, "clean"), (BASIC, 17, "flying"), (BASIC, 1, "stall")],
)
def test_a_great_start(book, roll, result):
    race = new_race(PROVING_GROUND, ["A"], rules={"book": book}).answer({"die": roll})
    assert told(race, "start")[0]["result"] == result


@pytest.mark.parametrize("book", [DE, D, BASIC])
@pytest.mark.parametrize(("other", "where"), [("L6", "ahead"), ("M6", "beside"), ("L4", "behind")])
def test_which_cars_collide(book, other, where):
    race = under(book, car("M5", 1), car(other, 1, lap=0), log=turn(1, 1, "L5"))
    assert (race.question.purpose == "collision") == (book == DE or where != "behind")


TESTED = {
    "collision": ([car("L4", 1), car("L6", 1, lap=0)], turn(1, 1, "L5")),
    "engine": ([car("L1", 5)], turn(5, 20, "L21")),
    "debris": ([car("L29", 1)], turn(1, 1, "L30")),
}


@pytest.mark.parametrize(
    ("book", "test", "weather", "worst"),
    [
        (DE, "collision", "rain", 1),
        (D, "collision", "sun", 1),
        (D, "collision", "rain", 2),
        (BASIC, "collision", "sun", 4),
        (D, "engine", "sun", 4),
        (D, "engine", "rain", 3),
        (BASIC, "engine", "rain", 4),
        (D, "debris", "sun", 4),
        (D, "debris", "rain", 5),
    ],
)
def test_the_highest_roll_that_does_damage(book, test, weather, worst):
    cars, log = TESTED[test]
    race = under(book, *cars, weather=weather, debris=["L30"], log=log)
    assert race.question.purpose == test
    assert [lost(race.answer({"die": roll})) for roll in (worst, worst + 1)] == [1, 0]


def test_basic_has_no_debris_weather_compounds_or_slipstream():
    race = under(
        BASIC,
        car("L1", 5, compound="soft"),
        rules={"slipstream": True, "compounds": True},
        weather="rain",
        debris=["L2"],
        log=[*turn(5, 20, "L21"), {"die": 1}],
    )
    assert (lost(race), race.debris, race.weather, race.raining) == (1, [], "sun", False)
    assert (race.cars[0].compound, race.rules.compounds, race.rules.slipstream) == ("hard", False, False)


RAIN, CHANGEABLE, SUN = 1, 8, 20


@pytest.mark.parametrize(
    ("book", "rolls", "raining", "weather"),
    [
        (DE, [RAIN, CHANGEABLE], False, "changeable"),
        (DE, [RAIN, RAIN], True, "changeable"),
        (D, [RAIN, CHANGEABLE], True, "changeable"),
        (D, [SUN], False, "changeable"),
        (D, [RAIN, CHANGEABLE, RAIN], True, "changeable"),
        (D, [RAIN, RAIN], True, "rain"),
        (D, [RAIN, SUN, SUN], False, "sun"),
    ],
)
def test_changeable_weather(book, rolls, raining, weather):
    race = under(book, car("L133", 5), weather="changeable")
    for cell, roll in zip(["L153", "L13", "L33"], rolls, strict=False):
        race = race.after([*turn(5, 20, cell), {"die": 10}]).answer({"die": roll})
    assert (race.raining, race.weather) == (raining, weather)
    assert told(race, "weather")[0].get("final", False) == (weather != "changeable")


@pytest.mark.parametrize(("book", "cell"), [(DE, "L6"), (D, "L7")])
def test_old_softs_lose_a_cell_only_in_the_default(book, cell):
    race = under(
        book, car("L1", 3, lap=3, compound="soft"), rules={"compounds": True}, laps=3, log=turn(3, 6)
    )
    assert offered(race)[cell] == {}


@pytest.mark.parametrize(("book", "lap", "tyres"), [(DE, 3, 2), (D, 2, 2), (D, 3, 3)])
def test_wets_wear_out_in_the_dry(book, lap, tyres):
    wets = car("A-L6", 1, lap=lap, compound="wet")
    race = under(book, wets, rules={"compounds": True}, laps=3, log=turn(1, 1))
    assert offered(race)["L47"] == {"tyres": tyres}


@pytest.mark.parametrize(("book", "brakes", "cost"), [(DE, 3, {}), (D, 3, {"brakes": 1}), (D, 0, None)])
def test_a_tow_into_a_corner(book, brakes, cost):
    cars = car("L30", 4, wear={"brakes": brakes}), car("L39", 4, lap=0)
    moves = offered(under(book, *cars, rules={"slipstream": True}, log=turn(4, 8, "L38")))
    assert (moves.get("A-M1"), moves["L40"]) == (cost, {})


def test_formula_d_has_short_stops_only():
    race = under(D, car("R149", 3, wear={"engine": 1}, mechanics=2), laps=3, log=turn(3, 5, "P5"))
    assert [stop.length for stop in race.question.options] == ["short"]
    with pytest.raises(IllegalAnswerError):
        race.answer({"pit": "long", "repair": {"engine": 1}})
    assert race.answer({"pit": "short"}).question.purpose == "pit"


def test_a_basic_stop_refills_the_pool_and_leaves_next_turn():
    race = under(BASIC, car("R149", 3, wear={"pool": 2}), log=turn(3, 5, "P5")).answer({"pit": "short"})
    assert (race.cars[0].wear, told(race, "pit")[0]["refill"], race.round) == ({"pool": 18}, True, 6)
    assert [shift.gear for shift in race.question.options] == [1, 2, 3, 4]


@pytest.mark.parametrize(("book", "order"), [(DE, [1, 2, 0, 3]), (D, [3, 0, 2, 1]), (BASIC, [3, 0, 2, 1])])
def test_the_grid_by_the_black_die(book, order):
    assert grid_order([[9, 12], [2], [9, 4], [17]], Rules(book)) == order
