"""What each answer leads to. `legend`, the coach and the review all judge by it.

The rest of the turn is played through the engine, face by face. Near the flag, so is the next car's
reply to a move. The evaluator judges all the positions that this may end in.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from formulade.bots.aim import A_FINISH, A_PLACE, Aim
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.driving.outlook import Outlook
from formulade.bots.evaluator.evaluation import evaluate_all
from formulade.bots.evaluator.position import Position, evaluator_guide, position_after, position_of
from formulade.bots.guide import rolled_flat_out
from formulade.engine.car import Car
from formulade.engine.damage import TESTS, at_stake
from formulade.engine.dice import BLACK_DIE, Face, start_result, weather_for
from formulade.engine.driving import after_move
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.pits import exit_cells
from formulade.engine.race import Race
from formulade.engine.slipstream import towed_by
from formulade.engine.table import Option, Question

_BySeat: TypeAlias = NDArray[np.float64]


class Forecast(NamedTuple):
    """Each figure is an expectation, by seat."""

    win: _BySeat
    place: _BySeat
    out: _BySeat
    rounds: _BySeat
    """The round in which the car finishes, if it does."""
    points: _BySeat
    worth: _BySeat
    """All that the aim cares for, in wins. Higher is better."""


class Breadth(NamedTuple):
    """Which moves are tried: so many at most, within so many rounds of the quickest."""

    moves: int
    rounds: float


THOROUGH = Breadth(4, 0.6)
_LAST_ROUNDS = 4
_RIVAL = ComputerDriver(CHAMPION)
"""How the next car is taken to reply, whoever drives it."""


def forecast_answers(
    race: Race, aim: Aim, options: Sequence[Option] | None = None, breadth: Breadth = THOROUGH
) -> list[Forecast]:
    """For each answer to a gear, move, tow or pit question. `breadth` is for the moves that follow it."""
    search = _TurnSearch(race, breadth)
    question = _asked(race)
    deeper = question.purpose == "roll" and is_nearly_home(race, question.car)
    grow = search.answer_and_reply if deeper else search.answer
    return search.forecasts([grow(race, option) for option in options or question.options], aim)


def forecast_faces(race: Race, aim: Aim, breadth: Breadth = THOROUGH) -> dict[int, Forecast]:
    """For each number on the die that is about to be rolled. Their mean is the race's `forecast`."""
    search = _TurnSearch(race, breadth)
    branches = search.faces(race)
    return dict(zip((face.value for face in branches), search.forecasts(branches.values(), aim), strict=True))


def forecast(race: Race, aim: Aim) -> Forecast:
    """For any moment. Before a gear is chosen there is no search, and it is the evaluator's own word."""
    search, question = _TurnSearch(race, THOROUGH), race.question
    root = search.roll(race) if question and question.kind == "die" else search.moment(race)
    return search.forecasts([root], aim)[0]


def is_nearly_home(race: Race, car: Car) -> bool:
    """So near the flag, what is madness for a car alone may be the way to win."""
    return car.lap == race.laps and evaluator_guide(race).waiting(car, race.raining) < _LAST_ROUNDS


def shortlist(outlook: Outlook, question: Question, breadth: Breadth) -> list[Move]:
    """The moves that `champion` likes best, its favourite first."""
    left, kept, limit = list(question.options), list[Move](), np.inf
    while left and len(kept) < breadth.moves:
        rounds, move = outlook.best_move(outlook.car, left, question.purpose)
        if move is None or rounds > limit:
            break
        kept.append(move)
        left = [other for other in left if other is not move]
        limit = min(limit, rounds + breadth.rounds)
    return kept or left[:1]


class _DieBranch(NamedTuple):
    ways: list[tuple[float, "_Branch"]]
    """Each with its chance."""


class _ChoiceBranch(NamedTuple):
    ways: list["_Branch"]


_Branch: TypeAlias = int | _DieBranch | _ChoiceBranch
"""A number stands for one of the positions that the turn may end in."""


