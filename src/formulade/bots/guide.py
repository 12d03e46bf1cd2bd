"""The lone-car solution, made to serve any car in any race. The bots, the coach and the review all ask it.

It looks at most three laps ahead, takes the weather to stay as it is, and plans stops for tyres of the same
compound only. Points beyond `MOST_STATES` are left out. Otherwise it is exact for a car that is alone.
"""

from dataclasses import replace
from functools import lru_cache

from formulade.bots.solver.cache import expected, solution_for
from formulade.bots.solver.gauges import cut_down
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution
from formulade.engine.board import Board
from formulade.engine.car import Car, Compound, Points, stock_build
from formulade.engine.gears import Shift, is_flat_out, shifts
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules

HORIZON = 3
LEAST_OUT_COST = 30
CARE = 20
"""Added to the cost of going out, so that a car slowed by rain, its tyres or wear still tries to finish."""
MOST_STATES = 1200
"""Of wear. Any build of 20 points has fewer."""
_NEVER_WORTH_IT = 1000


def _solved_as(build: Points) -> tuple[tuple[str, int], ...]:
    return tuple(cut_down(build, MOST_STATES).items())


def rolled_flat_out(race: Race) -> bool:
    """Whether the move that the race asks for will be followed by engine tests."""
    return any(e["type"] == "roll" and is_flat_out(e["gear"], e["roll"]) for e in race.events)


class Guide:
    """Every value is rounds still to drive, plus `out_cost` times the chance of going out."""

    def __init__(self, board: Board, rules: Rules, laps: int, out_cost: float | None = None) -> None:
        self.board, self.laps = board, laps
        # What a lone car can't tell apart shares a solution.
        self._rules = replace(
            rules,
            slipstream=False,
            compounds=True,
            points=None,
            stock_only=False,
            home_tyres=0,
            grid_roll=None,
            emergency_braking=rules.edition.emergency_braking,
            wreck_debris=None,
            build_after_weather=False,
            weather_at_round_end=False,
        )
        self._horizon = min(laps, HORIZON)
        # With the earliest box, a car that is past its own is past this one too.
        boxes = [(not board.before_the_line(box), box.progress) for box in board.boxes]
        self._seat = boxes.index(min(boxes)) if boxes else 0
        self.lap_rounds = expected(
            Problem(board, 1, _NEVER_WORTH_IT, self._rules, _solved_as(stock_build(rules)), seat=self._seat)
        )
        # Any cheaper, and crashing on purpose would be the best way to drive a long race.
        self.out_cost = out_cost or max(LEAST_OUT_COST, round(self.lap_rounds * self._horizon))
        self._solutions: dict[tuple[object, ...], Solution] = {}

    def whole_out_cost(self, lap: int = 0) -> float:
        """The laps past the horizon count too, or crashing early would be a way to save rounds."""
        return self.out_cost + max(self.laps - HORIZON - max(lap - 1, 0), 0) * self.lap_rounds

    def problem(self, build: Points, compound: Compound, raining: bool) -> Problem:
        return Problem(
            self.board,
            self._horizon,
            self.out_cost,
            self._rules,
            _solved_as(build),
            "rain" if raining else "sun",
            compound,
            self._seat,
            simple_stops=True,
            old_tyres=self.laps > self._horizon and compound != "hard",
        )

    def solution(self, build: Points, compound: Compound, raining: bool) -> Solution:
        """Solved on first use, so ask ahead of the race for those that it may need."""
        key = (*build.items(), compound, raining)
        if key not in self._solutions:
            self._solutions[key] = solution_for(self.problem(build, compound, raining))
        return self._solutions[key]

    def _near(self, car: Car, raining: bool) -> tuple[Solution, Car, float]:
        """The car brought within the horizon, and the rounds that this leaves out."""
        solution, beyond = self.solution(car.build, car.compound, raining), self.laps - self._horizon
        if not beyond:
            return solution, car, 0
        back = min(beyond, max(car.lap - 1, 0))
        return (
            solution,
            car._replace(lap=car.lap - back, fitted=car.fitted - back),
            (beyond - back) * self.lap_rounds,
        )

    def waiting(self, car: Car, raining: bool) -> float:
        """At the start of the car's turn, that turn included."""
        if car.cell.in_pits:
            # The solution has one box, and a car standing in its own may take a higher gear.
            return min(self.after_shift(car, shift, raining) for shift in shifts(self.board, car))
        solution, near, rest = self._near(car, raining)
        return solution.waiting(near, raining) + rest

    def after_shift(self, car: Car, shift: Shift, raining: bool) -> float:
        """With that gear taken and its die not yet rolled, this turn included, as if the road were empty."""
        solution, near, rest = self._near(car, raining)
        return solution.after_shift(near, shift, raining) + rest

    def after_move(self, car: Car, move: Move, raining: bool, flat_out: bool = False) -> float:
        """Once this turn is over. A move onto the car's box includes a short stop there."""
        solution, near, rest = self._near(car, raining)
        return solution.after_move(near, move, raining, flat_out) + rest


@lru_cache(maxsize=32)
def guide_for(board: Board, rules: Rules, laps: int, out_cost: float | None = None) -> Guide:
    return Guide(board, rules, laps, out_cost)


def careful_guide(board: Board, rules: Rules, laps: int, care: int = CARE) -> Guide:
    """The one that the bots and the coach drive by."""
    plain = guide_for(board, rules, laps)
    return guide_for(board, rules, laps, plain.out_cost + care) if care else plain
