"""What a car can expect from a moment, an answer or a roll. The coach and the review both measure with it.

A race is judged by the evaluator, through the look-ahead. A car alone is judged by its solution, in rounds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal

from formulade.bots.aim import A_PLACE, WIN, Aim
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.gearbox import best_shift
from formulade.bots.driving.outlook import Outlook
from formulade.bots.guide import careful_guide, rolled_flat_out
from formulade.bots.lookahead import (
    Breadth,
    Forecast,
    forecast,
    forecast_answers,
    forecast_faces,
    is_nearly_home,
    shortlist,
)
from formulade.engine.car import Car
from formulade.engine.damage import TESTS, at_stake
from formulade.engine.dice import Weather
from formulade.engine.gears import Shift, shifts
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.table import Option, Question

Measure = Literal["rounds", "places", "points", "win"]
Grade = Literal["good", "mistake", "blunder"]
"""A `good` answer is the best, or too close to it for the difference to be trusted."""

WIN_ERROR = 0.02
"""How far the difference between two answers may be out, in chance of winning, when that chance is even."""
PLACE_ERROR = 0.1
"""The same, in places. `benchmarks/coach.py` measures both."""
BLUNDER = 5
"""In errors."""
ROUNDS_ERROR, ROUNDS_BLUNDER = 0.005, 0.75

_MOVES, _MOVES_OF_A_FACE, _USUAL_MOVE = Breadth(3, 0.3), Breadth(2, 0.15), Breadth(1, 0)
_GEARS_WITHIN = 0.3


@dataclass(frozen=True)
class Expectation:
    """One car's. For a car alone only the first two are known."""

    worth: float
    """All that the driver cares for, in one figure. Higher is better."""
    rounds: float
    """The round in which it finishes."""
    win: float = 0
    places: float = 0
    points: float = 0
    out: float = 0

    def gain(self, over: "Expectation", measure: Measure) -> float:
        more: float = getattr(self, measure) - getattr(over, measure)
        return more if measure in ("win", "points") else -more


class RaceJudge:
    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self.measures: tuple[Measure, ...] = ("places", "win") if aim == WIN else ("points", "places", "win")

    def moment(self, race: Race) -> list[Expectation]:
        """By seat."""
        found = forecast(race, self.aim)
        return [_of_seat(found, car.seat) for car in race.cars]

    def contenders(self, race: Race) -> Sequence[Option]:
        """The answers that stand a chance of being the best."""
        question = asked(race)
        car, options = question.car, question.options
        if question.kind == "pit":
            return options
        outlook, late = Outlook(race, car, CHAMPION), is_nearly_home(race, car)
        if question.kind != "gear":
            return options if late else shortlist(outlook, question, _MOVES)
        hopes, usual = outlook.of_shifts(options), best_shift(outlook, options)
        return [
            shift
            for shift, hope in zip(options, hopes, strict=True)
            if hope < min(hopes) + _GEARS_WITHIN or 0 <= shift.gear - usual.gear <= late
        ]

    def answers(self, race: Race, options: Sequence[Option]) -> list[Expectation]:
        forecasts = forecast_answers(race, self.aim, options, _MOVES_OF_A_FACE)
        return [_of_seat(found, asked(race).car.seat) for found in forecasts]

    def faces(self, race: Race, seats: list[int]) -> list[dict[int, Expectation]]:
        """For each of those seats, after each number on the die that is about to be rolled."""
        # What a roll is worth hardly depends on the finer points of its move, and a review has hundreds.
        faces = forecast_faces(race, self.aim, _USUAL_MOVE).items()
        return [{number: _of_seat(found, seat) for number, found in faces} for seat in seats]

    def grade(self, made: Expectation, best: Expectation) -> Grade:
        # The slimmer the hope of the prize, the less there is to be wrong about. A leader keeps some slack.
        share = min(max(best.points / self.aim.prize, 0), 0.9)
        error = WIN_ERROR * 2 * sqrt(share * (1 - share)) + PLACE_ERROR * A_PLACE
        return _graded(best.worth - made.worth, error, BLUNDER * error)


