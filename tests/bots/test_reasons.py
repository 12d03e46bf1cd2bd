from fractions import Fraction

import pytest

from formulade.bots.aim import Aim
from formulade.bots.coaching.coach import advise
from formulade.bots.coaching.review import review
from formulade.bots.coaching.traffic import blocks, boxed_in
from formulade.engine.answers import chosen
from tests.bots.positions import BLOCK, CARE, GAMBLE, car, last_lap


def advice_on(race, answer, *aim):
    return next(each for each in advise(race, *aim) if each.answer == answer)


@pytest.mark.parametrize(
    ("dilemma", "why", "why_not", "kind"),
    [
        (BLOCK, {"block"}, "missed_block", "missed_block"),
        (GAMBLE, {"gamble", "only_chance"}, "timid", "timid"),
        (CARE, {"care"}, "lead_at_risk", "reckless"),
    ],
    ids=["block", "gamble", "care"],
)
def test_the_coach_and_the_review_say_what_wins_and_why(dilemma, why, why_not, kind):
    race, right, wrong = dilemma
    best, worse = advise(race)[0], advice_on(race, wrong)
    assert (best.answer, best.grade) == (right, "good")
    assert best.reason["kind"] in why
    assert (worse.reason["kind"], worse.cost["win"] > 0.03) == (why_not, True)
    assert review(race.answer(right))[0].choices[-1].grade == "good"
    mistake = review(race.answer(wrong))[0].choices[-1]
    assert (mistake.better.answer, mistake.kind, mistake.race.log) == (right, kind, race.log)


def test_a_block_is_counted_on_the_rivals_die():
    race = BLOCK.race
    held = blocks(race, chosen(race.question, BLOCK.right))
    shifted = race.answer(BLOCK.right)
    while shifted.question.kind == "die":
        shifted = shifted.answer({"die": 20})
    shifted = shifted.answer({"gear": held.gear})
    rolled = [shifted.answer(face.answer) for face in shifted.question.options]
    braking = [
        each
        for each in rolled
        if each.question.kind == "move" and all(m.short for m in each.question.options)
    ]
    assert (held.rival, held.harm, held.faces) == (1, "brake", len(braking))
    assert (
        advice_on(race, BLOCK.right).reason["chance"]
        == Fraction(len(braking), len(rolled)).as_integer_ratio()
    )


def test_a_wall_that_will_stand_next_turn_boxes_a_car_in():
    wall = [{**car(name, f"{lane}/30", 0, lap=1), "stops": 0} for lane, name in enumerate(["Rossi", "Silva"])]
    race = last_lap(car("Ada", "0/14", 4), *wall).after([{"gear": 4}, {"die": 10}])
    held = boxed_in(race, chosen(race.question, {"move": "0/24"}))
    assert held.rival in (1, 2)
    free = last_lap(car("Ada", "0/14", 4), car("Rossi", "0/2", 1)).after([{"gear": 4}, {"die": 10}])
    assert boxed_in(free, chosen(free.question, {"move": "0/24"})) is None


def beaten():
    """Moreau has won, and Ada fights Rossi for second."""
    cars = car("Ada", "1/25", 4), car("Rossi", "0/23", 4), car("Moreau", "0/46", 3)
    return last_lap(*cars).after([{"gear": 3}, {"die": 8}, {"move": "0/0"}])


def test_a_driver_who_cannot_win_is_judged_by_places():
    best, first_gear = advise(beaten())[0], advice_on(beaten(), {"gear": 1})
    assert (best.expects["win"], first_gear.cost["win"]) == (0, 0)
    assert best.answer["gear"] >= 4
    assert first_gear.loss == first_gear.cost["places"] > 0.3
    assert first_gear.grade != "good"


def test_in_a_championship_the_cost_is_in_points():
    advice = advice_on(beaten(), {"gear": 1}, Aim((10, 6, 4)))
    assert list(advice.cost) == ["points", "places", "win"]
    assert advice.loss == pytest.approx(2 * advice.cost["places"], abs=0.1)


def test_a_difference_too_small_to_trust_is_no_mistake():
    race = last_lap(car("Ada", "0/2", 3), car("Rossi", "1/2", 1, lap=1))
    first, second = advise(race.after([{"gear": 3}, {"die": 6}]))[:2]
    assert (first.grade, second.grade, second.big_mistake) == ("good", "good", False)
    assert review(race.after([{"gear": 3}, {"die": 6}, second.answer]))[0].choices[-1].kind is None


def test_the_last_car_running_is_advised_in_rounds():
    race = last_lap(car("Ada", "1/25", 4), car("Moreau", "0/46", 3)).after(
        [{"gear": 3}, {"die": 8}, {"move": "0/0"}]
    )
    assert [list(each.cost) for each in advise(race)] == [["rounds"]] * len(race.question.options)
