import random

import numpy as np
import pytest

from formulade import new_race
from formulade.bots.evaluator.evaluation import AT_ONCE, evaluate, evaluate_all
from formulade.bots.evaluator.finishing import PLAIN_BLEND, Contest, Runners
from formulade.bots.evaluator.position import position_after, position_of
from formulade.bots.guide import rolled_flat_out
from formulade.bots.roster import make_bot
from formulade.engine.race import RETIRE
from tests.bots.studies import BOARD, FIELD


def race_of(*cars, laps=1, **setting):
    """Each car is its cell, its gear, and perhaps more fields."""
    entries = [
        {"name": name, "cell": cell, "gear": gear, "lap": 1, **dict(*more)}
        for name, (cell, gear, *more) in zip(FIELD, cars, strict=False)
    ]
    return new_race(BOARD, entries, laps=laps, **setting)


def every_moment(race, seed):
    rng, bot, found = random.Random(seed), make_bot("pro"), [race]
    while question := race.question:
        race = race.answer(
            rng.choice(question.options).answer if question.kind == "die" else bot.answer(race)
        )
        found.append(race)
    return found


@pytest.fixture(scope="module")
def moments():
    return every_moment(new_race(BOARD, FIELD, laps=1), 3)


@pytest.mark.parametrize(
    ("cars", "setting"),
    [
        (6, {"laps": 1}),
        (1, {"laps": 1}),
        (2, {"laps": 4, "rules": {"slipstream": True}}),
        (3, {"laps": 1, "weather": "changeable", "rules": {"book": "formula-d"}}),
        (4, {"laps": 2, "rules": {"book": "formula-d-basic", "forgiving": True}}),
    ],
)
def test_chances_add_up_at_every_moment_and_end_as_the_result(cars, setting):
    played = every_moment(new_race(BOARD, FIELD[:cars], **setting), 1)
    end = played[-1]
    chances = evaluate_all(end, [position_of(race) for race in played])
    assert chances.places.min() >= 0
    assert chances.places.sum(2) == pytest.approx(1, abs=1e-4)
    assert chances.places.sum(1) == pytest.approx(1, abs=0.06)
    assert chances.win.sum(1) + chances.out.prod(1) == pytest.approx(1, abs=1e-4)
    assert chances.finishes.sum(2) + chances.out == pytest.approx(1, abs=1e-4)
    assert chances.places @ np.arange(1, cars + 1) == pytest.approx(chances.place, abs=0.2)
    assert chances.finishes[..., 0] == pytest.approx(chances.win, abs=1e-6)
    assert not (end.rules.forgiving and chances.out.any())
    result = evaluate(end)
    assert [result.place[car.seat] for car in end.standings] == list(range(1, cars + 1))
    assert result.win.tolist() == [car.place == 1 for car in end.cars]


def test_a_batch_gives_what_each_position_gives_alone(moments):
    assert len(moments) > AT_ONCE
    batch = evaluate_all(moments[0], [position_of(race) for race in moments])
    for n in range(0, len(moments), 17):
        assert batch[n].places == pytest.approx(evaluate(moments[n]).places, abs=1e-4)


def test_a_move_placed_without_the_engine_is_where_the_engine_puts_it(moments):
    with_tests = 0
    for race in (race for race in moments[:-1] if race.question.kind == "move"):
        for move in race.question.options[:3]:
            ours = position_after(race, race.question.car, move, rolled_flat_out(race))
            theirs = position_of(race.answer(move.answer))
            assert (ours.cars, sorted(ours.tests)) == (theirs.cars, sorted(theirs.tests))
            with_tests += bool(ours.tests)
    assert with_tests > 10


def test_a_car_that_is_out_ranks_last_and_scores_what_is_given_for_that():
    chances = evaluate(race_of(("L30", 4), ("L20", 4), ("L10", 4)).answer(RETIRE))
    assert (chances.win[0], chances.out[0], chances.place[0], chances.rounds[0]) == (0, 1, 3, 0)
    points = chances.points((10, 6, 4, 3, 2, 1), for_out=1)
    assert points[0] == 1
    assert 10 > points[1] > points[2] > 5


