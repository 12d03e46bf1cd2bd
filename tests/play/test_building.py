"""Points for each driver, and builds that are given during the weekend."""

import json

import pytest

from formulade import BadFileError, IllegalAnswerError
from formulade.bots.coaching.review import review
from formulade.circuits.lookup import built_in
from formulade.engine.car import STOCK
from formulade.live import driving
from formulade.live.race import now
from formulade.play.actions import Timeout
from formulade.play.autoplay import automatic_answer
from formulade.play.fairness import verify
from formulade.play.game import Game
from formulade.play.game_record import open_record, record_of_game
from formulade.play.setup import Setup
from formulade.play.weekend import Weekend
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT
from tests.live.racing import at_rest, begun, view
from tests.play.test_qualifying import BOARD, run

LATE = {"build_after_weather": True}
RUBBER = {"tyres": 9, "brakes": 2, "fuel": 1, "chassis": 3, "engine": 3, "suspension": 2}
STOCK_OF_18 = {"tyres": 5, "brakes": 3, "fuel": 3, "chassis": 3, "engine": 2, "suspension": 2}


def setup(*seats, **fields):
    named = [{"name": "ABCD"[n], "colour": "#e0262d", **seat} for n, seat in enumerate(seats)]
    return Setup.model_validate({"laps": 1, "grid": "given", "seats": named, **fields})


def builds(weekend):
    return [dict(car.build) for car in weekend.cars]


def build(race, person, **answer):
    return at_rest(driving.answer(race, person, len(race.frames), answer))


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, [STOCK_OF_18, STOCK]),
        ({"book": "formula-d", "stock_only": True}, [STOCK_OF_18, STOCK]),
        ({"book": "formula-d-basic", "points": 20}, [{"pool": 18}, {"pool": 20}]),
    ],
)
def test_a_driver_has_points_of_their_own_under_any_rules(rules, expected):
    assert builds(Weekend.begin(BOARD, setup({"points": 18}, {}, rules=rules))) == expected


@pytest.mark.parametrize(
    ("seat", "message"),
    [({"points": 5}, "A: A car needs at least 6"), ({"points": 18, "build": RUBBER}, "it must have 18")],
)
def test_points_that_make_no_car_are_refused(seat, message):
    with pytest.raises((BadFileError, ValueError), match=message):
        setup(seat, {})


def test_cars_are_built_after_the_weather_and_before_the_tyres():
    weekend = Weekend.begin(BOARD, setup({}, {"points": 18}, weather=None, rules={**LATE, "compounds": True}))
    weekend = weekend.answer({"die": 1})
    assert (weekend.sky, weekend.waiting.kind, weekend.waiting.seat) == ("rain", "build", 0)
    weekend = weekend.answer({"build": RUBBER})
    assert builds(weekend) == [STOCK, STOCK_OF_18]
    weekend = weekend.answer({"build": {"tyres": 7, "fuel": 1}})
    assert builds(weekend) == [RUBBER, {**STOCK_OF_18, "tyres": 7, "fuel": 1}]
    assert weekend.waiting.kind == "tyres"


@pytest.mark.parametrize(
    "answer",
    [
        {"build": {"tyres": 7}},
        {"build": {"pool": 20}},
        {"build": None},
        {"build": {}, "seat": 1},
        {"gear": 1},
    ],
)
def test_a_build_that_is_not_allowed_is_refused(answer):
    with pytest.raises(IllegalAnswerError):
        Weekend.begin(BOARD, setup({}, {}, rules=LATE)).answer(answer)


def test_qualifying_is_in_stock_cars():
    weekend = Weekend.begin(BOARD, setup({"build": RUBBER}, {}, grid="timed", rules=LATE))
    assert weekend.answer({"tyres": "hard"}).lap.race.cars[0].build == STOCK


