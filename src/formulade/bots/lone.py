"""Races of one car that follows its solution."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from formulade.bots.guide import rolled_flat_out
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution
from formulade.engine.race import Race, Start
from formulade.engine.table import Option


def on_pole(problem: Problem) -> Race:
    return Race(Start(problem.board, (problem.car,), problem.laps, problem.rules, problem.weather))


def best_option(solution: Solution, race: Race) -> Option:
    """For a question that is not a die."""
    assert race.question is not None
    options: tuple[Option, ...] = race.question.options
    values = _values(solution, race)
    return options[values.index(min(values))]


def follow(solution: Solution, rng: Random) -> Iterator[Race]:
    """Every moment of one race, the last included. Debris does no harm, as in the solution."""
    race = on_pole(solution.problem)
    while question := race.question:
        yield race
        if question.kind != "die":
            option = best_option(solution, race)
        else:
            option = question.options[-1] if question.purpose == "debris" else rng.choice(question.options)
        race = race.answer(option.answer)
    yield race


def _values(solution: Solution, race: Race) -> list[float]:
    """Of each option: for a gear with this turn included, and otherwise once it is over."""
    assert race.question is not None
    kind, car, options, _, _ = race.question
    if kind == "gear":
        return [solution.after_shift(car, shift, race.raining) for shift in options]
    if kind == "move":
        flat_out = rolled_flat_out(race)
        return [solution.after_move(car, move, race.raining, flat_out) for move in options]
    return [_to_the_next_turn(solution, race.answer(option.answer)) for option in options]


def _to_the_next_turn(solution: Solution, race: Race) -> float:
    question = race.question
    if question is None:
        return solution.problem.out_cost * (race.cars[0].status == "out")
    if question.kind == "gear":
        return solution.waiting(question.car, race.raining)
    if question.purpose == "debris":
        return _to_the_next_turn(solution, race.answer(question.options[-1].answer))
    values = _values(solution, race)
    return fmean(values) if question.kind == "die" else min(values)
