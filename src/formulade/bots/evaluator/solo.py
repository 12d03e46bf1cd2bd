"""What one car could expect if it had the track to itself."""

from functools import lru_cache
from math import exp, sqrt
from typing import Any, NamedTuple

import numpy as np

from formulade.bots.driving import pitting
from formulade.bots.evaluator.landing import Landing, landing_of, mileposts
from formulade.bots.guide import HORIZON, Guide
from formulade.bots.solver.packing import Values
from formulade.bots.solver.solution import Solution
from formulade.engine.car import FREE, PARTS, POOL, Car, Points, stops_owed
from formulade.engine.gears import STRAINED_GEARS, Shift, shifts
from formulade.engine.pits import PitStop, pits_open, serviced

_MOST_DELAY = 4
"""A solution's value is rounds and the risk of going out in one. Wear and a bad gear seldom cost more rounds
than this, so the rest is taken as risk. The net corrects both."""
_SAFE_GEAR = 3
_GRIP = ("tyres", "brakes", POOL)
_LONGEST_RACE = 60
"""In rounds. The net sees a longer one as this long, and its answer is scaled."""
ROUNDS, RISK, DISTANCE, ADVANCE, WIDTH, STRAINS, FACTS = range(7)
"""What `Solo.numbers` begins with. The net's inputs follow."""


class Solo(NamedTuple):
    numbers: Values
    landing: Landing
    """In the gear that it would take."""
    second: tuple[float, Solution, Car, int, bool]
    """How much worse the next best gear is, and what `landing_of` needs for it."""


def solo_of(guide: Guide, car: Car, raining: bool, laps_back: int, in_gear: bool = False) -> Solo:
    """`laps_back` is how many laps the whole field has put behind it, in a race longer than the horizon."""
    build, wear = tuple(car.build.items()), tuple(car.wear.items())
    return _solo(guide, raining, laps_back, in_gear, car[1:6], build, wear, car[8:11])


@lru_cache(maxsize=4096)
def _solo(
    guide: Guide, raining: bool, back: int, in_gear: bool, where: Any, build: Any, wear: Any, tyres: Any
) -> Solo:
    """A car's points can't be hashed, so it comes in pieces."""
    car = Car._make(("", *where, dict(build), dict(wear), *tyres, "racing", None, False))
    board, beyond = guide.board, max(guide.laps - HORIZON, 0)
    lap, along = mileposts(board)
    position, may_pit = (car.lap - 1) * lap + along[car.cell], pits_open(max(car.lap, 1), guide.laps)
    # Cars that are compared must be seen from the same lap, or crossing the line would move the horizon.
    back = min(max(back, car.lap - 2), beyond)
    car = car._replace(lap=car.lap - back, fitted=car.fitted - back)
    solution = guide.solution(car.build, car.compound, raining)
    choice = (Shift(car.gear, FREE),) if in_gear else shifts(board, car)
    values = solution.after_shifts(car, choice, raining)
    ranked = sorted(zip(values, [shift.gear for shift in choice], strict=True))
    (lone, gear), (other, second_gear) = ranked[0], ranked[:2][-1]

    def gain(cost: Points) -> float:
        return min(max(plain - solution.waiting(car, raining, cost), -3), 3) if cost else 0

    plain = solution.waiting(car, raining)
    stop = _by_way_of_the_box(solution, car, raining) if car.cell.in_pits else None
    lone = lone if stop is None else stop
    owed, new = stops_owed(car), car.build
    at_ease = car._replace(wear=new).driven(car.cell, car.lap, _SAFE_GEAR, car.stops + owed)
    easy = solution.waiting(at_ease, raining) + owed
    near = lone if solution.problem.rules.forgiving else min(lone, easy + _MOST_DELAY)
    risk = min((lone - near) / max(guide.out_cost - near, 1), 0.999)
    rounds = max(near, 1) + (beyond - back) * guide.lap_rounds
    left, landing, cell, wear = (
        min(rounds, _LONGEST_RACE),
        landing_of(solution, car, gear, raining),
        car.cell,
        car.wear,
    )
    corner = cell.corner or cell.coming
    numbers = [
        *(rounds, risk, position, landing.cells, landing.width, gear in STRAINED_GEARS),
        *(left / 20, sqrt(left) / 4, 1 / left, exp(-left / 4), abs(left - round(left)) * exp(-left / 3)),
        *(max(near - easy, -3) / 2 if near < easy + 6 else 3, risk, min(other - ranked[0][0], 1)),
        *(car.gear / 3, car.gear == 0, car.gear in STRAINED_GEARS, gear / 3, gear in STRAINED_GEARS),
        *(
            landing.pays,
            landing.in_corner,
            cell.in_pits,
            bool(cell.corner),
            owed,
            min(cell.to_corner, 20) / 10,
        ),
        *(corner.stops / 2 if corner else 0, abs(cell.lane - corner.inside) / 2 if corner else 0),
        *(may_pit, may_pit * car.mechanics / 2, car.lap == 0),
        *(car.compound == "soft", (car.compound == "wet") != raining, raining),
        gain({part: -lost for part in ("engine",) if (lost := new.get(part, 0) - wear.get(part, 0))}),
        gain({part: -lost for part in _GRIP if (lost := new.get(part, 0) - wear.get(part, 0))}),
        gain({part: 1 for part in _GRIP if wear.get(part, 0) > 1}),
        *[0.5 ** (wear[part] - 1) if part in wear else 0 for part in PARTS],
        *[wear.get(part) == 1 for part in ("chassis", "engine", "suspension")],
        *(min(wear.get("tyres", 0), 12) / 6, 3 * 0.75 ** wear[POOL] if POOL in wear else 0),
    ]
    second = (other - ranked[0][0], solution, car, second_gear, raining)
    return Solo(np.array(numbers, np.float32), landing, second)


def _by_way_of_the_box(solution: Solution, car: Car, raining: bool) -> float | None:
    """The solution knows only the first box. None unless the car has its own stop still to make."""
    board, rules = solution.problem.board, solution.problem.rules
    box = board.box(car.seat)
    cells = pitting.cells_to(car.cell, box)
    if box is None or cells is None or not (cells or car.gear):
        return None
    stop, lap = PitStop("short", car.compound), car.lap + (box.progress < car.cell.progress)
    fitted = serviced(board, car._replace(cell=box, lap=lap), stop)
    rounds = pitting.turns_to_drive(board, cells, car.gear)
    for chance, cell, gear in pitting.ways_out(box, stop, rules):
        leaving = fitted.driven(cell, lap + (cell.progress < box.progress), gear, 0)
        rounds += chance * min(solution.after_shifts(leaving, shifts(board, leaving), raining))
    return rounds
