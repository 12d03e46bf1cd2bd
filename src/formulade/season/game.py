"""A weekend as people play it: who holds each seat, the dice, the bots, and taking a move back.

A game is its set-up and a list of actions that only grows. Each action is one of:

    {"answer": {"gear": 4}, "by": "person"}     by a person, a bot, the dice, "typed", "forced" or a "record"
    {"take_back": true}
    {"seat": 2, "driver": "club"}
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
from formulade.season.weekend import Waiting, Weekend

Action = dict[str, Any]

_ANSWER_KEYS = ("gear", "die", "move", "pit", "compound", "repair", "tyres", "retire")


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
        needed = self.weekend.setup.own_dice if waiting.kind == "die" else len(waiting.options) > 1
        return waiting if needed else None

    def next_by_itself(self) -> Action | None:
        """The roll, forced choice or bot's answer that comes now; None if a person's does, or none."""
        waiting = self.weekend.waiting
        if waiting is None or self.asking:
            return None
        if waiting.kind == "die":
            return self._rolled(waiting)
        if len(waiting.options) == 1:
            return {"answer": waiting.options[0].answer, "by": "forced"}
        return {"answer": dict(self._bot_answer(waiting)), "by": "bot"}

    def by_person(self, answer: Answer) -> Action:
        """The action for a person's answer. `{"die": null}` asks for the server's die after all."""
        waiting = self.asking
        if waiting is None:
            raise IllegalAnswerError("The race is not waiting for a person’s answer.")
        if waiting.kind == "die" and answer == {"die": None}:
            return self._rolled(waiting)
        # Only what the rules read is kept, whatever else was sent with it.
        known = {key: answer[key] for key in _ANSWER_KEYS if key in answer}
        return {"answer": known, "by": "typed" if "die" in known else "person"}

    def after(self, action: Action) -> Game:
        """Raises `IllegalAnswerError` if the action is not allowed now."""
        if "take_back" in action:
            return self._take_back()
        if "driver" in action:
            return self._hand_over(action["seat"], action["driver"])
        answer, waiting = action["answer"], self.weekend.waiting
        weekend, dice, bookmarks = self.weekend.answer(answer), self.dice, self.bookmarks
        assert waiting is not None
        if waiting.kind == "die":
            _, dice = dice.roll(self.weekend, waiting)
        if action["by"] == "person" and "move" in answer:
            # Only one driver's run of moves (a move, then its tows) stays open.
            own = (
                mark for mark in bookmarks if mark.seat == waiting.seat and mark.dice.round == self.dice.round
            )
            bookmarks = (*own, Bookmark(self.actions, waiting.seat, self.weekend, self.dice))
        elif action["by"] in ("person", "typed"):
            bookmarks = ()
        return Game(weekend, dice, self.drivers, self.actions + 1, bookmarks, self.take_backs, weekend.events)

    def _rolled(self, waiting: Waiting) -> Action:
        return {"answer": {"die": self.dice.roll(self.weekend, waiting)[0]}, "by": "dice"}

    def _bot_answer(self, waiting: Waiting) -> Answer:
        bot, weekend = make_bot(self.drivers[waiting.seat]), self.weekend
        if weekend.race:
            return bot.answer(weekend.race)
        setup = weekend.setup
        return {
            "tyres": bot.choose_tyres(
                weekend.board, setup.laps, weekend.weather or "sun", setup.rules.rules()
            )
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
        if not 0 <= seat < len(self.drivers):
            raise IllegalAnswerError("There is no seat {seat}.", seat=seat)
        return replace(
            self,
            drivers=(*self.drivers[:seat], driver, *self.drivers[seat + 1 :]),
            actions=self.actions + 1,
            bookmarks=(),
            events=({"type": "driver", "car": seat, "driver": driver},),
        )