class _TurnSearch:
    """Gathers the ends of one turn, so that the evaluator can judge them all at once."""

    def __init__(self, race: Race, breadth: Breadth) -> None:
        self._race, self._breadth, self._seat = race, breadth, race.table.playing
        self._positions: list[Position] = []
        self._shifted: list[tuple[int, int, int]] = []
        """A position, a seat, and how many turns more than usual that car has had in it."""

    def moment(self, race: Race, outlook: Outlook | None = None) -> _Branch:
        question = race.question
        same_turn = race.round == self._race.round and race.table.playing == self._seat
        if question is None or not same_turn or question.purpose in ("collision", "engine", "weather"):
            return self._end(position_of(race))
        if question.kind == "gear":
            self._shifted.append((len(self._positions), self._seat, -1))
            return self._end(position_of(race))
        if question.kind == "die":
            return self.roll(race)
        options: Sequence[Option]
        if question.kind == "pit":
            # Weighing a change of compound in advance would take a solution for each.
            options = [stop for stop in question.options if stop.compound == question.car.compound]
        else:
            options = shortlist(outlook or Outlook(race, question.car, CHAMPION), question, self._breadth)
        return _ChoiceBranch([self.answer(race, option) for option in options])

    def answer(self, race: Race, option: Option) -> _Branch:
        if isinstance(option, Move) and _ends_the_turn(race, option):
            return self._end(position_after(race, _asked(race).car, option, rolled_flat_out(race)))
        after = race.taking(option)
        if isinstance(option, Shift):
            return self.roll(after)
        return self.moment(after)

    def answer_and_reply(self, race: Race, move: Option) -> _Branch:
        """The evaluator only estimates what a car in the way costs. This plays the next car's roll out."""
        after = race.taking(move)
        tests = position_of(after).tests
        while after.question and after.question.purpose in TESTS:
            after = after.taking(BLACK_DIE[-1])
        turn = after.question
        if not turn or turn.kind != "gear" or after.round != race.round or not is_nearly_home(race, turn.car):
            return self.answer(race, move)
        after = after.taking(_RIVAL.choice(after))
        die, ways = _asked(after).options, list[tuple[float, _Branch]]()
        for face, times in Counter(die).items():
            reply = after.taking(face)
            while reply.question and reply.question.kind in ("move", "slipstream"):
                reply = reply.taking(_RIVAL.choice(reply))
            position = position_of(reply)
            self._shifted.append((len(self._positions), turn.car.seat, 1))
            ways.append((times / len(die), self._end(position._replace(tests=tests + position.tests))))
        return _DieBranch(ways)

    def roll(self, race: Race) -> _Branch:
        branches, die = self.faces(race), _asked(race).options
        return _DieBranch([(times / len(die), branches[face]) for face, times in Counter(die).items()])

    def faces(self, race: Race) -> dict[Face, _Branch]:
        question = _asked(race)
        outlook = Outlook(race, question.car, CHAMPION) if question.purpose == "gear" else None
        meanings = {face: _meaning(race, face) for face in question.options}
        alike = {meaning: face for face, meaning in meanings.items()}
        branches = {meaning: self.moment(race.taking(face), outlook) for meaning, face in alike.items()}
        return {face: branches[meaning] for face, meaning in meanings.items()}

    def forecasts(self, branches: Iterable[_Branch], aim: Aim) -> list[Forecast]:
        figures = self._figures(aim)
        worth = figures[-1, :, self._seat].tolist()
        found = []
        for branch in branches:
            shares = [0.0] * len(worth)
            for chance, end in _played(branch, worth)[1]:
                shares[end] += chance
            found.append(Forecast(*(np.array(shares) @ figures)))
        return found

    def _end(self, position: Position) -> int:
        self._positions.append(position)
        return len(self._positions) - 1

    def _figures(self, aim: Aim) -> NDArray[np.float64]:
        """By a forecast's field, position and seat."""
        race = self._race
        chances = evaluate_all(race, self._positions)
        rounds = chances.rounds + [race.round - (car.seat in race.table.yet_to_play) for car in race.cars]
        for position, seat, turns in self._shifted:
            rounds[position, seat] += turns
        points = chances.points(aim.points, aim.out_points)
        par = race.laps * evaluator_guide(race).lap_rounds
        pace = 2 * par / (par + rounds)
        worth = points / aim.prize - A_PLACE * (chances.place - 1) + A_FINISH * (1 - chances.out) * pace
        return np.array([chances.win, chances.place, chances.out, rounds, points, worth])


def _played(branch: _Branch, worth: list[float]) -> tuple[float, list[tuple[float, int]]]:
    """Its worth with the best choices made, and the chance of each end that it then comes to."""
    if isinstance(branch, int):
        return worth[branch], [(1.0, branch)]
    if isinstance(branch, _ChoiceBranch):
        return max((_played(way, worth) for way in branch.ways), key=lambda played: played[0])
    ends = [(chance * share, end) for chance, way in branch.ways for share, end in _played(way, worth)[1]]
    return sum([chance * worth[end] for chance, end in ends]), ends


def _meaning(race: Race, face: Face) -> object:
    """The same for any faces that the rules treat alike."""
    purpose = _asked(race).purpose
    if purpose in TESTS:
        return face.value <= at_stake(purpose, race.rules, race.raining)[1]
    if purpose == "start":
        return start_result(face.value, race.rules)
    if purpose == "weather":
        return weather_for(race.board, face.value)
    return exit_cells(face.value) if purpose == "pit" else face.value


def _ends_the_turn(race: Race, move: Move) -> bool:
    """But for its tests. Most moves do, and the evaluator can place those without the engine."""
    _, car, _, cause, _ = _asked(race)
    if cause != "roll" or move.cell is race.board.box(car.seat):
        return False
    return not (race.rules.slipstream and towed_by(race.table, after_move(car, move), move, cause))


def _asked(race: Race) -> Question:
    question = race.question
    assert question is not None
    return question
