"""When the pits are open, and what a stop can do (rules, part 10)."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import FREE, PARTS, POOL, Car, Compound, Points, points
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import compounds

QUICK_STOP = 10
"""The highest roll on which a short stop leaves at once."""


class PitStop(NamedTuple):
    length: Literal["short", "long"]
    compound: Compound
    repair: Points = FREE

    @property
    def cost(self) -> Points:
        return FREE

    @property
    def answer(self) -> dict[str, object]:
        answer: dict[str, object] = {"pit": self.length, "compound": self.compound}
        return {**answer, "repair": dict(self.repair)} if self.repair else answer


def pits_open(lap: int, laps: int) -> bool:
    return 1 <= lap < laps


def may_enter_pits(gear: int, rules: Rules) -> bool:
    return not rules.qualifying and (rules.pit_gear is None or gear <= rules.pit_gear)


def pit_stops(car: Car, rules: Rules) -> tuple[PitStop, ...]:
    repairable = PARTS if rules.edition.long_stops else ()
    worn = [part for part in repairable if part != "tyres" and car.wear[part] < car.build[part]]
    repairs = [
        points(**repair)
        for spent in range(1, car.mechanics + 1)
        for repair in map(Counter, combinations_with_replacement(worn, spent))
        if all(car.wear[part] + amount <= car.build[part] for part, amount in repair.items())
    ]
    return tuple(
        PitStop("long" if repair else "short", compound, repair)
        for repair in (FREE, *repairs)
        for compound in compounds(rules)
    )


def serviced(board: Board, car: Car, stop: PitStop) -> Car:
    """The car standing in its box once the work is done."""
    wear = {part: left + stop.repair.get(part, 0) for part, left in car.wear.items()}
    renewed = POOL if POOL in wear else "tyres"
    return car._replace(
        gear=0,
        wear={**wear, renewed: car.build[renewed]},
        compound=stop.compound,
        fitted=car.lap + board.before_the_line(car.cell),
        mechanics=car.mechanics - sum(stop.repair.values()),
    )


def rolls_to_leave(stop: PitStop, rules: Rules) -> bool:
    return stop.length == "short" and rules.edition.quick_stops


def exit_cells(roll: int) -> int | None:
    """How far a short stop's roll sends the car at once; None if it stays in its box."""
    return (roll + 1) // 2 if roll <= QUICK_STOP else None
