import pytest

from formulade import BadFileError, new_race, read_record, record_of
from formulade.engine.car import build_limits, stock_build
from formulade.engine.dice import grid_order
from formulade.engine.odds import outcome, prospects
from formulade.engine.rulebook import Rules
from tests.engine.positions import PROVING_GROUND, car, offered, position, told, turn

REDLINE, FORGIVING, QUALIFYING = {"redline": True}, {"forgiving": True}, {"qualifying": True}
BASIC = {"book": "formula-d-basic"}


@pytest.mark.parametrize(
    ("rules", "stock"),
    [
        (Rules(), [6, 3, 3, 3, 3, 2]),
        (Rules(points=6), [1, 1, 1, 1, 1, 1]),
        (Rules(points=40), [12, 6, 6, 6, 6, 4]),
        (Rules("formula-d", points=49), [14, 7, 7, 7, 7, 7]),
        (Rules("formula-d-basic", points=12), [12]),
    ],
)
def test_the_stock_car_grows_with_the_points(rules, stock):
    assert list(stock_build(rules).values()) == stock


@pytest.mark.parametrize(
    ("rules", "build", "message"),
    [
        ({"points": 22}, {"tyres": 6}, "has 21 points; it must have 22"),
        ({"points": 5}, {}, "at least 6 points"),
        ({"points": 50, "book": "formula-d"}, {}, "at most 49 points"),
        ({"stock_only": True}, {"tyres": 7, "fuel": 2}, "must be the stock one"),
        ({"slipstream": "twice"}, {}, "“rules.slipstream” must be true, false or “once”"),
        ({"pit_gear": 7}, {}, "rules.pit_gear"),
    ],
)
def test_what_is_refused(rules, build, message):
    with pytest.raises(BadFileError, match=message):
        position(car("L1", 1, build=build), rules=rules)


def test_stock_cars_leave_no_choice():
    assert build_limits(Rules(stock_only=True))["tyres"] == (6, 6)


@pytest.mark.parametrize(("book", "part", "away"), [({}, "tyres", 6), (BASIC, "pool", 18)])
def test_home_points_last_through_a_pit_stop_and_a_record(book, part, away):
    cars = car("R149", 3, home=True, wear={part: 1}), car("L1", 1)
    race = position(*cars, rules={**book, "home_tyres": 2}, log=[*turn(3, 5, "P5"), {"pit": "short"}])
    assert [entry.wear[part] for entry in race.cars] == [away + 2, away]
    assert record_of(read_record(record_of(race))) == record_of(race)


@pytest.mark.parametrize(("slipstream", "tows"), [(False, 0), ("once", 1), (True, 2)])
def test_slipstream_off_once_or_chained(slipstream, tows):
    cars = car("L1", 4), car("L10", 4, lap=0), car("M13", 4, lap=0)
    race, asked = position(*cars, rules={"slipstream": slipstream}, log=turn(4, 8, "L9")), 0
    while race.question.kind == "slipstream":
        race, asked = race.answer({"move": "M12"}), asked + 1
    assert asked == tows


def test_a_top_gear_for_the_pit_lane_holds_in_moves_and_odds():
    race = position(car("R149", 3), rules={"pit_gear": 3})
    assert "P5" in offered(race.after(turn(3, 7)))
    assert not any(cell.startswith("P") for cell in offered(race.after(turn(4, 7))))
    odds = prospects(race, race.cars[0], race.question.options)
    pits = {
        gear for gear, rolls in odds.items() for roll in rolls for move in roll.moves if move.cell.in_pits
    }
    assert pits == {1, 2, 3}


def test_redlining_buys_one_cell_and_leaves_debris_there():
    race = position(car("L1", 3), rules=REDLINE, log=turn(3, 6))
    plain = offered(position(car("L1", 3), log=turn(3, 6)))
    assert offered(race) == {**plain, "L8": {"engine": 1}, "M8": {"engine": 1}, "R7": {"engine": 1}}
    race = race.answer({"move": "L8"})
    assert (told(race, "move")[0]["redlined"], race.cars[0].wear["engine"]) == (True, 2)
    assert [cell.id for cell in race.debris] == ["L8"]


