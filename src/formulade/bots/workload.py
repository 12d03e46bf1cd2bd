"""What the bots' solutions will cost, for a server that must refuse a race before it begins."""

import gc
import json
from dataclasses import replace
from functools import lru_cache

from formulade.bots.guide import HORIZON, MOST_STATES
from formulade.bots.solver.cache import solve_and_store
from formulade.bots.solver.gauges import GEARS, states_of
from formulade.bots.solver.places import Places
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.stints import Stints
from formulade.engine.board import Board
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import compounds
from formulade.errors import FormuladeError

MOST_VALUES = 150_000_000
"""In one solution, which bounds its time and memory."""


def _check(problem: Problem, states: int) -> None:
    # Not `places_of`, whose cache would keep each board, and all the paths found on it, in a worker.
    nodes = Places(problem.board, problem.seat).nodes
    if sum(map(len, Stints(problem).by_lap)) * nodes * GEARS * states > MOST_VALUES:
        raise FormuladeError(
            "This circuit is too large for the computer drivers and the coach. "
            "Try fewer laps, no tyre compounds, or a smaller circuit."
        )


@lru_cache(maxsize=64)
def check_workload(board: Board, laps: int, rules: Rules) -> None:
    """For any build and tyres, as seats and cars may still change. It solves nothing."""
    for compound in compounds(rules):
        old_tyres = laps > HORIZON and compound != "hard"
        problem = Problem(
            board, min(laps, HORIZON), rules=rules, compound=compound, simple_stops=True, old_tyres=old_tyres
        )
        _check(problem, min(states_of(problem.car.build), MOST_STATES) if rules.pooled else MOST_STATES)


@lru_cache(maxsize=1)
def _same_board(document: str) -> Board:
    # A board's paths refer to each other, and the solver seldom lets the collector run.
    gc.collect()
    return Board(json.loads(document))


def solve_packed(problem: Problem) -> bytes:
    """A problem from another process brings a copy of its board, but the moves found are kept by board."""
    problem = replace(problem, board=_same_board(json.dumps(problem.board.document)))
    _check(problem, states_of(problem.car.build))
    return solve_and_store(problem)
