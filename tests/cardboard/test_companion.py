"""What only a table needs: late reports, the order by hand, corrections, undo and the grid."""

import pytest

from formulade.cardboard import actions as say
from formulade.cardboard.view import awaited, car_view
from formulade.errors import BadFileError, IllegalAnswerError
from tests.cardboard.tabletop import Evening, setup_for, under_way


def prices(evening, seat, kind):
    return [(o["action"].cells, o["cost"], o["outcome"]) for o in evening.offers(seat, kind)]


def test_an_ordinary_turn_is_a_gear_and_a_roll_and_a_skip_is_charged():
    evening = under_way(gear=6)
    evening.turn(3, 7)
    assert evening.asked == ("gear?", 1)
    assert (evening.car(0).wear["fuel"], evening.car(0).wear["brakes"]) == (2, 2)
    assert car_view(evening.companion, 0, acts=False)["move"]["cells"] == 7


def test_a_report_is_taken_until_the_drivers_next_gear():
    evening = under_way()
    for _ in range(3):
        evening.turn(4, 9)
    assert evening.do(say.Overshoot(0, 2))["cost"] == {"tyres": 2}
    evening.do(say.PickGear(0, 4))
    with pytest.raises(IllegalAnswerError, match="no move to report"):
        evening.do(say.Overshoot(0, 3))


def test_a_late_report_is_priced_in_the_weather_of_its_roll():
    evening = under_way(rules={"compounds": True}, weather="changeable")
    evening.do(say.CorrectCar(0, compound="wet"))
    evening.turn(4, 9)
    evening.do(say.SetWeather("changeable", raining=True))
    assert prices(evening, 0, "overshoot") == [
        (1, {"tyres": 2}, None),
        (2, {"tyres": 4}, None),
        (3, {"tyres": 6}, "spin"),
        (4, {}, "out"),
    ]


def test_a_number_said_again_replaces_the_first_and_takes_back_its_spin():
    evening = under_way()
    evening.turn(4, 9)
    evening.do(say.Overshoot(0, 6))
    assert evening.car(0).gear == 0
    assert evening.do(say.Overshoot(0, 2))["cost"] == {"tyres": -4}
    assert (evening.car(0).gear, evening.car(0).wear["tyres"]) == (4, 4)


def test_an_emergency_stop_and_an_overshoot_share_the_tyres():
    evening = under_way()
    evening.turn(4, 12)
    assert evening.do(say.Brake(0, 5, blocked=True))["cost"] == {"brakes": 3, "tyres": 2}
    assert prices(evening, 0, "overshoot")[-2] == (4, {"tyres": 4}, "spin")
    with pytest.raises(IllegalAnswerError, match="pay"):
        evening.do(say.Brake(0, 4))


def test_late_tests_interrupt_a_turn_which_then_goes_on():
    evening = under_way()
    evening.turn(4, 9)
    evening.do(say.PickGear(1, 5), say.TouchCars(0, (2, 1)))
    asked = awaited(evening.companion)
    assert (evening.asked, [due["seat"] for due in asked["then"]]) == (("collision", 0), [1, 2])
    assert (asked["outcomes"].count("fail"), asked["stake"]) == (1, {"chassis": 1})
    assert evening.companion.turn == (2, 1)
    assert evening.roll(20, 20, 1)["debris"] == [2]
    assert (evening.asked, evening.car(2).wear["chassis"]) == (("gear", 1), 2)


def test_a_car_that_a_late_test_puts_out_loses_the_turn_that_it_had_begun():
    evening = under_way()
    evening.turn(4, 9)
    evening.do(say.CorrectCar(1, wear={"chassis": 1}), say.PickGear(1, 4), say.TouchCars(0, (1,)))
    evening.roll(20, 1)
    assert (evening.asked, evening.companion.order) == (("gear?", 2), (0, 2, 1))


def test_a_car_left_out_of_a_touch_rolls_alone():
    evening = under_way()
    evening.turn(4, 9)
    evening.do(say.TouchCars(0, (1,)))
    evening.roll(20, 20)
    evening.do(say.TouchCars(0, (2,)))
    assert (evening.asked, awaited(evening.companion)["then"]) == (("collision", 2), [])


def test_a_20_waits_for_the_move_and_then_tests_engines_and_the_weather():
    evening = under_way(gear=5, weather="changeable")
    evening.turn(5, 20)
    evening.do(say.Overshoot(0, 6))
    assert evening.asked == ("done?", 0)
    evening.do(say.EndMove(0))
    assert evening.asked == ("engine", 1)
    evening.roll(4, 5)
    assert ([car.wear["engine"] for car in evening.companion.cars], evening.asked) == (
        [3, 2, 3],
        ("weather", 0),
    )
    assert evening.roll(3)["events"][0]["raining"]


def test_the_order_is_dragged_between_rounds_and_gives_nobody_a_second_turn():
    evening = under_way()
    evening.do(say.SetOrder((2, 0, 1)))
    evening.turn(4, 9)
    evening.do(say.SetOrder((2, 1, 0)))
    assert evening.companion.turn == (2, 1)