@pytest.mark.parametrize(
    ("book", "wear", "cost"),
    [({}, {"engine": 1}, None), (BASIC, {"pool": 1}, None), (BASIC, {"pool": 2}, {"pool": 1})],
)
def test_redlining_never_takes_the_last_point(book, wear, cost):
    race = position(car("L1", 3, wear=wear), rules={**book, **REDLINE}, log=turn(3, 6))
    assert offered(race).get("L8") == cost


def test_redlining_adds_to_a_slide_to_new_softs_and_to_an_overshoot():
    sliding = offered(position(car("L40", 1), rules=REDLINE, weather="rain", log=turn(1, 1)))
    assert (sliding["A-L4"], sliding["A-L5"]) == ({}, {"engine": 1})
    softs = offered(
        position(car("L1", 3, compound="soft"), rules={**REDLINE, "compounds": True}, log=turn(3, 6))
    )
    assert (softs["L8"], softs["L9"]) == ({}, {"engine": 1})
    overshooting = offered(position(car("A-L6", 1), rules=REDLINE, log=turn(1, 1)))
    assert overshooting["L48"] == {"tyres": 2, "engine": 1}


def test_a_tow_is_not_redlined():
    cars = car("L1", 4), car("L10", 4, lap=0)
    race = position(*cars, rules={**REDLINE, "slipstream": True}, log=turn(4, 8, "L9"))
    assert (race.question.kind, any(move.redlined for move in race.question.options)) == ("slipstream", False)


def test_a_forgiven_car_stays_spins_and_counts_one_stop():
    race = position(car("E-L14", 4), rules=FORGIVING)
    rolls = prospects(race, race.cars[0], race.question.options)[4]
    assert {outcome(race.cars[0], roll.moves) for roll in rolls} == {"out"}
    race = race.answer({"gear": 4}).answer({"die": 12})
    assert [event["type"] for event in race.events][:5] == ["roll", "forgiven", "spin", "stop", "round"]
    assert told(race, "forgiven") == [{"type": "forgiven", "car": 0, "reason": "missed_stops", "corner": "E"}]
    spun = race.cars[0]
    assert (spun.cell.id, spun.gear, spun.stops, spun.wear) == ("E-L14", 0, 1, spun.build)


def test_forgiven_cars_keep_their_last_point():
    cars = car("E-L1", 1, wear={"chassis": 1}), car("E-L3", 2, lap=0, stops=1, wear={"chassis": 1})
    race = position(*cars, rules=FORGIVING, log=[*turn(1, 1, "E-L2"), {"die": 1}, {"die": 1}])
    assert [(c.racing, c.wear["chassis"], c.gear, c.stops) for c in race.cars] == [
        (True, 1, 0, 1),
        (True, 1, 0, 2),
    ]
    assert race.debris == []


def test_a_car_spun_by_debris_gets_no_tow():
    cars = car("L1", 4, wear={"suspension": 1}), car("L10", 4, lap=0)
    rules = {**FORGIVING, "slipstream": True}
    race = position(*cars, rules=rules, debris=["L9"], log=[*turn(4, 8, "L9"), {"die": 1}])
    assert (race.cars[0].gear, race.question.purpose) == (0, "collision")


def test_retiring_is_not_forgiven():
    assert position(car("L1", 1), rules=FORGIVING, log=[{"retire": True}]).cars[0].status == "out"


def test_either_roll_may_take_pole_under_any_book():
    assert grid_order([[3], [18]], Rules(grid_roll="highest")) == [1, 0]
    assert grid_order([[3], [18]], Rules("formula-d", grid_roll="lowest")) == [0, 1]


def test_qualifying_has_no_start_roll_tests_pits_or_change_of_weather():
    assert new_race(PROVING_GROUND, ["A"], laps=1, rules=QUALIFYING).question.kind == "gear"
    race = position(
        car("L1", 5), rules=QUALIFYING, weather="changeable", debris=["L21"], log=turn(5, 20, "L21")
    )
    assert (race.question.kind, race.round, race.raining) == ("gear", 6, False)
    assert "P5" not in offered(position(car("R149", 3), rules=QUALIFYING, log=turn(3, 5)))
