from collections import Counter
from statistics import fmean, stdev

import pytest

from formulade import new_race
from formulade.bots.aim import Aim
from formulade.bots.coaching.coach import advise
from formulade.bots.coaching.judges import LoneJudge, RaceJudge
from formulade.bots.coaching.review import luck_of, review
from formulade.bots.solver.cache import expected
from formulade.bots.solver.problem import Problem
from formulade.engine.race import RETIRE
from formulade.records.reader import read_record
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT
from tests.bots.studies import BOARD, FIELD, driven, moments

POINTS = Aim((9, 6, 4), -1)


def total(account, measure):
    last = account.balances[measure][-1]
    return last.luck + last.choices + last.traffic


@pytest.mark.slow
def test_every_kind_of_die_has_no_luck_on_average():
    lively, judge = Counter(), RaceJudge(POINTS)
    for seed in range(4):
        cars = [{"name": name, "wear": {"chassis": 1, "suspension": 1, "tyres": 1}} for name in FIELD]
        record = {"board": BOARD.document, "laps": 2, "cars": cars, "weather": "changeable"}
        start = read_record({**record, "debris": list(BOARD.cells)[20::25]})
        for race in moments(driven(start, seed, slips=0.2)):
            die = race.question
            if die.kind != "die" or lively[die.purpose] >= 3:
                continue
            found = list(luck_of(judge, race))
            for *_, luck in found:
                assert sum(luck[face.value] for face in die.options) == pytest.approx(0, abs=1e-9)
            lively[die.purpose] += any(max(luck.values()) > 1e-3 for *_, luck in found)
    assert set(+lively) == {"start", "gear", "collision", "engine", "debris", "pit", "weather"}


def test_the_reviews_of_all_the_faces_of_a_die_have_no_luck_between_them():
    cars = [{"name": "Ada", "cell": "M28", "lap": 1, "gear": 4}, {"name": "Bruno", "cell": "M26", "lap": 1}]
    race = read_record({"board": BOARD.document, "laps": 1, "cars": cars, "round": 4, "log": [{"gear": 5}]})
    accounts = [review(race.answer(face.answer), POINTS)[0] for face in race.question.options]
    for measure in ("points", "places", "win"):
        luck = [account.balances[measure][-1].luck for account in accounts]
        assert max(luck) > 0.01
        assert fmean(luck) == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
def test_luck_averages_zero_over_many_races_even_for_poor_drivers():
    start = new_race(SHORT_CIRCUIT, FIELD[:2], laps=1)
    accounts = [account for seed in range(8) for account in review(driven(start, seed, slips=0.3))]
    luck = [account.luck["win"] for account in accounts]
    assert stdev(luck) > 0.1
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert fmean(account.balances["win"][-1].choices for account in accounts) < -0.1


@pytest.mark.parametrize(
    "rules", [{}, {"book": "formula-d"}, {"book": "formula-d-basic"}, {"forgiving": True, "redline": True}]
)
@pytest.mark.slow
def test_alone_luck_and_choices_explain_the_whole_result_in_rounds(rules):
    start = new_race(SHORT_CIRCUIT, ["Ada"], laps=1, rules=rules)
    for seed in range(3):
        race = driven(start, seed, slips=0.3)
        (account,) = review(race)
        cost = LoneJudge(start).guide.out_cost if account.fate == "out" else 0
        lost = sum(choice.loss for choice in account.choices)
        assert account.par.rounds - account.luck["rounds"] + lost == pytest.approx(
            race.round + cost, abs=1e-3
        )
        assert [balance.round for balance in account.balances["rounds"]] == list(range(race.round + 1))


def test_perfect_driving_loses_nothing_by_choice():
    (account,) = review(driven(new_race(BOARD, ["Ada"], laps=1), seed=5))
    assert account.par.rounds == pytest.approx(expected(Problem(BOARD, 1, 50)), abs=1e-3)
    assert (account.balances["rounds"][-1].choices, account.mistakes) == (0, [])


@pytest.fixture(scope="module")
def studied():
    race = driven(new_race(BOARD, FIELD[:4], laps=1, rules={"slipstream": True}), seed=2, slips=0.4)
    return race, review(race, POINTS)


@pytest.mark.slow
def test_the_sums_lead_from_par_to_the_result_in_each_measure(studied):
    race, accounts = studied
    for place, car in enumerate(race.standings, 1):
        account, finished = accounts[car.seat], car.status == "finished"
        assert list(account.balances) == ["points", "places", "win"]
        assert account.par.places - total(account, "places") == pytest.approx(place, abs=1e-3)
        assert account.par.win + total(account, "win") == pytest.approx(int(car.place == 1), abs=1e-3)
        scored = (9, 6, 4, 0)[place - 1] if finished else -1
        assert account.par.points + total(account, "points") == pytest.approx(scored, abs=1e-3)


@pytest.mark.slow
def test_the_review_judges_each_decision_as_the_coach_did(studied):
    race, accounts = studied
    seat = max(range(4), key=lambda seat: len(accounts[seat].mistakes))
    account, before = accounts[seat], list(moments(race))
    asked = [(n, moment.question) for n, moment in enumerate(before) if moment.question.kind != "die"]
    assert [each.entry for each in account.choices] == [
        n for n, q in asked if q.car.seat == seat and q.options[1:]
    ]
    for choice in account.choices:
        if sum(car.racing for car in choice.race.cars) > 1:
            ranking = advise(before[choice.entry], POINTS)
            made = next(each for each in ranking if each.answer == race.log[choice.entry])
            if choice.better.answer == ranking[0].answer:
                assert (choice.grade, choice.cost) == (made.grade, pytest.approx(made.cost, abs=1e-4))
            # The review weighs only the contenders, which must not hide a blunder.
            assert choice.grade != "good" or made.grade != "blunder"
        assert (choice.kind is None) == (choice.grade == "good")
    losses = [each.loss for each in account.mistakes]
    assert len(losses) >= 3
    assert losses == sorted(losses, reverse=True)
    assert any(choice.loss and choice.grade == "good" for each in accounts for choice in each.choices)
    lost = sum(each.cost["places"] for each in account.mistakes)
    assert account.balances["places"][-1].choices == pytest.approx(-lost)


def test_retiring_closes_the_account_as_it_stood():
    race = new_race(BOARD, FIELD[:2], laps=1).answer({"die": 1})
    stalled, retired = review(race.answer(RETIRE))
    assert (stalled.fate, retired.fate) == ("racing", "retired")
    assert stalled.luck["win"] < -0.05
    assert total(retired, "win") == pytest.approx(total(review(race)[1], "win"))
    assert stalled.balances["win"][-1].traffic > 0.3


@pytest.mark.slow
def test_going_out_early_in_a_long_race_is_no_gain():
    last = next(cell for cell in BOARD.cells.values() if cell.corner and cell.corner.stops > 1)
    car = {"name": "Ada", "cell": last.id, "lap": 1, "gear": 5}
    race = read_record({"board": BOARD.document, "laps": 6, "cars": [car], "round": 3})
    (account,) = review(race.after([{"gear": 6}, {"die": 29}]))
    assert (account.fate, account.mistakes[0].kind) == ("out", "high_gear")
    assert account.balances["rounds"][-1].choices < -1
    assert account.balances["rounds"][-1].traffic == pytest.approx(0, abs=1e-3)
