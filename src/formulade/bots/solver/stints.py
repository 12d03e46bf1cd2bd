"""The sheets of values that a problem needs: one for each lap, set of tyres and sky."""

from itertools import product
from typing import NamedTuple

from formulade.bots.solver.problem import Problem
from formulade.engine.car import Car, Compound
from formulade.engine.pits import pits_open
from formulade.engine.tyres import compounds, grip

_LAPS_OF_AGEING = 4


class Stint(NamedTuple):
    car: Car
    """On its lap, with its tyres."""
    raining: bool
    number: int
    """Among the stints of that lap."""


class Stints:
    """Sets of tyres that will behave alike from here to the flag share a stint."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._new = problem, problem.car
        one_kind = problem.simple_stops or not pits_open(1, problem.laps)
        self.compounds: tuple[Compound, ...] = (problem.compound,) if one_kind else compounds(problem.rules)
        self.by_lap: list[list[Stint]] = []
        self._found: dict[tuple[int, Compound, int, bool], Stint] = {}
        for lap in range(problem.laps + 1):
            alike: dict[object, Stint] = {}
            for fitted, compound, raining in product(self._fittings(lap), self.compounds, problem.skies):
                car = self._new._replace(lap=lap, compound=compound, fitted=fitted)
                stint = alike.setdefault((self._future(car), raining), Stint(car, raining, len(alike)))
                self._found[lap, compound, fitted, raining] = stint
            self.by_lap.append(list(alike.values()))
        self.width = max(map(len, self.by_lap))
        self.sheets = len(self.by_lap) * self.width

    def sheet(self, stint: Stint) -> int:
        return stint.car.lap * self.width + stint.number

    def _fittings(self, lap: int) -> range:
        oldest = lap - _LAPS_OF_AGEING
        return range(
            oldest if lap and self._problem.old_tyres else max(oldest, 1),
            min(lap + 1, self._problem.laps) + 1,
        )

    def _future(self, car: Car) -> object:
        problem = self._problem
        later = range(car.lap, min(car.lap + _LAPS_OF_AGEING, problem.laps) + 1)
        return tuple(grip(car._replace(lap=n), sky, problem.rules) for n in later for sky in problem.skies)

    def of(self, lap: int, compound: Compound, fitted: int, raining: bool) -> Stint:
        """The nearest that the problem has."""
        if found := self._found.get((lap, compound, fitted, raining)):
            return found
        fittings, problem = self._fittings(lap), self._problem
        return self._found[
            lap,
            compound if compound in self.compounds else problem.compound,
            min(max(fitted, fittings[0]), fittings[-1]),
            raining if raining in problem.skies else problem.skies[0],
        ]
