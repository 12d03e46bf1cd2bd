"""What perfect driving looks like over the first lap, from many races that follow a solution."""

from collections import Counter, defaultdict
from math import log
from random import Random
from statistics import fmean, median_low
from typing import NamedTuple

from formulade.bots.lone import follow
from formulade.bots.solver.solution import Solution
from formulade.circuits.drawing.racing_line import Leg
from formulade.engine.board import Board

RACES = 300


class BestLine(NamedTuple):
    legs: list[Leg]
    """The moves of one typical lap."""
    gears: dict[str, int]
    """For each cell where a turn often begins, the gear most often taken there."""


def best_line(solution: Solution) -> BestLine:
    rng = Random(0)
    laps = [_first_lap(solution, rng) for _ in range(RACES)]
    taken: dict[str, Counter[int]] = defaultdict(Counter)
    for legs, _ in laps:
        for leg in legs:
            taken[leg.path[0]][leg.gear] += 1
    whole = [legs for legs, survived in laps if survived] or [legs for legs, _ in laps]
    usual = median_low(map(len, whole))
    typical = max(
        (legs for legs in whole if len(legs) == usual),
        key=lambda legs: fmean([log(taken[leg.path[0]][leg.gear]) for leg in legs] or [0]),
    )
    often = {cell: gears for cell, gears in taken.items() if gears.total() >= RACES / 100}
    return BestLine(typical, {cell: gears.most_common(1)[0][0] for cell, gears in often.items()})


def _up_to_the_line(board: Board, leg: Leg) -> Leg:
    """The rest would be drawn over the start."""
    past = (n for n, cell in enumerate(leg.path) if n and board.cells[cell].bit & board.past_the_line)
    return leg._replace(path=leg.path[: next(past) + 1])


def _first_lap(solution: Solution, rng: Random) -> tuple[list[Leg], bool]:
    """Its moves, and whether the car got round."""
    legs, gear = [], 1
    for race in follow(solution, rng):
        legs += [Leg(gear, event["path"]) for event in race.events if event["type"] == "move"]
        (car,) = race.cars
        if car.lap > 1:
            return [*legs[:-1], _up_to_the_line(race.board, legs[-1])], True
        gear = car.gear or 1
    return legs, False
