"""What any moment of a race is worth to one car. The coach and the review both measure with it.

The car's own turn is played out through the engine, among the cars as they stand. From its next turn on,
the lone-car solution takes over.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import inf

from formulade.bots.guide import careful_guide, guide_for, rolled_flat_out
from formulade.engine.car import Car
from formulade.engine.damage import TESTS, at_stake
from formulade.engine.dice import BLACK_DIE, Weather
from formulade.engine.driving import after_move
from formulade.engine.gears import Shift, shifts
from formulade.engine.moves import Move
from formulade.engine.odds import tests_after
from formulade.engine.race import Race
from formulade.engine.slipstream import towed_by
from formulade.engine.table import Option, Question

_FAILED, _PASSED = BLACK_DIE[0].answer, BLACK_DIE[-1].answer


class Appraiser:
    """A value is the round in which the car can expect to finish, plus a cost if it goes out."""

    def __init__(self, race: Race, out_cost: float | None = None) -> None:
        problem = (race.board, race.rules, race.laps)
        self.guide = guide_for(*problem, out_cost) if out_cost else careful_guide(*problem)

    def value(self, race: Race, seat: int) -> float:
        """For a car that is still racing."""
        question, car = race.question, race.cars[seat]
        assert question is not None
        own = question.car.seat == seat
        if question.purpose in TESTS:
            passed = self.after(race, race.answer(_PASSED), seat)
            risk = at_stake(question.purpose, race.rules, race.raining)[1] / len(BLACK_DIE) if own else 0
            return passed + risk * (self.after(race, race.answer(_FAILED), seat) - passed) if risk else passed
        if not own or question.kind == "gear" or question.purpose == "weather":
            to_play = seat in race.table.yet_to_play or (own and question.kind == "gear")
            return race.round - to_play + self.guide.waiting(car, race.raining)
        if question.kind == "die":
            return self.mean(race, seat)
        return self.best(race)[1]

    def after(self, before: Race, race: Race, seat: int) -> float:
        """The value one answer on from `before`, where the car was still racing."""
        car = race.cars[seat]
        if car.racing:
            return self.value(race, seat)
        return before.round + (self.guide.whole_out_cost(before.cars[seat].lap) if car.status == "out" else 0)

    def faces(self, race: Race, seat: int) -> dict[int, float]:
        """The value after each number on the die that is about to be rolled."""
        question = _asked(race)
        if question.purpose in TESTS:
            worst = at_stake(question.purpose, race.rules, race.raining)[1]
            failed, passed = (self.after(race, race.answer(roll), seat) for roll in (_FAILED, _PASSED))
            return {face.value: failed if face.value <= worst else passed for face in question.options}
        return {
            face.value: self.after(race, race.answer(face.answer), seat) for face in Counter(question.options)
        }

    def mean(self, race: Race, seat: int) -> float:
        return mean_of(_asked(race), self.faces(race, seat))

    def choice(self, race: Race, option: Option) -> float:
        """The value of one answer to a gear, move, tow or pit question."""
        if isinstance(option, Move) and not _is_eventful(race, option):
            return self._clear_road(race)(option)
        return self.after(race, race.answer(option.answer), _asked(race).car.seat)

    def best(self, race: Race) -> tuple[Option, float]:
        """The best answer to a move, tow or pit question, keeping the same compound."""
        question = _asked(race)
        if question.kind == "pit":
            # Weighing a change of compound in advance would take a solution for each.
            same = (stop for stop in question.options if stop.compound == question.car.compound)
            return min(((stop, self.choice(race, stop)) for stop in same), key=lambda pair: pair[1])
        clear, best, least = self._clear_road(race), question.options[0], inf
        for hope, move in sorted(((clear(move), move) for move in question.options), key=lambda p: p[0]):
            # A test can only make a move worse than it would be on a clear road.
            if hope < least or _may_gain(race, move):
                value = self.choice(race, move) if _is_eventful(race, move) else hope
                best, least = (move, value) if value < least else (best, least)
        return best, least

    def lone_shift(self, race: Race) -> Shift:
        """The gear that the car in question would take on an empty road."""
        car = _asked(race).car
        return min(
            shifts(race.board, car), key=lambda shift: self.guide.after_shift(car, shift, race.raining)
        )

    def _clear_road(self, race: Race) -> Callable[[Move], float]:
        car, raining = _asked(race).car, race.raining
        flat_out = rolled_flat_out(race)
        return lambda move: (
            race.round + (0 if move.finishes else self.guide.after_move(car, move, raining, flat_out))
        )


def mean_of(die: Question, by_number: dict[int, float]) -> float:
    return sum(by_number[face.value] for face in die.options) / len(die.options)


def alone(race: Race, car: Car, round: int) -> Race:
    """That car at the start of its turn, with the road to itself and today's weather."""
    cars = tuple(car if other.seat == car.seat else other._replace(status="out") for other in race.cars)
    weather: Weather = "rain" if race.raining else "sun"
    return Race(replace(race.start, cars=cars, round=round, weather=weather, debris=()))


def is_touching(race: Race, move: Move) -> bool:
    return tests_after(race, _asked(race).car, move).collision


def earns_tow(race: Race, move: Move) -> bool:
    _, car, _, cause, _ = _asked(race)
    if not race.rules.slipstream or move.cell is car.cell:
        return False
    return towed_by(race.table, after_move(car, move), move, cause) is not None


def reaches_box(race: Race, move: Move) -> bool:
    car = _asked(race).car
    return move.cell is race.board.box(car.seat) is not car.cell


def _may_gain(race: Race, move: Move) -> bool:
    """Whether the lone-car value of the move may be too gloomy."""
    return _asked(race).purpose != "roll" or reaches_box(race, move) or earns_tow(race, move)


def _is_eventful(race: Race, move: Move) -> bool:
    return bool(move.debris) or is_touching(race, move) or _may_gain(race, move)


def _asked(race: Race) -> Question:
    question = race.question
    assert question is not None
    return question
