"""Drives a race, and turns it into samples: what the net would see of each car, and what came next."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formulade.bots.evaluator.evaluation import AT_ONCE
from formulade.bots.evaluator.features import Sight, sight_of
from formulade.bots.evaluator.landing import lone_moves
from formulade.bots.evaluator.position import Position, evaluator_guide, position_of
from formulade.bots.guide import Guide
from formulade.bots.roster import make_bot
from formulade.engine.car import FREE, Car
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import Shift, is_flat_out
from formulade.engine.moves import Move
from formulade.engine.table import Question
from formulade.study.training.meetings import Heat

_EXPLORES = 0.12
"""The share of moves, in a race that explores."""
_REGRETS = (0.3, 0.3, 0.3, 0.3, 1, 1, 1, 1, 4, 1000)
"""One is drawn, and the move tried is within so many rounds of the best."""
_GAMBLE = 4
"""A roll that loses so many rounds is a risk of going out, not a delay."""
_EVERY = 9
"""Turns between the positions that are kept whole. A car is also sampled on each side of its own turn."""

STORY = np.dtype(
    [
        ("turns", "f4"),  # driven before the car's next sample, less the luck of its roll
        ("strays", "?"),  # whether it drives otherwise than `champion` before then
        ("to_come", "i2"),  # the car's later samples
        ("rounds", "i2"),  # the turns that it went on to drive
        ("place", "i1"),  # at the flag, or 0 if it went out
        ("plain", "?"),  # whether all the race was driven as `champion` drives
        ("whole", "i8"),  # shared by the samples of a position that was kept whole, and otherwise 0
        ("seat", "i1"),
        ("waits", "f4"),
        ("turn", "f4"),
        ("next_at", "f4"),
    ]
)


class Samples(NamedTuple):
    """A row each, in order of time, car after car."""

    numbers: NDArray[np.float32]
    story: NDArray[np.void]


def joined(parts: Iterable[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass
class _Turn:
    position: Position
    seat: int
    strays: bool
    luck: float = 0


def samples_of(heat: Heat) -> Samples:
    race, levels, explores, rng = heat
    guide, bots = evaluator_guide(race), [make_bot(level) for level in levels]
    turns: list[_Turn] = []
    playing = None
    while question := race.question:
        seat = question.car.seat
        if playing != (playing := (race.round, race.table.playing)):
            turns.append(_Turn(position_of(race), seat, levels[seat] != "champion"))
        if question.kind == "die":
            face = rng.choice(question.options)
            if question.purpose == "gear":
                turns[-1].luck = _luck(guide, question.car, race.raining, face.value)
            race = race.taking(face)
            continue
        answer = bots[seat].answer(race)
        if explores and question.kind == "move" and rng.random() < _EXPLORES:
            usual, answer = answer, _any_fair_move(guide, question, race.raining, rng).answer
            turns[-1].strays |= answer != usual
        race = race.answer(answer)
    positions = [turn.position for turn in turns]
    sights = [sight_of(race, guide, positions[n : n + AT_ONCE]) for n in range(0, len(turns), AT_ONCE)]
    sight = Sight(*map(np.concatenate, zip(*sights, strict=True)))
    whole = np.zeros(len(turns), np.int64)
    for n in range(rng.randrange(min(_EVERY, len(turns))), len(turns), _EVERY):
        whole[n] = rng.getrandbits(63)
    return joined(_of_one_car(car, turns, sight, whole, not explores) for car in race.cars)


def _of_one_car(car: Car, turns: list[_Turn], sight: Sight, whole: NDArray[np.int64], plain: bool) -> Samples:
    moves = np.array([turn.seat == car.seat for turn in turns])
    kept = np.flatnonzero(
        (moves | np.append(False, moves[:-1]) | (whole != 0)) & (sight.racing[:, car.seat] > 0)
    )
    story = np.zeros(len(kept), STORY)
    story["turns"] = moves[kept] * [1 - turns[n].luck for n in kept]
    story["strays"] = moves[kept] & [turns[n].strays for n in kept]
    story["to_come"] = np.arange(len(kept))[::-1]
    story["rounds"] = moves[::-1].cumsum()[::-1][kept]
    story["place"], story["plain"], story["whole"], story["seat"] = (
        car.place or 0,
        plain,
        whole[kept],
        car.seat,
    )
    for name in ("waits", "turn", "next_at"):
        story[name] = getattr(sight, name)[kept, car.seat]
    return Samples(sight.numbers[kept, car.seat], story)


def _luck(guide: Guide, car: Car, raining: bool, roll: int) -> float:
    """The rounds that this roll would lose a lone car. It averages 0, so it is only noise in a target."""
    solution = guide.solution(car.build, car.compound, raining)
    car, rolls = car._replace(seat=solution.problem.seat), [roll, GEAR_DICE[car.gear][-1].value]
    usual = solution.after_shift(car, Shift(car.gear, FREE), raining) - 1
    found = []
    for number, moves in zip(rolls, lone_moves(solution, car, raining, rolls), strict=True):
        if not moves:
            return 0
        _, best = min(moves, key=itemgetter(0))
        found.append(solution.after_move(car, best, raining, is_flat_out(car.gear, number)) - usual)
    return 0 if car.cell.in_pits or max(found) > _GAMBLE else found[0]


def _any_fair_move(guide: Guide, question: Question, raining: bool, rng: Random) -> Move:
    values = [guide.after_move(question.car, move, raining) for move in question.options]
    bound = min(values) + rng.choice(_REGRETS)
    move: Move = rng.choice(
        [move for move, value in zip(question.options, values, strict=True) if value <= bound]
    )
    return move
