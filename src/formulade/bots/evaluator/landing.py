"""Where a car's next roll may take it, and what it loses if other cars are in the way.

The engine lists the moves once, on an empty road and for a half-worn car, so that most cars share the list.
Other cars then only strike moves from it. That is an estimate, and the net learns how far to trust it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from formulade.bots.solver.solution import Solution
from formulade.engine.board import Board, Cell, mask
from formulade.engine.car import POOL, Car, Compound
from formulade.engine.dice import GEAR_DICE
from formulade.engine.distance import distance
from formulade.engine.driving import look_ahead
from formulade.engine.moves import Move, legal_moves, rolled
from formulade.engine.table import Table
from formulade.engine.tyres import grip

_HALF_WORN = {"tyres": 4, "brakes": 1, POOL: 6}
_A_CELL = 0.02
"""In rounds. Of two moves that are as good alone, a driver takes the longer, to move sooner next round."""
_MOST_REGRET = 1.5
_BLOCKED, _A_CELL_SHORT = 0.3, 0.15
"""What an emergency stop is taken to cost, in rounds."""
LAYERS = LANDS, WANTS, TOUCHES, PASSES = range(4)
"""For each cell: the chance of ending there, the rounds lost if it is taken, and the chances of ending
against it and of driving through it in a corner."""


class Preference(NamedTuple):
    regret: float
    """Rounds more than the best move for that roll."""
    cell: Cell
    length: int
    path: int
    pays: bool


class Hindrance(NamedTuple):
    """What the cars and debris on the road do to one turn, on average over the die."""

    rounds: float = 0
    diverted: float = 0
    pays: float = 0
    blocked: float = 0
    cells_short: float = 0
    touches: float = 0
    debris: float = 0


@lru_cache(maxsize=32)
def mileposts(board: Board) -> tuple[int, dict[Cell, float]]:
    """The cells in a lap, and how far each is past the line, to a fraction of a cell."""
    car = Car("", 0, board.grid[0])
    lap = distance(board, car._replace(lap=1)) - distance(board, car)
    marks = sorted(cell.progress for cell in board.cells_in(board.track))
    return lap, {cell: lap * bisect_left(marks, cell.progress) / len(marks) for cell in board.cells.values()}


def lone_moves(
    solution: Solution, car: Car, raining: bool, rolls: list[int]
) -> Iterator[list[tuple[float, Move]]]:
    """With their values, for each of these rising rolls. The car must have the solution's seat."""
    problem = solution.problem
    tyres = grip(car, raining, problem.rules)
    table = Table(problem.board, problem.rules, problem.laps, "sun", raining, 1, (), 0)
    reach = look_ahead(table, car, rolled(rolls[-1], tyres).depth)
    sheet = solution.sheet(car, raining)

    def value(move: Move) -> float:
        if move.crossings or move.cell.in_pits or move.overshoot or not car.lap or car.fitted > car.lap:
            return solution.after_move(car, move, raining)
        return sheet[move.trail[1].place][solution.slot(car, 0 if move.spins(car) else car.gear, move.cost)]

    for roll in rolls:
        yield [(value(move), move) for move in legal_moves(reach, rolled(roll, tyres), car)]


