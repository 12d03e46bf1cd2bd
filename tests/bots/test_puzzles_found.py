"""What makes a puzzle, and whether the supply still holds. If not, run `python -m tools.find_puzzles`."""

from collections import Counter
from typing import get_args

from formulade import new_race
from formulade.bots.aim import WIN
from formulade.bots.coaching.choices import judged
from formulade.bots.coaching.judges import RaceJudge
from formulade.bots.coaching.puzzles import PuzzleTheme, own_puzzles, puzzle_at
from formulade.bots.coaching.round_so_far import RoundSoFar
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.library.puzzle_supply import DIFFICULTIES, supply
from formulade.records.writer import state_of
from tests.bots.positions import CARE
from tests.bots.studies import BOARD, FIELD


def race_of(puzzle):
    return puzzle.position.moments(built_in(puzzle.circuit))[-1]


def two_cars(cell, gear):
    cars = [{"name": "Ada", "cell": cell}, {"name": "Bruno", "cell": "R2"}]
    return new_race(BOARD, [{**car, "lap": 1, "gear": gear} for car in cars], laps=1)


def test_the_supply_is_varied():
    puzzles = supply().values()
    assert min(Counter(each.difficulty for each in puzzles)[level] for level in DIFFICULTIES) >= 80
    assert {each.theme for each in puzzles} == set(get_args(PuzzleTheme))
    assert {each.circuit for each in puzzles} == set(builtin.names())
    assert {each.position.raining for each in puzzles} == {True, False}


def test_every_supplied_puzzle_fits_its_board():
    for puzzle in supply().values():
        legal = [option.answer for option in race_of(puzzle).question.options]
        assert sorted(legal, key=str) == sorted((each["answer"] for each in puzzle.answers), key=str), (
            puzzle.id
        )


def test_a_sample_of_the_supply_agrees_with_the_judge():
    sunny = [each for each in supply().values() if (each.circuit, each.position.weather) == ("monza", "sun")]
    for puzzle in {each.theme: each for each in sunny}.values():
        again = puzzle_at(race_of(puzzle))
        assert again, puzzle.id
        assert again.right == puzzle.right, puzzle.id


def test_a_round_so_far_is_the_same_moment_with_cars_gone_and_a_passing_shower():
    cars = [
        {"name": name, "cell": cell, "lap": 1, "gear": 5}
        for name, cell in zip(FIELD, ("L8", "R4"), strict=False)
    ]
    race = new_race(BOARD, cars, laps=1, weather="changeable").answer({"retire": True})
    race = race.after([{"gear": 5}, {"die": 20}, {"move": "R24"}, {"die": 20}, {"die": 1}])
    assert (race.round, race.raining, race.weather) == (2, True, "changeable")
    for moment in (race, race.after([{"gear": 4}, {"die": 9}])):
        kept = RoundSoFar.model_validate_json(RoundSoFar.of(moment).model_dump_json())
        assert state_of(kept.moments(BOARD)[-1]) == state_of(moment)


def test_a_clear_mistake_makes_a_puzzle_and_the_best_answer_none():
    race = two_cars("L4", 3)
    slowest, *_, fastest = race.question.options
    (puzzle,) = own_puzzles([judged(RaceJudge(WIN), race, 0, each) for each in (slowest, fastest)])
    assert (puzzle.right, puzzle.mistake) == ([{"gear": 4}], {"gear": 1})
    assert [puzzle.word_on({"gear": gear})["shortcoming"] for gear in (1, 3)] == ["dear_shift", "too_slow"]


def test_a_gear_whose_odds_look_no_worse_makes_no_puzzle(monkeypatch):
    race, _, wrong = CARE
    made = next(option for option in race.question.options if option.answer == wrong)
    assert puzzle_at(race, made=made).word_on(wrong)["reason"]
    monkeypatch.setattr("formulade.bots.coaching.shortcomings._harm", lambda _: 0)
    assert puzzle_at(race, made=made) is None


def test_moves_that_are_much_alike_make_no_puzzle():
    assert puzzle_at(two_cars("L4", 1).after([{"gear": 1}, {"die": 1}])) is None


def test_the_last_car_running_has_no_puzzle():
    assert puzzle_at(two_cars("L4", 3).answer({"retire": True})) is None
