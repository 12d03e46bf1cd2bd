"""The races that the evaluator learns from. A *meeting* is many races of one kind, which share solutions."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from formulade.engine.car import (
    MAX_CARS,
    Car,
    Compound,
    Points,
    mechanics_for,
    stock_build,
    stops_on_the_grid,
)
from formulade.engine.dice import Weather
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Rules
from formulade.study.training.boards import training_board

_KINDS: tuple[tuple[Rules, int, Weather, Compound], ...] = (
    (Rules(), 1, "sun", "hard"),
    (Rules(), 2, "sun", "hard"),
    (Rules(slipstream=True), 2, "sun", "hard"),
    (Rules("formula-d"), 2, "sun", "hard"),
    (Rules(), 2, "sun", "hard"),
    (Rules("formula-d-basic"), 2, "sun", "hard"),
    (Rules(compounds=True), 1, "rain", "wet"),
    (Rules(), 2, "sun", "hard"),
    (Rules(), 3, "sun", "hard"),
    (Rules(forgiving=True, redline=True), 1, "sun", "hard"),
    (Rules(), 2, "sun", "hard"),
    (Rules("formula-d", slipstream="once", compounds=True), 1, "sun", "soft"),
    (Rules(), 2, "changeable", "hard"),
    (Rules(), 2, "sun", "hard"),
    (Rules(), 1, "rain", "hard"),
)
"""The rules, laps, weather and tyres. Their number shares no factor with that of the kinds of board."""
_USUAL_BUILDS = ({"tyres": 8, "brakes": 2, "fuel": 2}, {"tyres": 10, "brakes": 1, "fuel": 1})
_OTHER_BUILDS: tuple[Points, ...] = (
    {"tyres": 9, "brakes": 2, "fuel": 2},
    {},
    {"tyres": 8, "brakes": 2, "fuel": 1, "engine": 4},
    {"tyres": 8, "brakes": 4, "fuel": 1, "engine": 2},
    {"tyres": 10, "brakes": 1, "fuel": 2},
    {},
    {"tyres": 9, "brakes": 1, "fuel": 2, "engine": 4},
    {"tyres": 12, "brakes": 2, "fuel": 1, "engine": 2},
    {"tyres": 6, "brakes": 3, "fuel": 1, "engine": 5},
)
"""As changes to stock. Each takes a solution, so a meeting has one of each list. Totals don't matter here."""
_CHASSIS, _SUSPENSION = (1, *[2] * 5, *[3] * 12, 4, 5), (1, 1, *[2] * 8, 3, 4)
_WEAKER = ("rookie", "amateur", "pro")


class Heat(NamedTuple):
    """One race, on its grid."""

    race: Race
    levels: list[str]
    explores: bool
    """Whether the drivers now and then try another move than their own."""
    rng: Random


def meeting(seed: int, number: int, races: int) -> Iterator[Heat]:
    rng = Random(f"meeting/{seed}/{number}")
    board = training_board(number, rng)
    rules, laps, weather, compound = _KINDS[number % len(_KINDS)]
    changes = _USUAL_BUILDS[number % 2], _OTHER_BUILDS[number % len(_OTHER_BUILDS)]
    for n in range(races):
        rng = Random(f"race/{seed}/{number}/{n}")
        size = MAX_CARS if rng.random() < 0.65 else rng.randint(1, MAX_CARS - 1)
        cars = tuple(
            Car("", seat, cell, stops=stops_on_the_grid(cell), build=build, wear=build)._replace(
                compound=compound, mechanics=mechanics_for(laps, rules)
            )
            for seat, cell in enumerate(rng.sample(board.grid[:size], size))
            for build in [_build(rules, rng.choice(changes), rng)]
        )
        weak = 0.4 if n % 8 == 7 else 0
        levels = [rng.choice(_WEAKER) if rng.random() < weak else "champion" for _ in cars]
        yield Heat(Race(Start(board, cars, laps, rules, weather)), levels, n % 2 == 1, rng)


def _build(rules: Rules, changes: Points, rng: Random) -> Points:
    if rules.pooled:
        return stock_build(rules)
    return {
        **stock_build(rules),
        **changes,
        "chassis": rng.choice(_CHASSIS),
        "suspension": rng.choice(_SUSPENSION),
    }
