"""The backward pass. Cars only move forwards, so each place needs only places that are already valued."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from formulade.bots.solver.gauges import GEARS, Gauges, Slots
from formulade.bots.solver.packing import Values, packed, part_number, squeezed
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.routes import THROWS, Routes, ThrowMoves, routes_for
from formulade.bots.solver.stints import Stint, Stints
from formulade.engine.board import Cell
from formulade.engine.car import Compound, stops_owed
from formulade.engine.damage import at_stake
from formulade.engine.dice import BLACK_DIE, FLYING_START_CELLS, GEAR_DICE, rain_after, start_result
from formulade.engine.gears import PIT_EXIT_GEAR
from formulade.engine.moves import Stride
from formulade.engine.pits import exit_cells, pit_stops, rolls_to_leave, serviced
from formulade.engine.tyres import grip

_CHANCES = np.array(
    [
        [
            (g == gear) * sum(face.value == roll for face in GEAR_DICE[g]) / len(GEAR_DICE[g])
            for g, roll in THROWS
        ]
        for gear in range(GEARS)
    ],
    np.float32,
)
_CRAWL = THROWS.index((1, 1))
_MOST_SPINS_IN_A_ROW = 40
"""A forgiven car may spin on the spot again and again. Its chance of more than this is below rounding."""


def _skies_after(problem: Problem, raining: bool) -> Counter[bool]:
    """How many faces of the black die leave the track wet, and how many dry."""
    return Counter(
        rain_after(problem.board, face.value, raining, problem.rules) if problem.skies[1:] else raining
        for face in BLACK_DIE
    )


@contextmanager
def _without_the_collector() -> Iterator[None]:
    """Solving makes millions of tuples and no garbage cycles, so collecting would only take time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_the_collector()
def solve(problem: Problem) -> bytes:
    """The packed solution."""
    routes = routes_for(problem.board, problem.rules, problem.car)
    with routes.lock:
        return _Sweep(problem, routes).run()