@pytest.mark.parametrize("rules", [{"stock_only": True}, {"book": "formula-d-basic"}, {"points": 6}])
def test_nobody_is_asked_for_a_build_where_there_is_only_one(rules):
    assert Weekend.begin(BOARD, setup({}, {}, rules={**LATE, **rules})).waiting.kind == "tyres"


def test_a_refitted_build_is_put_to_its_driver_before_qualifying_and_stands_if_they_never_come():
    game = Game.begin(BOARD, setup({}, {"build": RUBBER, "refitted": True}, grid="timed"), "s")
    assert (game.asking.kind, game.asking.seat, game.asking.options[0].answer["build"]) == (
        "build",
        1,
        RUBBER,
    )
    assert builds(game.after(game.by_person({"build": {}})).weekend) == [STOCK, STOCK]
    later = run(game.after(Timeout(1)))
    assert (builds(later.weekend), later.asking.kind) == ([STOCK, RUBBER], "ready")


def test_online_all_build_at_once_and_nobody_sees_a_build_until_the_last_is_in():
    race = begun("abc", rules=LATE, turn_seconds=10)
    assert sorted(race.questions) == [0, 1, 2]
    assert min(race.deadlines.values()) - now() > 60_000
    seen, deadline = len(race.frames), race.deadlines[0]
    race = build(race, "b", build=RUBBER)
    assert (sorted(race.questions), race.deadlines[0]) == ([0, 2], deadline)
    for person in ("a", "stranger"):
        assert '"tyres": 9' not in json.dumps([view(race, person, tv=True), *map(json.loads, race.frames)])
    race = build(at_rest(driving.answer(race, "c", seen, {"build": {}})), "a", build={})
    assert builds(race.game.weekend) == [STOCK, RUBBER, STOCK]
    assert race.game.weekend.stage == "race"


def test_a_stand_in_builds_for_a_driver_who_is_out_of_time():
    race = at_rest(build(begun("ab", rules=LATE), "b", build=RUBBER).after(Timeout(0)))
    assert builds(race.game.weekend) == [STOCK, RUBBER]
    assert list(race.questions) == [0]


def test_all_three_rules_survive_a_record_and_its_dice_verify():
    rules = {**LATE, "weather_at_round_end": True, "home_tyres": 2}
    seats = {"driver": "club", "points": 18, "home": True}, {"driver": "club"}
    plan = setup(*seats, weather="changeable", grid="die", rules=rules)
    game = run(Game.begin(SHORT_CIRCUIT, plan, "a" * 64))
    record = json.loads(json.dumps(record_of_game(game)))
    assert [car.get("points") for car in record["cars"]] == [18, None]
    board, opened, actions = open_record(record)
    copy = Game.begin(board, opened, "a" * 64)
    assert (opened, verify(record, copy, actions).unverified) == (game.weekend.setup, 0)
    assert [account.fate for account in review(game.weekend.race)] == [
        car.status for car in game.weekend.cars
    ]
    del record["weekend"]
    board, opened, _ = open_record(record)
    assert [sum(car.values()) for car in builds(Weekend.begin(board, opened))] == [20, 20]
    assert opened.rules == game.weekend.setup.rules


def test_builds_given_out_of_turn_survive_a_record():
    race = build(build(begun("ab", rules=LATE), "b", build=RUBBER), "a", build={})
    board, opened, actions = open_record(json.loads(json.dumps(record_of_game(race.game))))
    game = Game.begin(board, opened, "s")
    for action in actions:
        game = game.after(action)
    assert (opened.position, builds(game.weekend)) == (None, [STOCK, RUBBER])


@pytest.mark.slow
@pytest.mark.parametrize(("weather", "tyres"), [("sun", 10), ("rain", 8)])
def test_a_champion_builds_for_the_weather(weather, tyres):
    game = Game.begin(built_in("monza"), setup({}, {"driver": "champion"}, weather=weather, rules=LATE), "s")
    game = game.after(game.by_person({"build": {}}))
    assert automatic_answer(game).answer["build"]["tyres"] == tyres
