from dataclasses import replace
from random import Random

import pytest

from formulade.bots.solver.cache import expected, solution_for
from formulade.bots.solver.problem import Problem
from formulade.circuits.board_file import read_board
from formulade.engine.rulebook import Rules
from tests.bots.solver.plain_search import PlainSearch
from tests.bots.solver.tiny_boards import loop
from tests.engine.odd_boards import odd_board

SMALL = (("tyres", 2), ("brakes", 1), ("fuel", 1), ("engine", 2))
TINY = (("tyres", 2), ("brakes", 1), ("fuel", 0), ("engine", 1))
ONE_BRAKE = (("tyres", 1), ("brakes", 1), ("fuel", 0), ("engine", 1))
TWO_ENGINES = (("tyres", 1), ("brakes", 0), ("fuel", 0), ("engine", 2))
ONLY_TYRES = (("tyres", 3), ("brakes", 0), ("fuel", 0), ("engine", 1))
POOL = (("pool", 4),)

# Long enough for top gear, with its engine tests and its weather.
FAST = loop(64, 1, [(40, 47, 1), (52, 56, 2)])
TWISTY = loop(18, 2, [(4, 6, 1), (9, 13, 2)])
BOX_BEFORE_LINE = loop(16, 1, [(3, 5, 1), (8, 10, 1)], pit_entry=12)
BOX_AFTER_LINE = loop(16, 1, [(6, 8, 1), (10, 12, 1)], pit_entry=15)
FAST_WITH_PITS = loop(34, 1, [(20, 26, 1)], pit_entry=30)
SHORT = loop(11, 1, [(3, 5, 1)], pit_entry=7)
ROUNDABOUT = loop(5, 1, [], pit_entry=0)

ADVANCED, BASIC = Rules("formula-d"), Rules("formula-d-basic")
ADVANCED_TYRES = replace(ADVANCED, compounds=True, emergency_braking=False)
COMPOUNDS, FORGIVING = Rules(compounds=True), Rules(forgiving=True)

EXACT = {
    "sun": Problem(FAST, 1, build=SMALL),
    "rain": Problem(FAST, 1, build=SMALL, weather="rain"),
    "changeable": Problem(FAST, 1, build=TWO_ENGINES, weather="changeable"),
    "lanes": Problem(TWISTY, 1, build=SMALL),
    "lanes in rain": Problem(TWISTY, 1, build=SMALL, weather="rain"),
    "free to crash": Problem(TWISTY, 1, 0, build=TINY),
    "softs": Problem(FAST, 1, 30, COMPOUNDS, SMALL, compound="soft"),
    "wets": Problem(TWISTY, 1, 30, COMPOUNDS, SMALL, "rain", "wet"),
    "advanced": Problem(TWISTY, 1, 30, ADVANCED, SMALL),
    "advanced in rain": Problem(FAST, 1, 30, ADVANCED, TWO_ENGINES, "rain"),
    "advanced wets": Problem(SHORT, 3, 30, ADVANCED_TYRES, ONLY_TYRES, "sun", "wet"),
    "emergency braking": Problem(TWISTY, 1, 30, Rules(emergency_braking=True), SMALL, "rain"),
    "advanced, brakes only": Problem(FAST, 1, 30, replace(ADVANCED, emergency_braking=False), TINY),
    "basic": Problem(FAST, 1, 30, BASIC, POOL),
    "basic stops": Problem(BOX_BEFORE_LINE, 3, 30, BASIC, POOL),
    "qualifying": Problem(FAST, 1, 30, Rules(qualifying=True), TWO_ENGINES, "changeable"),
    "box before the line": Problem(BOX_BEFORE_LINE, 2, build=SMALL),
    "box after the line": Problem(BOX_AFTER_LINE, 2, build=SMALL, weather="rain"),
    "repairs": Problem(BOX_BEFORE_LINE, 3, build=ONE_BRAKE),
    "changes of compound": Problem(SHORT, 3, 30, COMPOUNDS, ONLY_TYRES, compound="soft"),
    "pit gear": Problem(FAST_WITH_PITS, 2, 30, Rules(pit_gear=3), TINY),
    "many laps in a move": Problem(ROUNDABOUT, 12, 30, Rules(pit_gear=1), TWO_ENGINES),
    "forgiving": Problem(FAST, 1, 30, FORGIVING, TWO_ENGINES),
    "forgiving in rain": Problem(TWISTY, 1, 30, FORGIVING, SMALL, "rain"),
    "forgiving stops": Problem(BOX_AFTER_LINE, 2, 30, FORGIVING, TINY, "rain"),
    "redline in one lane": Problem(FAST, 1, 30, Rules(redline=True), TWO_ENGINES),
}
APPROXIMATE = {
    "settling weather": Problem(FAST, 1, 30, ADVANCED, TWO_ENGINES, "changeable"),
    "tyres for the weather": Problem(FAST_WITH_PITS, 2, 30, COMPOUNDS, TWO_ENGINES, "changeable"),
    "forgiven weather": Problem(FAST, 1, 30, FORGIVING, TWO_ENGINES, "changeable"),
    "redline": Problem(TWISTY, 1, 30, Rules(redline=True), (*ONE_BRAKE[:3], ("engine", 2))),
}


def assert_same_as_search(problem):
    search, solution = PlainSearch(problem), solution_for(problem)
    assert expected(problem) == pytest.approx(search.from_pole(), abs=1e-4)
    assert expected(problem) == solution.from_pole()
    for car, raining, value in search.turns.values():
        assert solution.waiting(car, raining) == pytest.approx(value, abs=1e-4), car


@pytest.mark.parametrize("name", EXACT)
@pytest.mark.slow
def test_every_position_has_the_value_that_a_plain_search_finds(name):
    assert_same_as_search(EXACT[name])


@pytest.mark.parametrize("name", APPROXIMATE)
@pytest.mark.slow
def test_an_approximation_is_declared_and_close(name):
    problem = APPROXIMATE[name]
    assert problem.approximations
    assert expected(problem) == pytest.approx(PlainSearch(problem).from_pole(), rel=0.01)


def odd_problem(seed):
    rng = Random(seed)
    documents = (odd_board(rng.randrange(10_000)) for _ in range(100))
    board = read_board(next(document for document in documents if len(document["cells"]) < 45))
    rules = Rules(
        rng.choice(["formula-de", "formula-d", "formula-d-basic"]),
        pit_gear=rng.choice([None, 2]),
        forgiving=rng.random() < 0.25,
    )
    weather = rng.choice(["sun", "rain"]) if rules.has_weather else "sun"
    return Problem(board, 2, 30, rules, (("pool", 3),) if rules.pooled else TINY, weather)


@pytest.mark.parametrize("seed", [1, 8, 9, 13, 15])
@pytest.mark.slow
def test_odd_boards(seed):
    assert_same_as_search(odd_problem(seed))