class _Sweep:
    """Values are rounds still to drive, the present one included.

    `_waiting` is before the gear is chosen, by lap, stint, node and slot. A lap's memory is used again for an
    earlier one. What is kept is the value once the gear is paid for, since the other follows from it.
    """

    def __init__(self, problem: Problem, routes: Routes) -> None:
        self._problem, self._routes = problem, routes
        self._gauges = gauges = Gauges(problem)
        self._stints = Stints(problem)
        self._most_crossings = min(routes.most_crossings, problem.laps)
        shape = (self._most_crossings + 1, self._stints.width, routes.nodes, gauges.block)
        self._waiting: Values = np.zeros(shape, np.float32)
        self._runs = self._waiting.reshape(-1, gauges.run)
        self._in_gear: Values = np.full(gauges.block, np.inf, np.float32)
        self._kept: dict[int, bytes] = {}
        self._tolls: Slots = np.empty((0, gauges.size // gauges.run), np.intp)
        self._strained = gauges.after_strain()
        self._jobs = self._pit_jobs()
        self._skies = {raining: _skies_after(problem, raining) for raining in problem.skies}
        self._blocks: dict[tuple[int, int, bool], Slots] = {}

    def run(self) -> bytes:
        problem, routes = self._problem, self._routes
        for lap in range(problem.laps, -1, -1):
            stints = self._stints.by_lap[lap]
            self._blocks.clear()
            for stint in stints:
                sheet = self._sheet(stint)
                sheet[routes.flag_node] = 0
                sheet[:, self._gauges.never :] = np.inf
                sheet[:, self._gauges.out :] = problem.out_cost
            for cell in routes.cells if lap else filter(routes.on_the_grid.__contains__, routes.cells):
                for stops in range(cell.corner.stops if cell.corner else 0, -1, -1):
                    for stint in stints:
                        # Tyres fitted for the next lap are met only between the box and the line.
                        if not lap or stint.car.fitted <= lap or cell in routes.out_of_the_pits:
                            self._value_place(stint, cell, stops)
                if cell is routes.box:
                    self._value_box(stints)
        sheets = 0 if problem.pole_only else self._stints.sheets
        return packed(self._from_pole(), self._kept, part_number(sheets, routes.nodes, 0))

    def _keep(self, stint: Stint, node: int, values: Values) -> None:
        if not self._problem.pole_only:
            number = part_number(self._stints.sheet(stint), self._routes.nodes, node)
            self._kept[number] = squeezed(values[: self._gauges.never])

    def _sheet(self, stint: Stint) -> Values:
        sheet: Values = self._waiting[stint.car.lap % len(self._waiting), stint.number]
        return sheet

    def _block_starts(self, stint: Stint, raining: bool) -> Slots:
        """The first run in memory of each end of a move from this stint."""
        car, (held, width, nodes, block) = stint.car, self._waiting.shape
        if (car.lap, stint.number, raining) not in self._blocks:
            laps = range(car.lap, min(car.lap + self._most_crossings, self._problem.laps) + 1)
            sheets = [
                n % held * width + self._stints.of(n, car.compound, car.fitted, raining).number for n in laps
            ]
            starts = (np.array(sheets)[:, None] * nodes + np.arange(nodes)).ravel() * (
                block // self._gauges.run
            )
            self._blocks[car.lap, stint.number, raining] = starts
        return self._blocks[car.lap, stint.number, raining]

    def _best(self, stint: Stint, choices: ThrowMoves, throws: int) -> Values:
        """For each throw and state of wear, the value after the best move; infinite if there is none."""
        if fresh := self._routes.tolls[len(self._tolls) // GEARS :]:
            self._tolls = np.vstack([self._tolls, *(self._gauges.after_move(*toll) for toll in fresh)])
        runs, calm, size = self._tolls[choices.tolls], choices.first_flat_out, self._gauges.size
        starts = self._block_starts(stint, stint.raining)[choices.ends, None]
        values = self._runs.take(runs + starts, axis=0, mode="clip").reshape(-1, size)
        if calm < len(runs):
            values[calm:] = self._after_flat_out(stint, choices.ends[calm:], runs[calm:])
        best = np.full((throws, size), np.inf, np.float32)
        least = np.minimum.reduce
        for throw, first, last in choices.throws:
            least(values[first:last], 0, None, best[throw])
        return best

    def _after_flat_out(self, stint: Stint, ends: NDArray[np.int32], runs: Slots) -> Values:
        """The move is chosen first. Then come the engine's test and the weather."""
        problem, run = self._problem, self._gauges.run
        risk = at_stake("engine", problem.rules, stint.raining)[1] / len(BLACK_DIE)
        slots = (runs[:, :, None] * run + np.arange(run)).reshape(len(runs), -1)
        strained = np.where(
            self._routes.on_track[ends % self._routes.nodes, None], self._strained[slots], slots
        )
        total = np.zeros(slots.shape, np.float32)
        for raining, faces in self._skies[stint.raining].items():
            starts = self._block_starts(stint, raining)[ends, None] * run
            for chance, reached in ((1 - risk, slots), (risk, strained)):
                if chance:
                    total += chance * faces / len(BLACK_DIE) * self._waiting.take(reached + starts)
        return total

    def _value_place(self, stint: Stint, cell: Cell, stops: int) -> None:
        problem, routes, size, car = self._problem, self._routes, self._gauges.size, stint.car
        hold = grip(car, stint.raining, problem.rules)
        best = self._best(stint, routes.rolled_from(cell, stops, hold, car.lap, problem.laps), len(THROWS))
        if problem.rules.forgiving and hold.slide and not stops_owed(car.driven(cell, car.lap, 1, stops)):
            # A 1 in 1st that has no move is driven without the slide.
            crawl = routes.sent_from(cell, stops, Stride("start", 1, hold.factor), 1, car.lap, problem.laps)
            np.copyto(best[_CRAWL], self._best(stint, crawl, 1)[0], where=np.isinf(best[_CRAWL]))
        place, sheet, stuck = routes.place(cell, stops), self._sheet(stint), np.isinf(best)
        in_gear = self._in_gear
        shifts = self._gauges.box_shifts if cell is routes.box else self._gauges.shifts

        def settle(without_a_move: Values | float) -> None:
            # A matrix product would wake a thread on every core, for nothing.
            by_gear = np.einsum("gt,ts->gs", _CHANCES, np.where(stuck, without_a_move, best))
            in_gear[: GEARS * size] = 1 + by_gear.ravel()
            sheet[place, : GEARS * size] = in_gear.take(shifts).min(axis=1).ravel()

        spun_at = routes.place(cell, stops + 1)
        if problem.rules.forgiving and spun_at == place:
            sheet[place, :size] = 0
            # Only in its box may a standing car take more than 1st.
            again = cell is routes.box or stuck[_CHANCES[1] > 0].any()
            for _ in range(_MOST_SPINS_IN_A_ROW if again else 1):
                settle(sheet[place, :size])
        settle(sheet[spun_at, :size] if problem.rules.forgiving else problem.out_cost)
        self._keep(stint, place, in_gear)

    def _sent(self, stint: Stint, cell: Cell, stride: Stride, gear: int, stops: int = 0) -> Values:
        problem = self._problem
        stride = stride._replace(factor=grip(stint.car, stint.raining, problem.rules).factor)
        (best,) = self._best(
            stint, self._routes.sent_from(cell, stops, stride, gear, stint.car.lap, problem.laps), 1
        )
        stuck = self._standing(stint, cell, stops + 1) if problem.rules.forgiving else problem.out_cost
        return np.where(np.isinf(best), stuck, best)

    def _standing(self, stint: Stint, cell: Cell, stops: int = 0) -> Values:
        return self._sheet(stint)[self._routes.place(cell, stops), : self._gauges.size]

    def _pit_jobs(self) -> dict[tuple[Compound, bool], tuple[list[int], list[int]]]:
        """For each compound and way of leaving: the states that can have such a stop, and those it gives."""
        jobs: dict[tuple[Compound, bool], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        rules, board = self._problem.rules, self._problem.board
        for state, car in enumerate(self._gauges.cars):
            for stop in pit_stops(car, rules):
                if stop.compound in self._stints.compounds:
                    before, after = jobs[stop.compound, rolls_to_leave(stop, rules)]
                    before.append(state)
                    after.append(self._gauges.state(serviced(board, car, stop)))
        return jobs

    def _value_box(self, stints: list[Stint]) -> None:
        """Arriving there: the best stop, and whatever comes of it in the same turn."""
        problem, box, size = self._problem, self._routes.box, self._gauges.size
        assert box is not None
        exits = Counter(exit_cells(face.value) for face in BLACK_DIE)
        arriving = stints[0].car._replace(cell=box)
        fitted = serviced(problem.board, arriving, pit_stops(arriving, problem.rules)[0]).fitted
        for raining in problem.skies:
            best = np.full(size, np.inf, np.float32)
            for (compound, rolls), (before, after) in self._jobs.items():
                stint = self._stints.of(arriving.lap, compound, fitted, raining)
                left = standing = self._standing(stint, box)
                if rolls:
                    ways = (
                        faces
                        * (self._sent(stint, box, Stride("pit_exit", n, 1), PIT_EXIT_GEAR) if n else standing)
                        for n, faces in exits.items()
                    )
                    left = np.sum(list(ways), axis=0) / len(BLACK_DIE)
                np.minimum.at(best, before, left[after])
            for stint in stints:
                if stint.raining == raining:
                    self._sheet(stint)[self._routes.box_node, : GEARS * size] = np.tile(best, GEARS)
                    self._keep(stint, self._routes.box_node, np.tile(best, GEARS))

    def _from_pole(self) -> Values:
        problem, car = self._problem, self._problem.car
        stint = self._stints.of(0, car.compound, car.fitted, problem.skies[0])
        if problem.rules.qualifying:
            return self._standing(stint, car.cell, car.stops).copy()
        starts = {
            "clean": self._standing(stint, car.cell, car.stops),
            "stall": 1 + self._standing(stint, car.cell, car.stops + 1),
            "flying": 1 + self._sent(stint, car.cell, Stride("start", FLYING_START_CELLS, 1), 1, car.stops),
        }
        by_face = [starts[start_result(face.value, problem.rules)] for face in BLACK_DIE]
        return np.asarray(np.mean(by_face, axis=0), np.float32)
