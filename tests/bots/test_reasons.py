from dataclasses import replace

import pytest

from formulade.bots.aim import WIN, Aim
from formulade.bots.coaching.coach import advise
from formulade.bots.coaching.judges import Expectation, RaceJudge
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
    assert best.reason["kind"] in why
    assert advice_on(race, right).cost["win"] < worse.cost["win"] / 4
    assert (worse.reason["kind"], worse.cost["win"] > 0.03) == (why_not, True)
    assert review(race.answer(best.answer))[0].choices[-1].grade == "good"
    mistake = review(race.answer(wrong))[0].choices[-1]
    assert (mistake.better.answer, mistake.kind, mistake.race.log) == (best.answer, kind, race.log)


def test_a_block_is_counted_on_the_rivals_die():
    race = BLOCK.race
    held = blocks(race, chosen(race.question, BLOCK.right))
    shifted = race.answer(BLOCK.right)
    while shifted.question.kind == "die":
        shifted = shifted.answer({"die": 20})
    shifted = shifted.answer({"gear": held.gear})
    rolled = [shifted.answer(face.answer) for face in shifted.question.options]
    crashes = sum(each.cars[1].status == "out" for each in rolled)
    assert (held.rival, held.harm, held.faces) == (1, "out", crashes)


def test_cars_that_will_fill_the_corner_box_a_car_in():
    def boxed(*rivals):
        crawls = [
            entry
            for lane, _ in enumerate(rivals)
            for entry in ({"gear": 1}, {"die": 1}, {"move": f"{1 - lane}/28"})
        ]
        race = last_lap(car("Ada", "0/14", 4), *rivals).after([*crawls, {"gear": 4}, {"die": 10}])
        return boxed_in(race, chosen(race.question, {"move": "0/24"}))

    held = boxed(car("Rossi", "1/27", 0), car("Silva", "0/27", 0))
    assert (held.rival in (1, 2), held.rounds > 0.3) == (True, True)
    assert boxed() is None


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


@pytest.mark.parametrize(
    ("win", "lost", "grade"),
    [
        (0.5, 0.01, "good"),
        (0.5, 0.04, "mistake"),
        (0.5, 0.2, "blunder"),
        (1, 0.03, "mistake"),
        (0, 0.001, "good"),
        (0, 0.006, "mistake"),
    ],
)
def test_a_difference_within_the_error_is_no_mistake(win, lost, grade):
    best = Expectation(worth=win, rounds=10, win=win, points=win)
    assert RaceJudge(WIN).grade(replace(best, worth=win - lost), best) == grade


def test_the_last_car_running_is_advised_in_rounds():
    race = last_lap(car("Ada", "1/25", 4), car("Moreau", "0/46", 3)).after(
        [{"gear": 3}, {"die": 8}, {"move": "0/0"}]
    )
    assert [list(each.cost) for each in advise(race)] == [["rounds"]] * len(race.question.options)
