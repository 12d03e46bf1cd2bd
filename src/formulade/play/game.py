"""A weekend as people play it: who drives each seat, the dice, and what was undone.

A game is its set-up and a list of actions that only grows. Each action is one of:

    {"answer": {"gear": 4}, "by": "person"}   or by "bot", "stand-in", "dice", "typed", "forced", "record"
    {"take_back": true}
    {"rewind": 120}                           to the turn that began after that many actions
    {"seat": 2, "driver": "pro"}
    {"timeout": 2}
    {"pause": true, "at": 1766000000000}
    {"sit": 2, "as": {"name": "Ada", ...}}    in the lobby of an online race
    {"start": [0, 2]}                         with the seats that race
    {"chat": "Good luck", "name": "Ada", "seat": 2}

In a timed lap an answer also has "lap", the seat; "ms", the time that it took; and if a person's, "at".
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.table import Event
from formulade.errors import IllegalAnswerError
from formulade.play.secret_dice import SecretDice
from formulade.play.setup import PERSON, Setup
from formulade.play.stopwatch import Stopwatch
from formulade.play.undo import Bookmark, Undo
from formulade.play.waiting import Waiting
from formulade.play.weekend import Weekend

Action = dict[str, Any]

MOST_MESSAGES = 2000


class Note(NamedTuple):
    """Something that the record owns up to."""

    kind: str
    seat: int
    round: int


def turn_of(weekend: Weekend) -> str:
    """Tells one turn of the seat that is asked from its next."""
    race, waiting = weekend.on_track, weekend.waiting
    return f"{weekend.stage}/{race.round if race else waiting and waiting.purpose}"


@dataclass(frozen=True, slots=True)
class Game:
    weekend: Weekend
    dice: SecretDice
    drivers: tuple[str, ...]
    asked_after: tuple[int, ...]
    """For each seat, how many actions there were when its question last changed."""
    actions: int = 0
    events: tuple[Event, ...] = ()
    undo: Undo = Undo()  # noqa: RUF009
    notes: tuple[Note, ...] = ()
    unverified: tuple[str, ...] = ()
    """The occasions of the dice that did not come from the seed."""
    stopwatches: Mapping[int, Stopwatch] = field(default_factory=dict)
    timed_out: frozenset[tuple[int, str]] = frozenset()
    paused: bool = False
    messages: int = 0
    in_lobby: bool = False
    """An online race waits for its drivers, and its set-up can still change."""

    @staticmethod
    def begin(board: Board, setup: Setup, seed: str) -> Game:
        weekend, drivers = Weekend.begin(board, setup), tuple(seat.driver for seat in setup.seats)
        asked = (0,) * len(drivers)
        return Game(weekend, SecretDice(seed), drivers, asked, events=weekend.events, in_lobby=setup.online)

    @property
    def over(self) -> bool:
        return self.weekend.waiting is None

    def facing(self, seat: int | None) -> Game:
        """The game as that seat's qualifying lap sees it, while several are on at once."""
        if seat is None or not self.weekend.setup.online or self.weekend.grid:
            return self
        return replace(self, weekend=replace(self.weekend, focus=seat))

    def sides(self) -> list[Game]:
        """One for each question that is open now."""
        if self.in_lobby:
            return []
        return [self.facing(seat) for seat in self.weekend.qualifying_now] or [self]

    @property
    def turn(self) -> str:
        return turn_of(self.weekend)

    def has_stand_in(self, seat: int) -> bool:
        """A stand-in drives the one turn that timed out or, in qualifying, the rest of the lap."""
        return (seat, self.turn) in self.timed_out or (seat, self.weekend.stage) in self.timed_out

    @property
    def asking(self) -> Waiting | None:
        """The question, if it is one for a person."""
        waiting = self.weekend.waiting
        if waiting is None or self.drivers[waiting.seat] != PERSON or self.has_stand_in(waiting.seat):
            return None
        if waiting.kind == "die":
            return waiting if self.weekend.setup.own_dice else None
        if waiting.kind == "ready":
            # Online, nobody should hold up the field just to look at the grid.
            return None if waiting.purpose == "race" and self.weekend.setup.online else waiting
        return waiting if len(waiting.options) > 1 else None

    def questions(self) -> dict[int, Game]:
        """The people who are asked now, each with the game as they face it."""
        return {asking.seat: side for side in self.sides() if (asking := side.asking)}

    def stopwatch(self, seat: int) -> Stopwatch:
        return self.stopwatches.get(seat, Stopwatch())

    def time_on_the_clock(self, now: int) -> int | None:
        """The lap's time so far, while a person is on a timed lap."""
        lap = self.weekend.lap
        if not (lap and lap.started and not lap.over and self.asking and self.weekend.setup.clock):
            return None
        return sum(lap.clock) + self.stopwatch(lap.seat).elapsed(now)

    def by_person(self, answer: Answer, now: int = 0) -> Action:
        """The action for a person's answer. `{"die": null}` asks for the server's die after all."""
        waiting = self.asking
        if waiting is None:
            raise IllegalAnswerError("The race is not waiting for a person’s answer.")
        timed = {"ms": self.stopwatch(waiting.seat).elapsed(now), "at": now} if self.weekend.lap else {}
        if waiting.kind == "die" and answer == {"die": None}:
            return {**self.rolled(waiting), **timed}
        # Only what the rules read is kept, whatever else was sent with it.
        known = self.weekend.understood(answer)
        return {**self.answered(waiting, known, "typed" if "die" in known else "person"), **timed}

    def answered(self, waiting: Waiting, answer: Answer, by: str) -> Action:
        action = {"answer": dict(answer), "by": by}
        return {**action, "lap": waiting.seat} if self.weekend.qualifying_now else action

    def rolled(self, waiting: Waiting) -> Action:
        return self.answered(waiting, {"die": self.dice.roll(self.weekend, waiting).value}, "dice")

    def after(self, action: Action) -> Game:
        """Raises `IllegalAnswerError` if the action is not allowed now."""
        if "chat" in action:
            return self._chat(action)
        if self.over:
            raise IllegalAnswerError("The race is over.")
        if self.in_lobby != ("sit" in action or "start" in action):
            if self.in_lobby:
                raise IllegalAnswerError("The race has not started yet.")
            raise IllegalAnswerError("The race has already started.")
        if self.in_lobby:
            return self._seated(action)
        if "answer" in action:
            return self.facing(action.get("lap"))._answer(action)
        if "take_back" in action:
            return self._back_to(self.undo.last_move(), "take_back")
        if "rewind" in action:
            return self._back_to(self.undo.turn_after(action["rewind"]), "rewind")
        if "pause" in action:
            return self._pause(action["pause"], action["at"])
        if "timeout" in action:
            return self.facing(action["timeout"])._time_out(action["timeout"])
        return self._hand_over(action["seat"], action["driver"])

    def _next(self, event: Event, **changes: Any) -> Game:
        return replace(self, actions=self.actions + 1, events=(event,), **changes)

    def _seated(self, action: Action) -> Game:
        setup = self.weekend.setup
        if "sit" in action:
            setup = setup.with_seat(action["sit"], action["as"])
        else:
            setup = setup.with_only(action["start"])
        game = Game.begin(self.weekend.board, setup, self.dice.seed)
        return replace(game, actions=self.actions + 1, messages=self.messages, in_lobby="sit" in action)

    def _asked_anew(self, seat: int | None = None) -> tuple[int, ...]:
        return tuple(self.actions + 1 if seat in (None, n) else old for n, old in enumerate(self.asked_after))

    def _answer(self, action: Action) -> Game:
        if self.paused:
            raise IllegalAnswerError("The race is paused.")
        answer, by, waiting = action["answer"], action["by"], self.weekend.waiting
        assert waiting is not None
        weekend, dice, unverified = (
            self.weekend.answer(answer, action.get("ms", 0)),
            self.dice,
            self.unverified,
        )
        if waiting.kind == "die" and "die" in answer:
            _, occasion, dice = dice.roll(self.weekend, waiting)
            unverified += () if by == "dice" else (occasion,)
        stopwatch = {waiting.seat: Stopwatch.answered(action["at"])} if "at" in action else {}
        return replace(
            self,
            weekend=weekend,
            dice=dice,
            actions=self.actions + 1,
            asked_after=self._asked_anew(action.get("lap") if weekend.qualifying_now else None),
            events=weekend.events,
            # The seed is public once the race is over, so there is no going back from there.
            undo=self._marked(waiting, action) if weekend.waiting else Undo(),
            unverified=unverified,
            stopwatches={**self.stopwatches, **stopwatch} if stopwatch else self.stopwatches,
        )

    def _marked(self, waiting: Waiting, action: Action) -> Undo:
        if not self.weekend.race or action["by"] not in ("person", "typed", "stand-in"):
            return self.undo
        mark = Bookmark(self.actions, waiting.seat, self.weekend, self.dice, self.unverified)
        return self.undo.after(mark, own_move=action["by"] == "person" and "move" in action["answer"])

    def _back_to(self, mark: Bookmark, kind: str) -> Game:
        return self._next(
            {"type": kind, "car": mark.seat, "to": mark.actions, "round": mark.round},
            weekend=mark.weekend,
            dice=mark.dice,
            unverified=mark.unverified,
            asked_after=self._asked_anew(),
            undo=self.undo.before(mark),
            notes=(*self.notes, Note(kind, mark.seat, mark.round)),
            timed_out=frozenset(),
        )

    def _pause(self, on: bool, now: int) -> Game:
        stopwatches = {seat: stopwatch.stopped(now) for seat, stopwatch in self.stopwatches.items()}
        return self._next({"type": "pause", "on": on}, paused=on, stopwatches=stopwatches)

    def _time_out(self, seat: int) -> Game:
        weekend = self.weekend
        note = Note("timeout", seat, weekend.race.round if weekend.race else 0)
        return self._next(
            {"type": "timeout", "car": seat, "whole_lap": bool(weekend.qualifying_now)},
            timed_out=self.timed_out | {(seat, weekend.stage if weekend.qualifying_now else self.turn)},
            notes=(*self.notes, note),
            undo=self.undo.without_moves(),
        )

    def require_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.drivers):
            raise IllegalAnswerError("There is no seat {seat}.", seat=seat)

    def _hand_over(self, seat: int, driver: str) -> Game:
        if self.weekend.setup.trial:
            raise IllegalAnswerError("A time trial can't be handed to a bot.")
        self.require_seat(seat)
        return self._next(
            {"type": "driver", "car": seat, "driver": driver},
            drivers=(*self.drivers[:seat], driver, *self.drivers[seat + 1 :]),
            asked_after=self._asked_anew(seat),
            undo=self.undo.without_moves(),
            stopwatches={**self.stopwatches, seat: Stopwatch()},
            timed_out=frozenset(turn for turn in self.timed_out if turn[0] != seat),
        )

    def _chat(self, action: Action) -> Game:
        if self.messages >= MOST_MESSAGES:
            raise IllegalAnswerError("This race’s chat is full: it holds {n} messages.", n=MOST_MESSAGES)
        event = {"type": "chat", "text": action["chat"], "who": action["name"], "seat": action["seat"]}
        return self._next(event, messages=self.messages + 1)