def test_the_order_of_entry_does_not_matter():
    cars = ("L34", 4), ("M30", 3), ("R21", 5, {"wear": {"tyres": 2}})
    one, other = evaluate(race_of(*cars)), evaluate(race_of(*cars[::-1]))
    assert one.places == pytest.approx(other.places[::-1], abs=1e-4)


def test_a_lead_is_worth_more_the_longer_it_is_and_the_nearer_the_flag():
    early = [evaluate(race_of((cell, 4), ("R5", 4))).win[0] for cell in ("L7", "L22", "L62", "L104")]
    assert early == sorted(early)
    assert 0.5 < early[0] < 0.7 < 0.9 < early[-1]
    by_length = [evaluate(race_of(("L62", 4), ("R22", 4), laps=laps)).win[0] for laps in (1, 2, 30)]
    assert by_length == sorted(by_length, reverse=True)


@pytest.mark.parametrize("part", ["tyres", "chassis", "engine", "suspension"])
def test_wear_costs_chances(part):
    rivals = ("L24", 4), ("M22", 4), ("R18", 4), ("L16", 4), ("R14", 4)
    new, worn = (evaluate(race_of(("R20", 4, {"wear": wear}), *rivals)) for wear in ({}, {part: 1}))
    assert worn.place[0] > new.place[0]
    # A driver can spare the tyres and the engine by going slower.
    assert worn.out[0] > new.out[0] or part in ("tyres", "engine")


def test_a_car_that_cannot_make_the_corner_is_out_and_not_just_slow():
    chances = evaluate(race_of(("R116", 6, {"wear": {"fuel": 0, "brakes": 0, "tyres": 1}}), ("L10", 3)))
    assert chances.out[0] > 0.7
    assert chances.win[1] > 0.7


def test_the_last_turn_is_nearly_exact():
    # The leader can take 3rd at most, and half of that die's faces are the 7 or more that it needs.
    race = race_of(("L153", 2), ("R150", 5))
    faces = race.answer({"gear": 3})
    over = [
        any(move.finishes for move in faces.answer(face.answer).question.options)
        for face in faces.question.options
    ]
    assert 0 < np.mean(over) < 1
    assert evaluate(race).win[0] == pytest.approx(np.mean(over), abs=0.04)
    assert evaluate(race_of(("L153", 5), ("R150", 5))).win[0] > 0.98


def test_cars_that_close_a_corner_cost_the_car_that_has_yet_to_move():
    def follower(*cells):
        race = race_of(("M36", 3), *((cell, 3, {"stops": int("-" in cell)}) for cell in cells))
        return evaluate_all(race, [position_of(race)._replace(to_play=(0,))])[0]

    closed, clear = follower("A-L1", "A-M1", "A-R1"), follower("L60", "M60", "R60")
    assert closed.rounds[0] > clear.rounds[0] + 0.3


def test_an_open_test_counts_by_its_odds():
    race = race_of(("L30", 4, {"wear": {"suspension": 1}}), ("L20", 4))
    safe = position_of(race)
    chances = evaluate_all(race, [safe, safe._replace(tests=((0, "debris"),))])
    assert 1 - chances.out[1, 0] == pytest.approx(0.8 * (1 - chances.out[0, 0]))


def test_the_chances_of_places_are_those_of_drawing_the_finishing_rounds():
    rounds, spread, out = np.float32([[[20, 20.5, 22, 19]], [[1, 1.3, 1.1, 0.9]], [[0.1, 0, 0.05, 0.3]]])
    level = np.zeros_like(rounds)
    finishes, retired = Contest(
        Runners(rounds, spread, out, level + 1, level, level, level), PLAIN_BLEND
    ).places()
    rng, size = np.random.default_rng(0), (50_000, 4)
    gone = rng.random(size) < out
    flag = np.floor(rng.logistic(rounds, spread, size) + rng.random(size))
    places = (np.where(gone, 99, flag) + rng.random(size)).argsort(1).argsort(1)[..., None] == np.arange(4)
    assert finishes[0] == pytest.approx((places & ~gone[..., None]).mean(0), abs=0.015)
    assert retired[0] == pytest.approx((places & gone[..., None]).mean(0), abs=0.015)
