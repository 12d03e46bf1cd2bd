"""A problem that a person sets: whether it is small enough, and what its answer means."""

from dataclasses import replace

from formulade.bots.guide import CARE, LEAST_OUT_COST, MOST_STATES, careful_guide
from formulade.bots.solver.cache import expected
from formulade.bots.solver.gauges import GEARS, cut_down, states_of
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.routes import routes_for
from formulade.bots.solver.stints import Stints
from formulade.engine.car import stock_build
from formulade.errors import FormuladeError

MOST_WEAR_STATES = 20_000
MOST_VALUES = 700_000_000
"""Worked out in all, which bounds the time."""
MOST_VALUES_HELD = 300_000_000
"""At four bytes each, which bounds the memory."""
_NUDGE = 0.25


def check_size(problem: Problem) -> None:
    car = problem.car
    states = states_of(car.build) * (car.mechanics + 1)
    if states <= MOST_WEAR_STATES:
        routes, by_lap = routes_for(problem.board, problem.rules, car), Stints(problem).by_lap
        sheet = routes.nodes * GEARS * states
        held = (min(routes.most_crossings, problem.laps) + 1) * max(map(len, by_lap)) * sheet
        if held <= MOST_VALUES_HELD and sum(map(len, by_lap[1:])) * sheet <= MOST_VALUES:
            return
    raise FormuladeError(
        "This race is too large to solve. Try fewer laps or points, settled weather, or simple stops."
    )


def crashes_on_purpose(problem: Problem) -> bool:
    """Whether going out is so cheap that the best driver ends most races that way."""
    value = expected(problem)
    # Even the quickest crash takes a round, so below this a second solution is not needed.
    if value < problem.out_cost + 1:
        return False
    # The value rises with the cost of going out by the chance of it.
    chance = (expected(replace(problem, out_cost=problem.out_cost + _NUDGE)) - value) / _NUDGE
    return chance > 0.5


def with_usual_out_cost(problem: Problem) -> Problem:
    """The bots' cost. They set it for a dry race in a stock car, so a slower one may need a multiple."""
    least = replace(problem, out_cost=LEAST_OUT_COST + CARE)
    # Their cost rises only with a longer race. That is plain from this solution, which saves making theirs.
    is_stock = problem.car.build == stock_build(problem.rules) and problem.compound == "hard"
    if problem.laps == 1 and is_stock and expected(least) < LEAST_OUT_COST:
        return least
    usual = round(careful_guide(problem.board, problem.rules, problem.laps).whole_out_cost())
    choices = [replace(problem, out_cost=usual * times) for times in (1, 2, 4)]
    # Going out must cost more than the whole race. If no cost does, the car can hardly finish at all.
    return next((each for each in choices if expected(each) < each.out_cost), choices[0])


def for_drawing(problem: Problem, crashes: bool) -> Problem:
    """One with much the same first lap that is small enough to keep whole, and in which finishing pays."""
    laps = min(problem.laps, 2)
    return replace(
        problem,
        laps=laps,
        out_cost=careful_guide(problem.board, problem.rules, laps).out_cost if crashes else problem.out_cost,
        build=tuple(cut_down(problem.car.build, MOST_STATES).items()),
        simple_stops=True,
    )
