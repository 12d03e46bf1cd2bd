"""A race reduced to what the evaluator looks at: the cars between two turns."""

from dataclasses import replace
from typing import NamedTuple

from formulade.bots.guide import Guide, careful_guide, rolled_flat_out
from formulade.engine.car import Car
from formulade.engine.damage import TESTS, collision_cells
from formulade.engine.dice import BLACK_DIE
from formulade.engine.driving import after_move
from formulade.engine.gears import PIT_EXIT_GEAR, STRAINED_GEARS
from formulade.engine.moves import Move
from formulade.engine.race import Race


class Position(NamedTuple):
    cars: tuple[Car, ...]
    """By seat. One that is on its box and still in gear has yet to make its stop."""
    to_play: tuple[int, ...]
    """The seats that have yet to move in this round, in order."""
    raining: bool
    debris: int
    tests: tuple[tuple[int, str], ...] = ()
    """The rolls of the black die that the last move left open, each as its seat and its test."""
    in_gear: bool = False
    """Whether the first to play has taken its gear already."""


def evaluator_guide(race: Race) -> Guide:
    """The bots' own. The evaluator needs its solution for each racing car's build and tyres."""
    rules = replace(race.rules, qualifying=False) if race.rules.qualifying else race.rules
    return careful_guide(race.board, rules, race.laps)


def position_of(race: Race) -> Position:
    """For any moment. An open move is taken as a lone car would take it, and the weather is taken to stay."""
    table, question = race.table, race.question
    here = Position(table.cars, table.yet_to_play, table.raining, table.debris)
    if question is None or question.purpose == "weather":
        return here
    kind, car, options, purpose, _ = question
    if kind == "die" and purpose in TESTS:
        passed = position_of(race.taking(BLACK_DIE[-1]))
        return passed._replace(tests=((car.seat, purpose), *passed.tests))
    if kind in ("move", "slipstream"):
        guide = evaluator_guide(race)
        best = min(options, key=lambda move: guide.after_move(car, move, table.raining))
        return position_after(race, car, best, rolled_flat_out(race))
    if "pit" in (kind, purpose):
        return here._replace(cars=_with(table.cars, car._replace(gear=PIT_EXIT_GEAR)))
    return here._replace(to_play=(car.seat, *table.yet_to_play), in_gear=purpose == "gear")


def position_after(race: Race, car: Car, move: Move, flat_out: bool = False) -> Position:
    """At the end of the turn, without a tow. `car` is the one in play, with its gear taken and paid for."""
    table, moved = race.table, after_move(car, move)
    tests: list[tuple[int, str]] = []
    if move.finishes:
        moved = moved._replace(status="finished", place=1 + max(each.place or 0 for each in table.cars))
    else:
        if move.counts_as_stop:
            moved = moved.driven(moved.cell, moved.lap, moved.gear, moved.stops + 1)
        near = collision_cells(move.cell, table.rules) & table.occupied(besides=car.seat)
        tests += [(car.seat, "debris")] * move.debris
        if near:
            touched = [each.seat for each in table.cars if each.cell.bit & near and each.racing]
            tests += [(seat, "collision") for seat in sorted({car.seat, *touched})]
    cars = _with(table.cars, moved)
    if flat_out:
        tests += [(each.seat, "engine") for each in cars if each.on_track and each.gear in STRAINED_GEARS]
    return Position(cars, table.yet_to_play, table.raining, table.debris, tuple(tests))


def _with(cars: tuple[Car, ...], car: Car) -> tuple[Car, ...]:
    return (*cars[: car.seat], car, *cars[car.seat + 1 :])
