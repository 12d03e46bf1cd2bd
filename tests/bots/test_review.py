from collections import Counter
from statistics import fmean, stdev

import pytest

from formulade import new_race
from formulade.bots.coaching.appraisal import Appraiser
from formulade.bots.coaching.review import luck_of, review
from formulade.bots.solver.cache import expected
from formulade.bots.solver.problem import Problem
from formulade.engine.race import RETIRE
from formulade.records.reader import read_record
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT
from tests.bots.studies import BOARD, FIELD, driven, moments


def total(account):
    last = account.balances[-1]
    return last.luck + last.choices + last.traffic


@pytest.mark.slow
def test_every_kind_of_die_has_no_luck_on_average():
    """Each face is weighed as the race would play it, apart from the review's own short cuts."""
    lively = Counter()
    for seed in range(4):
        cars = [{"name": name, "wear": {"chassis": 1, "suspension": 1}} for name in FIELD]
        record = {"board": BOARD.document, "laps": 2, "cars": cars, "weather": "changeable"}
        start = read_record({**record, "debris": list(BOARD.cells)[20::25]})
        played = driven(start, seed, slips=0.2)
        appraiser = Appraiser(played)
        for race in moments(played):
            die = race.question
            for seat, luck in luck_of(appraiser, race) if die.kind == "die" else ():
                assert sum(luck[face.value] for face in die.options) == pytest.approx(0, abs=1e-9)
                if max(luck.values()) > 1e-3:
                    lively[die.purpose] += 1
                    if lively[die.purpose] <= 10:
                        after = [appraiser.after(race, race.answer(f.answer), seat) for f in die.options]
                        wanted = [fmean(after) - value for value in after]
                        assert [luck[face.value] for face in die.options] == pytest.approx(wanted, abs=1e-9)
    assert set(lively) == {"start", "gear", "collision", "engine", "debris", "pit", "weather"}


@pytest.mark.slow
def test_luck_averages_zero_over_many_races_even_for_poor_drivers():
    start = new_race(SHORT_CIRCUIT, FIELD[:2], laps=1)
    accounts = [account for seed in range(15) for account in review(driven(start, seed, slips=0.3))]
    luck = [account.luck for account in accounts]
    assert stdev(luck) > 0.5
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert fmean(account.choices for account in accounts) < -1


@pytest.mark.parametrize(
    "rules", [{}, {"book": "formula-d"}, {"book": "formula-d-basic"}, {"forgiving": True, "redline": True}]
)
@pytest.mark.slow
def test_alone_luck_and_choices_explain_the_whole_result(rules):
    for seed in range(3):
        race = driven(new_race(SHORT_CIRCUIT, ["Ada"], laps=1, rules=rules), seed, slips=0.3)
        (account,) = review(race)
        cost = Appraiser(race).guide.out_cost if account.fate == "out" else 0
        assert account.par - account.luck - account.choices == pytest.approx(race.round + cost, abs=1e-3)
        assert [balance.round for balance in account.balances] == list(range(race.round + 1))


def test_perfect_driving_loses_nothing_by_choice():
    (account,) = review(driven(new_race(BOARD, ["Ada"], laps=1), seed=5))
    assert account.par == pytest.approx(expected(Problem(BOARD, 1, 50)), abs=1e-3)
    assert (account.choices, account.mistakes) == (pytest.approx(0, abs=1e-6), [])


@pytest.mark.slow
def test_the_three_costliest_decisions_come_worst_first():
    race = driven(new_race(BOARD, FIELD, laps=1, rules={"slipstream": True}), seed=2, slips=0.5)
    appraiser, before = Appraiser(race), list(moments(race))
    for seat, account in enumerate(review(race)):
        losses = []
        for moment, answer in zip(before, race.log, strict=True):
            asked = moment.question
            if asked.kind != "die" and asked.car.seat == seat:
                # Through the engine for every answer, with none of the review's pruning.
                values = [appraiser.after(moment, moment.answer(o.answer), seat) for o in asked.options]
                losses.append(appraiser.after(moment, moment.answer(answer), seat) - min(values))
        assert [each.loss for each in account.mistakes] == pytest.approx(sorted(losses)[:-4:-1], abs=1e-4)
        assert account.choices == pytest.approx(-sum(losses), abs=1e-3)
        assert all(race.log[each.entry] == each.made.answer for each in account.mistakes)


def test_retiring_closes_the_account_as_it_stood():
    race = new_race(BOARD, FIELD[:2], laps=1).answer({"die": 1}).answer(RETIRE)
    stalled, retired = review(race)
    assert (stalled.fate, retired.fate) == ("racing", "retired")
    assert stalled.luck < -0.9
    assert total(retired) == pytest.approx(0, abs=0.01)


@pytest.mark.slow
def test_going_out_early_in_a_long_race_is_no_gain():
    last = next(cell for cell in BOARD.cells.values() if cell.corner and cell.corner.stops > 1)
    car = {"name": "Ada", "cell": last.id, "lap": 1, "gear": 5}
    race = read_record({"board": BOARD.document, "laps": 6, "cars": [car], "round": 3})
    (account,) = review(race.after([{"gear": 6}, {"die": 29}]))
    assert account.fate == "out"
    assert account.choices < -1
    assert account.balances[-1].traffic == pytest.approx(0, abs=1e-3)
