from fractions import Fraction

import pytest

from formulade import new_race
from formulade.bots.coaching.coach import advise
from formulade.bots.coaching.judges import LoneJudge
from formulade.engine import odds
from formulade.errors import FormuladeError
from formulade.records.reader import read_record
from tests.bots.studies import BOARD, FIELD, driven, moments

STRAIGHT = next(cell for cell in BOARD.cells.values() if cell.lane == 1 and cell.to_corner == 12)


def position(*cars, **fields):
    entries = [{"name": name, "lap": 1, **car} for name, car in zip(FIELD, cars, strict=False)]
    return read_record({"board": BOARD.document, "laps": 1, "round": 3, "cars": entries, **fields})


def test_alone_the_gears_are_worth_what_the_solver_says():
    race = position({"cell": STRAIGHT.id, "gear": 4})
    guide, car = LoneJudge(race).guide, race.cars[0]
    solved = {shift.gear: guide.after_shift(car, shift, False) for shift in race.question.options}
    ranking = advise(race)
    assert [each.answer["gear"] for each in ranking] == sorted(solved, key=solved.get)
    assert [each.rounds for each in ranking] == pytest.approx(sorted(solved.values()), abs=1e-4)
    assert (ranking[0].loss, ranking[0].big_mistake, ranking[-1].big_mistake) == (0, False, True)


def test_a_gear_that_must_crash_has_all_the_risk():
    chicane = next(cell for cell in BOARD.cells.values() if cell.corner and cell.corner.stops > 1)
    ranking = advise(position({"cell": chicane.id, "gear": 5}))
    sixth = next(each for each in ranking if each.answer == {"gear": 6})
    assert (sixth.risk, sixth.facts["chances"]) == (pytest.approx(1, abs=1e-3), [("out", 1, 1)])
    assert ranking[0].risk < 0.5
    forgiven = advise(position({"cell": chicane.id, "gear": 5}, rules={"forgiving": True}))
    assert {each.risk for each in forgiven} == {0}


@pytest.mark.slow
def test_a_race_slowed_by_rain_is_still_worth_finishing():
    race = position({"cell": BOARD.grid[0].id, "lap": 0, "gear": 1}, laps=2, weather="rain")
    best = advise(race)[0]
    assert best.risk < 0.2
    assert best.rounds < LoneJudge(race).guide.out_cost


def test_a_wall_of_cars_changes_the_advice():
    far = STRAIGHT.ahead.ahead.ahead
    wall = [cell for cell in BOARD.cells.values() if abs(cell.progress - far.progress) < 0.6]
    me = {"cell": STRAIGHT.id, "gear": 4, "lap": 1}
    # They are a lap down, so it is not their turn.
    blocked = advise(position(me, *({"cell": c.id, "lap": 0, "gear": 1} for c in wall if not c.in_pits)))
    free = advise(position(me))
    assert blocked[0].answer["gear"] < free[0].answer["gear"]


@pytest.mark.slow
def test_every_kind_of_choice_is_ranked_with_true_odds():
    kinds = set()
    # Worn tyres send cars to the pits.
    cars = [{"name": name, "wear": {"tyres": 1}} for name in FIELD]
    start = read_record({"board": BOARD.document, "laps": 2, "cars": cars, "rules": {"slipstream": True}})
    for seed in (0, 1):
        played = driven(start, seed, slips=0.1)
        for n, race in enumerate(moments(played)):
            asked = race.question
            if asked.kind == "die" or (asked.kind in ("gear", "move") and n % 25):
                continue
            kinds.add(asked.kind)
            ranking = advise(race)
            assert sorted(str(a.answer) for a in ranking) == sorted(str(o.answer) for o in asked.options)
            if asked.kind == "gear":
                prospects = odds.prospects(race, asked.car, asked.options)
                for advice in ranking:
                    rolls = prospects[advice.facts["gear"]]
                    chances = {outcome: Fraction(*ratio) for outcome, *ratio in advice.facts["chances"]}
                    out = Fraction(sum(r.faces for r in rolls if not r.moves), sum(r.faces for r in rolls))
                    assert (sum(chances.values()), chances.get("out", 0)) == (1, out)
                    assert advice.risk >= out - 1e-3
                    free = sum(r.faces for r in rolls if odds.outcome(asked.car, r.moves) == "corner")
                    in_the_corner = Fraction(free, sum(r.faces for r in rolls))
                    assert "box" in chances or chances.get("corner", 0) == in_the_corner
    assert kinds == {"gear", "move", "slipstream", "pit"}


def test_a_die_gets_no_advice():
    with pytest.raises(FormuladeError, match="no choice"):
        advise(new_race(BOARD, ["Ada"]))
