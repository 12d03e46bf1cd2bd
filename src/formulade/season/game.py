"""A weekend as people play it: who holds each seat, the dice, the bots, and taking a move back.

A game is its set-up and a list of actions that only grows. Each action is one of:

    {"answer": {"gear": 4}, "by": "person"}     by a person, a bot, the dice, "typed", "forced" or a "record"
    {"take_back": true}
    {"seat": 2, "driver": "club"}

In a timed lap an answer also has "ms", the time that it took, and a person's has "at", when it came.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from formulade.bots.roster import make_bot
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.table import Event
from formulade.errors import IllegalAnswerError
from formulade.season.secret_dice import SecretDice
from formulade.season.setup import PERSON, Setup
from formulade.season.stopwatch import Stopwatch
from formulade.season.waiting import Waiting
from formulade.season.weekend import Weekend

Action = dict[str, Any]

_ANSWER_KEYS = ("gear", "die", "move", "pit", "compound", "repair", "tyres", "ready", "retire")
_BOT_TEMPO_MS = (1000, 2400)
"""A bot's least time over a choice. It takes up to twice that, which is about what people take."""


class Bookmark(NamedTuple):
    """The moment before a person's move."""

    actions: int
    seat: int
    weekend: Weekend
    dice: SecretDice


@dataclass(frozen=True, slots=True)
class Game:
    weekend: Weekend
    dice: SecretDice
    drivers: tuple[str, ...]
    actions: int = 0
    bookmarks: tuple[Bookmark, ...] = ()
    """The moves that may be taken back. Any other choice or typed die clears them, as it led to a roll."""
    take_backs: tuple[dict[str, object], ...] = ()
    events: tuple[Event, ...] = ()
    stopwatch: Stopwatch = Stopwatch()  # noqa: RUF009

    @staticmethod
    def begin(board: Board, setup: Setup, seed: str) -> Game:
        weekend = Weekend.begin(board, setup)
        drivers = tuple(seat.driver for seat in setup.seats)
        return Game(weekend, SecretDice(seed), drivers, events=weekend.events)

    @property
    def over(self) -> bool:
        return self.weekend.waiting is None

    @property
    def asking(self) -> Waiting | None:
        """The question, if it is one for a person."""
        waiting = self.weekend.waiting
        if waiting is None or self.drivers[waiting.seat] != PERSON:
            return None
        if waiting.kind == "die":
            return waiting if self.weekend.setup.own_dice else None
        return waiting if waiting.kind == "ready" or len(waiting.options) > 1 else None

    def time_on_the_clock(self, now: int) -> int | None:
        """The lap's time so far, while a person is on a timed lap."""
        lap = self.weekend.lap
        if not (lap and lap.started and not lap.over and self.asking and self.weekend.setup.clock):
            return None
        return sum(lap.clock) + self.stopwatch.elapsed(now)

    def next_by_itself(self) -> Action | None:
        """The roll, forced choice or bot's answer that comes now; None if a person's does, or none."""
        waiting = self.weekend.waiting
        if waiting is None or self.asking:
            return None
        if waiting.kind == "die":
            return self._rolled(waiting)
        if len(waiting.options) == 1:
            return {"answer": dict(waiting.options[0].answer), "by": "forced"}
        action = {"answer": dict(self._bot_answer(waiting)), "by": "bot"}
        return {**action, "ms": self._bot_time(waiting.seat)} if self.weekend.lap else action

    def by_person(self, answer: Answer, now: int = 0) -> Action:
        """The action for a person's answer. `{"die": null}` asks for the server's die after all."""
        waiting = self.asking
        if waiting is None:
            raise IllegalAnswerError("The race is not waiting for a person’s answer.")
        timed = {"ms": self.stopwatch.elapsed(now), "at": now} if self.weekend.lap else {}
        if waiting.kind == "die" and answer == {"die": None}:
            return {**self._rolled(waiting), **timed}
        # Only what the rules read is kept, whatever else was sent with it.
        known = {key: answer[key] for key in _ANSWER_KEYS if key in answer}
        return {"answer": known, "by": "typed" if "die" in known else "person", **timed}

    def after(self, action: Action) -> Game:
        """Raises `IllegalAnswerError` if the action is not allowed now."""
        if "take_back" in action:
            return self._take_back()
        if "driver" in action:
            return self._hand_over(action["seat"], action["driver"])
        answer, waiting = action["answer"], self.weekend.waiting
        weekend, dice, bookmarks = self.weekend.answer(answer, action.get("ms", 0)), self.dice, self.bookmarks
        assert waiting is not None
        if waiting.kind == "die":
            _, dice = dice.roll(self.weekend, waiting)
        if action["by"] == "person" and "move" in answer and self._may_take_back(weekend):
            # Only one driver's run of moves (a move, then its tows) stays open.
            own = (
                mark for mark in bookmarks if mark.seat == waiting.seat and mark.dice.round == self.dice.round
            )
            bookmarks = (*own, Bookmark(self.actions, waiting.seat, self.weekend, self.dice))
        elif action["by"] in ("person", "typed") or not self._may_take_back(weekend):
            bookmarks = ()
        stopwatch = Stopwatch.answered(action["at"]) if "at" in action else self.stopwatch
        actions = self.actions + 1
        return Game(
            weekend, dice, self.drivers, actions, bookmarks, self.take_backs, weekend.events, stopwatch
        )

    @staticmethod
    def _may_take_back(weekend: Weekend) -> bool:
        """Not against the clock, nor once the result has gone into a championship."""
        return weekend.race is not None and not (weekend.setup.season and weekend.race.question is None)

    def _bot_time(self, seat: int) -> int:
        least, most = _BOT_TEMPO_MS
        tempo = least + self.dice.number(f"tempo/{seat}", most - least)
        return tempo + self.dice.number(f"pause/{self.actions}", tempo)

    def _rolled(self, waiting: Waiting) -> Action:
        return {"answer": {"die": self.dice.roll(self.weekend, waiting)[0]}, "by": "dice"}

    def _bot_answer(self, waiting: Waiting) -> Answer:
        bot, weekend = make_bot(self.drivers[waiting.seat]), self.weekend
        if waiting.kind != "tyres" and weekend.on_track:
            return bot.answer(weekend.on_track)
        if waiting.purpose == "lap":
            rules = replace(weekend.rules, qualifying=True)
            return {"tyres": bot.choose_tyres(weekend.board, 1, "rain" if weekend.raining else "sun", rules)}
        return {
            "tyres": bot.choose_tyres(weekend.board, weekend.setup.laps, weekend.sky or "sun", weekend.rules)
        }

    def _take_back(self) -> Game:
        if not self.bookmarks:
            raise IllegalAnswerError("There is no move to take back: a roll can never be made again.")
        mark = self.bookmarks[-1]
        note = {"car": mark.weekend.setup.seats[mark.seat].name, "round": mark.dice.round}
        return replace(
            self,
            weekend=mark.weekend,
            dice=mark.dice,
            actions=self.actions + 1,
            bookmarks=self.bookmarks[:-1],
            take_backs=(*self.take_backs, note),
            events=({"type": "take_back", "car": mark.seat, "to": mark.actions},),
        )

    def _hand_over(self, seat: int, driver: str) -> Game:
        if self.over:
            raise IllegalAnswerError("The race is over.")
        if self.weekend.setup.trial:
            raise IllegalAnswerError("A time trial can't be handed to a bot.")
        if not 0 <= seat < len(self.drivers):
            raise IllegalAnswerError("There is no seat {seat}.", seat=seat)
        return replace(
            self,
            drivers=(*self.drivers[:seat], driver, *self.drivers[seat + 1 :]),
            actions=self.actions + 1,
            bookmarks=(),
            stopwatch=Stopwatch(),
            events=({"type": "driver", "car": seat, "driver": driver},),
        )