class LoneJudge:
    """For the only car that is racing. Going out is counted in its rounds, at the guide's cost."""

    measures: tuple[Measure, ...] = ("rounds",)

    def __init__(self, race: Race) -> None:
        self.guide = careful_guide(race.board, race.rules, race.laps)
        (self._seat,) = (car.seat for car in race.cars if car.racing)

    def moment(self, race: Race) -> list[Expectation]:
        return [_in_rounds(self._rounds(race))] * len(race.cars)

    def contenders(self, race: Race) -> Sequence[Option]:
        return asked(race).options

    def answers(self, race: Race, options: Sequence[Option]) -> list[Expectation]:
        return [_in_rounds(self._after(race, option)) for option in options]

    def faces(self, race: Race, seats: list[int]) -> list[dict[int, Expectation]]:
        return [{number: _in_rounds(rounds) for number, rounds in self._faces(race).items()} for _ in seats]

    def grade(self, made: Expectation, best: Expectation) -> Grade:
        return _graded(best.worth - made.worth, ROUNDS_ERROR, ROUNDS_BLUNDER)

    def _rounds(self, race: Race) -> float:
        question, car = race.question, race.cars[self._seat]
        if question is None:
            return race.round + (self.guide.whole_out_cost(car.lap) if car.status == "out" else 0)
        if question.kind == "gear" or question.purpose == "weather":
            return race.round - (question.kind == "gear") + self.guide.waiting(car, race.raining)
        if question.kind == "die":
            faces = self._faces(race)
            return sum(faces[face.value] for face in question.options) / len(question.options)
        # Weighing a change of compound in advance would take a solution for each.
        options = (
            each for each in question.options if question.kind != "pit" or each.compound == car.compound
        )
        return min(self._after(race, option) for option in options)

    def _faces(self, race: Race) -> dict[int, float]:
        die = asked(race)
        if die.purpose not in TESTS:
            return {face.value: self._after(race, face) for face in set(die.options)}
        worst = at_stake(die.purpose, race.rules, race.raining)[1]
        failed, passed = self._after(race, die.options[0]), self._after(race, die.options[-1])
        return {face.value: failed if face.value <= worst else passed for face in die.options}

    def _after(self, race: Race, option: Option) -> float:
        _, car, _, cause, _ = asked(race)
        if isinstance(option, Move) and cause == "roll" and not (option.debris or reaches_box(race, option)):
            ahead = self.guide.after_move(car, option, race.raining, rolled_flat_out(race))
            return race.round + (0 if option.finishes else ahead)
        return self._rounds(race.answer(option.answer))


Judge = RaceJudge | LoneJudge


def judge_for(race: Race, aim: Aim) -> Judge:
    return LoneJudge(race) if sum(car.racing for car in race.cars) == 1 else RaceJudge(aim)


def ranked(judge: Judge, race: Race, options: Sequence[Option]) -> list[tuple[Option, Expectation]]:
    """Best first. Of those worth the same, such as two ways over the line, the least worn."""
    pairs = zip(options, judge.answers(race, options), strict=True)
    return sorted(pairs, key=lambda pair: (-round(pair[1].worth, 6), sum(pair[0].cost.values())))


def move_for_the_roll(judge: Judge, race: Race) -> Option:
    """The one that the roll counted as when its gear was judged."""
    question = asked(race)
    moves: Sequence[Option] = question.options
    if isinstance(judge, RaceJudge):
        moves = shortlist(Outlook(race, question.car, CHAMPION), question, _MOVES_OF_A_FACE)
    return ranked(judge, race, moves)[0][0] if len(moves) > 1 else moves[0]


def alone(race: Race, car: Car) -> Race:
    """That car at the start of its next turn, with the road to itself and today's weather."""
    cars = tuple(car if other.seat == car.seat else other._replace(status="out") for other in race.cars)
    weather: Weather = "rain" if race.raining else "sun"
    return Race(replace(race.start, cars=cars, round=race.round + 1, weather=weather, debris=()))


def lone_shift(race: Race, car: Car) -> Shift:
    """The gear that the car would take on an empty road."""
    guide = careful_guide(race.board, race.rules, race.laps)
    return min(shifts(race.board, car), key=lambda shift: guide.after_shift(car, shift, race.raining))


def reaches_box(race: Race, move: Move) -> bool:
    car = asked(race).car
    return move.cell is race.board.box(car.seat) is not car.cell


def asked(race: Race) -> Question:
    question = race.question
    assert question is not None
    return question


def _graded(loss: float, error: float, blunder: float) -> Grade:
    return "good" if loss < error else "mistake" if loss < blunder else "blunder"


def _of_seat(found: Forecast, seat: int) -> Expectation:
    figures = found.worth, found.rounds, found.win, found.place, found.points, found.out
    return Expectation(*(float(by_seat[seat]) for by_seat in figures))


def _in_rounds(rounds: float) -> Expectation:
    return Expectation(-rounds, rounds)
