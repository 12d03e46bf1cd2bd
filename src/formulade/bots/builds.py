"""The best build for a circuit, read off a few solutions.

One solution values every car with no more of each part, which settles a race without pit stops. But a stop
renews the tyres up to the build, so otherwise each number of tyre points takes a solution of its own.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import count, product

from formulade.bots.guide import HORIZON, guide_for
from formulade.bots.solver.cache import solution_for
from formulade.bots.solver.gauges import states_of
from formulade.bots.solver.problem import Problem
from formulade.engine.board import Board
from formulade.engine.car import PARTS, Compound, Points, build_limits, points, stock_build
from formulade.engine.pits import may_enter_pits, pits_open
from formulade.engine.rulebook import Rules

_ABOVE_STOCK = {"tyres": 4, "brakes": 4, "fuel": 1, "engine": 1}
_MOST_STATES = 4000
_TYRE_STEP = 2
"""One tyre point more or less is worth too little for a solution of its own."""

_Build = tuple[int, ...]
"""Points in the order of `PARTS`."""


@lru_cache(maxsize=64)
def suggested_build(
    board: Board,
    laps: int,
    rules: Rules,
    raining: bool = False,
    compound: Compound = "hard",
    *,
    alone: bool = False,
    out_cost: float | None = None,
) -> Points:
    """A legal build, without home points. It takes a few seconds the first time, and is then kept on disk.

    The solver sees no traffic, so unless `alone` the chassis, engine and suspension keep their stock points.
    """
    builds = _candidates(rules, alone)
    if len(builds) < 2:
        return stock_build(rules)
    problem = guide_for(board, rules, laps, out_cost).problem(stock_build(rules), compound, raining)
    problem = replace(problem, old_tyres=False)
    if _may_stop(board, laps, rules):
        values = _climb(problem, builds, stock_build(rules)["tyres"])
    else:
        values = _values(problem, builds)
    return points(**dict(zip(PARTS, min(values, key=values.__getitem__), strict=True)))


def _may_stop(board: Board, laps: int, rules: Rules) -> bool:
    return pits_open(1, laps) and bool(board.boxes) and may_enter_pits(1, rules)


def _climb(problem: Problem, builds: list[_Build], stock_tyres: int) -> dict[_Build, float]:
    """From the stock tyres upwards for as long as that gains, or else downwards."""
    first = min((build[0] for build in builds), key=lambda tyres: abs(tyres - stock_tyres))
    best = start = _values(problem, [build for build in builds if build[0] == first])
    for step in (_TYRE_STEP, -_TYRE_STEP):
        for tyres in count(first + step, step):
            values = _values(problem, [build for build in builds if build[0] == tyres])
            if not values or min(values.values()) >= min(best.values()):
                break
            best = values
        if best is not start:
            break
    return best


def build_approximations(board: Board, laps: int, rules: Rules, alone: bool) -> list[str]:
    """What `suggested_build` leaves out, in words."""
    if rules.pooled or rules.stock_only:
        return ["These rules allow only the stock build."]
    if len(_candidates(rules, alone)) < 2:
        return ["With this many points, builds are not compared: the stock one is given."]
    above = ", ".join(f"{part} +{extra}" for part, extra in _ABOVE_STOCK.items())
    notes = {
        f"Builds are compared up to this far above stock: {above}.": True,
        "Chassis, engine and suspension keep at least their stock points, for traffic.": not alone,
        f"Builds are compared over {HORIZON} laps.": laps > HORIZON,
        f"Builds are compared with no repairs or changes of compound, and in steps of {_TYRE_STEP} tyre "
        "points from stock for as long as that gains.": _may_stop(board, laps, rules),
    }
    return [note for note, applies in notes.items() if applies]


def _candidates(rules: Rules, alone: bool) -> list[_Build]:
    stock, limits = stock_build(rules), build_limits(rules)
    if rules.pooled or rules.stock_only:
        return []
    most = {part: min(stock[part] + _ABOVE_STOCK.get(part, 0), limits[part][1]) for part in PARTS}
    if states_of(most) > _MOST_STATES:
        return []
    least = dict.fromkeys(PARTS, 1)
    if alone:
        most |= {"chassis": 1, "suspension": 1}
    else:
        least |= {part: stock[part] for part in ("chassis", "engine", "suspension")}
    builds = product(*(range(least[part], most[part] + 1) for part in PARTS))
    return [build for build in builds if sum(build) == rules.build_points]


def _envelope(builds: list[_Build]) -> dict[str, int]:
    return dict(zip(PARTS, map(max, zip(*builds, strict=True)), strict=True))


def _values(problem: Problem, builds: list[_Build]) -> dict[_Build, float]:
    if not builds:
        return {}
    solution = solution_for(replace(problem, build=tuple(_envelope(builds).items()), pole_only=True))
    car = solution.problem.car
    return {b: solution.from_pole(car._replace(wear=dict(zip(PARTS, b, strict=True)))) for b in builds}