class Landing:
    def __init__(self, solution: Solution, car: Car, raining: bool) -> None:
        self._cell, die = car.cell, Counter(face.value for face in GEAR_DICE[car.gear])
        lap, along = mileposts(solution.problem.board)
        self._faces: list[tuple[float, int, list[Preference]]] = []
        ends = []
        for roll, moves in zip(die, lone_moves(solution, car, raining, list(die)), strict=True):
            cells = [move.crossings * lap + along[move.cell] - along[car.cell] for _, move in moves]
            ranked = sorted([(value - _A_CELL * cells[n], n) for n, (value, _) in enumerate(moves)])
            wishes = [
                _wish(value - ranked[0][0], moves[n][1])
                for value, n in ranked
                if value - ranked[0][0] < _MOST_REGRET
            ]
            ends += [cells[ranked[0][1]] if moves else roll] * die[roll]
            if wishes:
                self._faces.append((die[roll] / die.total(), roll, wishes))
        self.cells, self.width = sum(ends) / len(ends), (max(ends) - min(ends)) / 2
        """How far it is likely to get, give or take."""
        self.zone = 0
        """The cells where a car or debris may matter."""
        self.pays = sum(chance * wishes[0].pays for chance, _, wishes in self._faces)
        self.in_corner = sum(chance * bool(wishes[0].cell.corner) for chance, _, wishes in self._faces)
        layers: dict[int, float] = defaultdict(float)
        size = len(along)
        for chance, _, wishes in self._faces:
            best = wishes[0]
            for wish in wishes:
                self.zone |= wish.path | wish.cell.touches
            if not best.cell.in_pits:
                (end,) = _numbers(best.cell.bit)
                layers[LANDS * size + end] += chance
                layers[WANTS * size + end] += chance * (wishes[1].regret if wishes[1:] else _MOST_REGRET)
            for number in _numbers(best.cell.touches):
                layers[TOUCHES * size + number] += chance
            for number in _numbers(best.path & corner_cells(solution.problem.board)):
                layers[PASSES * size + number] += chance
        self.slots = np.array(list(layers), np.intp)
        self.weights = np.array(list(layers.values()), np.float32)
        """Those of the `LAYERS` that are not 0."""
        self._longest = max([wish.length for *_, wishes in self._faces for wish in wishes], default=0)
        self._onwards = _stepper(solution.problem.board)

    @lru_cache(maxsize=1 << 13)  # noqa: B019
    def hindrance(self, cars: int, debris: int) -> Hindrance:
        """The lanes' rules are left out of the way round the cars."""
        reached = [self._cell.bit]
        for _ in range(self._longest):
            if not (layer := self._onwards(reached[-1]) & ~cars):
                break
            reached.append(layer)
        rounds = diverted = pays = blocked = cells_short = touches = met = 0.0
        for chance, roll, wishes in self._faces:
            best = wishes[0]
            for wish in wishes:
                if wish.length < len(reached) and reached[wish.length] & wish.cell.bit:
                    rounds += chance * wish.regret
                    diverted += chance * (wish is not best)
                    pays += chance * (wish.pays - best.pays)
                    touches += chance * bool(wish.cell.touches & cars)
                    met += chance * (wish.path & debris).bit_count()
                    break
            else:
                short = max(roll + 1 - len(reached), 0)
                rounds += chance * (min(_BLOCKED + _A_CELL_SHORT * short, _MOST_REGRET) if short else 1)
                blocked += chance * bool(short)
                cells_short += chance * min(short, 8) / 4
                diverted, pays, touches = diverted + chance, pays + chance, touches + chance
        return Hindrance(rounds, diverted, pays, blocked, cells_short, touches, met)


def landing_of(solution: Solution, car: Car, gear: int, raining: bool) -> Landing:
    stops = min(car.stops, car.cell.corner.stops) if car.cell.corner else 0
    fitted = 1 if car.compound == "hard" else car.fitted
    return _landing(solution, car.cell, car.lap, gear, stops, car.compound, fitted, raining)


@lru_cache(maxsize=4096)
def _landing(
    solution: Solution,
    cell: Cell,
    lap: int,
    gear: int,
    stops: int,
    compound: Compound,
    fitted: int,
    rain: bool,
) -> Landing:
    new = _half_worn(solution)
    car = new._replace(compound=compound, fitted=fitted).driven(cell, lap, gear, stops)
    return Landing(solution, car, rain)


@lru_cache(maxsize=32)
def _half_worn(solution: Solution) -> Car:
    new = solution.problem.car
    return new._replace(
        wear={part: min(left, _HALF_WORN.get(part, left)) for part, left in new.build.items()}
    )


def _wish(regret: float, move: Move) -> Preference:
    path, (_, end, rest) = 0, move.trail
    while rest:
        path |= end.cell.bit
        _, end, rest = rest
    return Preference(regret, move.cell, path.bit_count(), path, not move.free)


def _numbers(cells: int) -> Iterator[int]:
    while cells:
        yield (number := cells.bit_length() - 1)
        cells ^= 1 << number


@lru_cache(maxsize=32)
def corner_cells(board: Board) -> int:
    return mask(cell for cell in board.cells.values() if cell.corner)


@lru_cache(maxsize=32)
def _stepper(board: Board) -> Callable[[int], int]:
    """From a set of cells to those one step on."""
    following = [mask(cell.next) for cell in board.cells.values()]
    return lru_cache(maxsize=1 << 13)(lambda cells: reduce(or_, [following[n] for n in _numbers(cells)]))