def test_a_finish_reported_late_takes_the_place_of_its_move():
    evening = under_way(laps=1)
    evening.turn(4, 9)
    evening.turn(4, 9)
    evening.do(say.MoveFact(1, "lap"), say.RetireCar(2))
    assert evening.do(say.MoveFact(0, "lap"))["events"] == [
        {"type": "finish", "car": 0, "place": 1},
        {"type": "flag"},
    ]
    assert evening.companion.result == [("Rossi", False), ("Moreau", False), ("Silva", True)]


def test_cars_that_are_out_rank_by_lap_and_then_by_who_lasted():
    evening = under_way(cars=4)
    evening.do(say.CorrectCar(3, lap=2), say.RetireCar(3), say.RetireCar(0), say.RetireCar(1))
    assert evening.companion.order == (2, 3, 1, 0)


@pytest.mark.parametrize("line_first", [True, False])
def test_tyres_count_from_the_lap_that_the_stop_leads_into(line_first):
    evening = under_way(rules={"compounds": True})
    evening.turn(4, 9)
    evening.do(say.CorrectCar(0, wear={"tyres": 1}), *[say.MoveFact(0, "lap")] * line_first)
    assert evening.do(say.StopInBox(0, "soft"))["cost"] == {"tyres": -5}
    evening.roll(7)
    assert (evening.car(0).fitted, evening.car(0).gear) == (2, 4)
    assert car_view(evening.companion, 0, acts=False)["move"]["cells"] == 4


def test_only_what_the_rules_have_is_offered():
    evening = under_way(laps=1, rules={"book": "formula-d-basic"})
    evening.turn(4, 9)
    kinds = {offer["action"].type for offer in evening.companion.offers(0)}
    assert kinds == {"brake", "overshoot", "crash", "lap", "retire"}
    for report in (say.CrossDebris(0), say.TakeTow(0, 1), say.StopInBox(0), say.MoveFact(0, "redline")):
        with pytest.raises(IllegalAnswerError, match="can’t have happened"):
            evening.do(report)


def test_a_correction_is_logged_and_can_bring_a_car_back_after_the_flag():
    evening = under_way(cars=2)
    evening.do(say.RetireCar(0), say.CorrectCar(1, wear={"engine": 0}, status="out"))
    assert evening.companion.over
    assert evening.do(say.CorrectCar(1, status="racing"))["changes"] == [
        {"gauge": "engine", "was": 0, "now": 1},
        {"gauge": "status", "was": "out", "now": "racing"},
    ]
    assert evening.asked == ("gear?", 1)


@pytest.mark.parametrize(
    "wrong",
    [{"wear": {"tyres": 7}}, {"wear": {"engine": 0}}, {"wear": {"pool": 1}}, {"gear": 7}, {"lap": 3}],
)
def test_a_correction_keeps_to_what_a_car_can_be(wrong):
    with pytest.raises(BadFileError):
        under_way().do(say.CorrectCar(0, **wrong))


def test_a_gear_corrected_before_the_roll_changes_the_die():
    evening = under_way()
    evening.do(say.PickGear(0, 4), say.CorrectCar(0, gear=2))
    assert awaited(evening.companion)["faces"] == [2, 3, 4]


def test_undo_stays_in_the_log_and_a_die_on_screen_comes_up_the_same():
    evening = under_way(gear=6)
    first = evening.turn(6, None)
    assert evening.do(say.UndoLast())["undoes"] == first["number"]
    assert evening.companion.lines[first["number"]]["undone"]
    evening.do(say.UndoLast())
    assert evening.asked == ("gear?", 0)
    assert evening.turn(6, None)["events"] == first["events"]


def test_the_timer_starts_with_each_turn_and_not_with_a_report():
    evening = under_way()
    evening.do(say.PickGear(0, 4), say.RollDie(0, "gear", 9), at=1000)
    evening.do(say.Overshoot(0, 1), say.PickGear(1, 4), at=5000)
    assert evening.companion.since == 1000


def test_the_grid_is_drawn_with_ties_rolled_again_before_the_weather():
    evening = Evening(setup_for(grid="die", weather=None))
    evening.roll(9, 3, 9, 12, 2)
    assert (evening.companion.order, evening.asked[0]) == ((1, 2, 0), "forecast")
    with pytest.raises(IllegalAnswerError, match="must be settled"):
        evening.do(say.StartRace())
    evening.roll(3)
    evening.do(say.StartRace())
    assert (evening.asked, evening.companion.moment.table.raining) == (("start", 1), True)


@pytest.mark.parametrize("after", [True, False])
def test_cars_are_built_on_one_side_of_the_weather_with_each_drivers_points(after):
    evening = Evening(
        setup_for(seats={0: {"points": 18}}, weather=None, rules={"build_after_weather": after})
    )
    build = say.BuildCar(0, {"tyres": 8, "brakes": 2, "fuel": 2, "chassis": 2, "engine": 2, "suspension": 2})
    for rolled in (False, True):
        if rolled == after:
            evening.do(build)
        else:
            with pytest.raises(IllegalAnswerError, match="built now"):
                evening.do(build)
        evening.do(say.StartRace() if rolled else say.RollDie(0, "forecast", 1))
    assert evening.car(0).wear == build.build
