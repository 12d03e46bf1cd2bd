"""A lesson: a real position, driven on the engine with arranged dice, and a goal for each turn.

The learner has seat 0. Nothing is kept: an attempt is the answers given so far, played from the start.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.errors import IllegalAnswerError
from formulade.play.game import Game
from formulade.play.setup import Setup
from formulade.play.waiting import Waiting

LEARNER = 0
_KIND_BLACK_ROLL = 8
"""A clean start, a quick pit stop, and no damage."""


class Turn(NamedTuple):
    goal: Callable[[Race, Move], bool]
    rolls: Mapping[int, int]
    """What each gear's die will show."""
    gear: int | None = None
    """Taken for the learner, where the turn is only about the move."""


class Lesson(NamedTuple):
    cars: tuple[Mapping[str, Any], ...]
    """As in a record, less the names. Rivals start ahead, so they play first, and they keep their gear."""
    turns: tuple[Turn, ...]
    round: int

    def setup(self, usual: Setup) -> Setup:
        seats = usual.seats[: len(self.cars)]
        cars = [{"name": seat.name, **car} for seat, car in zip(seats, self.cars, strict=True)]
        position = {"laps": usual.laps, "round": self.round, "cars": cars}
        return usual.model_copy(update={"seats": seats, "position": position})


class Attempt:
    """It stops at the learner's next question, or at the end of the last turn or of one that went wrong."""

    def __init__(self, board: Board, usual: Setup, lesson: Lesson, answers: Iterable[Answer] = ()) -> None:
        self.lesson = lesson
        self.games = [Game.begin(board, lesson.setup(usual), seed="")]
        """The start, and the game after each action."""
        self.mistake: str | None = None
        """`skipped` gears, `out`, `spun`, `overshot`, `braked`, or simply `missed` the goal."""
        self._turns = len(lesson.turns)
        self._play_on()
        for answer in answers:
            self._take(answer)

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def over(self) -> bool:
        return self.game.over or self.turn >= self._turns

    @property
    def turn(self) -> int:
        return self.race.round - self.lesson.round

    def wanted(self) -> list[Answer]:
        """The answers to the open question that lead to the goal."""
        asking = None if self.over else self.game.asking
        return [option.answer for option in asking.options if self._serves(option)] if asking else []

    @property
    def race(self) -> Race:
        assert self.game.weekend.race is not None
        return self.game.weekend.race

    def _serves(self, option: Any) -> bool:
        turn, answer = self.lesson.turns[self.turn], option.answer
        if "gear" not in answer:
            return "pit" in answer or turn.goal(self.race, option)
        rolled = self.race.after([answer, {"die": turn.rolls[option.gear]}])
        moves = rolled.question.options if rolled.question and rolled.question.kind == "move" else ()
        return not option.cost and any(turn.goal(rolled, move) for move in moves)

    def _take(self, answer: Answer) -> None:
        if self.over:
            raise IllegalAnswerError("This lesson is over.")
        wanted, turn, since = self.wanted(), self.turn, len(self.games)
        self.games.append(self.game.after(self.game.by_person(answer)))
        right = self.race.log[-1] in wanted
        if not right:
            self._turns = turn + 1
        self._play_on(asking=right)
        if not right:
            self.mistake = _mistake_in(self.games[since:])

    def _play_on(self, asking: bool = True) -> None:
        """After a wrong answer nothing is asked: the turn is played out, to show what comes of it."""
        while not self.over and (waiting := self.game.weekend.waiting):
            if asking and self.game.asking and self._is_taught(waiting):
                return
            self.games.append(self.game.after(self.game.answered(waiting, self._arranged(waiting), "forced")))

    def _is_taught(self, waiting: Waiting) -> bool:
        if waiting.kind == "gear":
            return self.lesson.turns[self.turn].gear is None
        return waiting.purpose != "pit_exit"

    def _arranged(self, waiting: Waiting) -> Answer:
        turn, car = self.lesson.turns[self.turn], self.race.cars[waiting.seat]
        if waiting.kind == "die":
            return {"die": turn.rolls[car.gear] if waiting.purpose == "gear" else _KIND_BLACK_ROLL}
        if waiting.kind == "gear":
            return {"gear": (waiting.seat == LEARNER and turn.gear) or car.gear or 1}
        best = waiting.options[0] if waiting.kind == "pit" else min(waiting.options, key=_plainest)
        answer: Answer = best.answer
        return answer


def _plainest(move: Move) -> tuple[int, int, int]:
    return move.short, sum(move.cost.values()), abs(move.cell.lane - move.path[0].lane)


def _mistake_in(games: list[Game]) -> str:
    own = (event for game in games for event in game.events if event.get("car") == LEARNER)
    events: dict[str, Mapping[str, object]] = {event["type"]: event for event in own}
    move = events.get("move", {})
    signs = {
        "out": "out" in events,
        "spun": "spin" in events,
        "overshot": move.get("overshoot"),
        "skipped": events.get("gear", {}).get("cost"),
        "braked": move.get("short"),
    }
    return next((mistake for mistake, seen in signs.items() if seen), "missed")
