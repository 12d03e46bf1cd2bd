from math import isfinite
from random import Random

import pytest

from formulade import new_race
from formulade.bots.builds import suggested_build
from formulade.bots.guide import Guide
from formulade.bots.solver.cache import expected
from formulade.bots.solver.problem import Problem
from formulade.circuits.board_file import read_board
from formulade.engine.car import PARTS, VITAL_PARTS, check_build, stock_build
from formulade.engine.gears import shifts
from formulade.engine.rulebook import Rules
from formulade.records.reader import RulesFile
from tests.bots.solver.tiny_boards import loop
from tests.engine.mixes import random_rules
from tests.engine.odd_boards import odd_board

BOARD = loop(30, 1, [(8, 11, 1), (18, 22, 2)], pit_entry=26)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_any_car_that_a_record_can_hold_has_sane_values(seed):
    rng = Random(seed)
    board, laps = read_board(odd_board(seed)), rng.choice([1, 2, 6])
    house = random_rules(rng) | {"points": rng.choice([8, 12])}
    rules, weather = RulesFile(**house).rules(), rng.choice(["sun", "rain"])
    guide, compound = Guide(board, rules, laps), rng.choice(["hard", "soft", "wet"])
    for _ in range(40):
        wear = {part: rng.randint(part in VITAL_PARTS, most) for part, most in stock_build(rules).items()}
        entries = [
            {"name": name, "cell": cell, "wear": wear, "compound": compound}
            | {key: rng.randrange(top) for key, top in (("lap", 8), ("fitted", 8), ("gear", 7), ("stops", 5))}
            for name, cell in zip("AB", rng.sample(list(board.cells), 2), strict=True)
        ]
        race = new_race(board, entries, laps=laps, weather=weather, rules=house)
        for _ in range(12):
            if not race.question:
                break
            kind, car, options, _, _ = race.question
            values = [guide.after_shift(car, shift, race.raining) for shift in shifts(board, car)]
            values.append(guide.waiting(car, race.raining))
            if kind in ("move", "slipstream"):
                values += [guide.after_move(car, m, race.raining, True) for m in options if not m.finishes]
            assert all(isfinite(value) and value > 0.999 for value in values), car
            race = race.answer(rng.choice(options).answer)


def test_old_softs_are_still_old_in_a_long_race():
    guide = Guide(BOARD, Rules(compounds=True), 10)
    car = Problem(BOARD, 10, compound="soft").car.driven(BOARD.cells["0/1"], 5, 3, 0)
    assert guide.waiting(car._replace(fitted=1), False) > guide.waiting(car._replace(fitted=5), False)


def test_a_huge_build_is_cut_down_to_size():
    rules = Rules(points=99)
    car = Problem(BOARD, 1, rules=rules).car
    assert 1 < Guide(BOARD, rules, 1).waiting(car, False) <= expected(Problem(BOARD, 1))


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules("formula-d", points=24), Rules("formula-d-basic"), Rules(stock_only=True)]
    + [Rules(points=total) for total in (6, 7, 99)],
)
def test_a_suggested_build_is_legal_and_fit_for_traffic(rules):
    build = suggested_build(BOARD, 2, rules)
    check_build("It", build, rules)
    assert all(build[part] >= points for part, points in stock_build(rules).items() if part in VITAL_PARTS)


def test_the_suggested_build_is_the_best_of_all():
    rules = Rules(points=8)
    builds = [{part: 1 + (part == a) + (part == b) for part in PARTS} for a in PARTS for b in PARTS]
    values = [expected(Problem(BOARD, 1, 30, rules, tuple(build.items()))) for build in builds]
    best = suggested_build(BOARD, 1, rules, alone=True, out_cost=30)
    assert values[builds.index(best)] == pytest.approx(min(values))
    assert min(values) < max(values)
