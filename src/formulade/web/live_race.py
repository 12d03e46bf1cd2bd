"""One race as it stands: the game, who holds each seat, and the deadlines. A change makes a new one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from pydantic_core import to_json

from formulade.errors import IllegalAnswerError, NotYoursError, StaleError
from formulade.season.by_itself import next_by_itself, runs_by_itself
from formulade.season.game import Action, Game
from formulade.store.races import News, Status
from formulade.web.frames import frame, summary
from formulade.web.prompts import prompt

Json = dict[str, Any]

_MOST_AT_ONCE = 120
"""Actions in one go: over two rounds of ten cars. When only bots are left, the rest comes in later goes."""


class Deadline(NamedTuple):
    turn: str
    at: int


@dataclass(frozen=True)
class LiveRace:
    game: Game
    owner: str
    holders: tuple[str | None, ...]
    """None for a seat that is free to take."""
    frames: tuple[str, ...]
    deadlines: Mapping[int, Deadline] = field(default_factory=dict)
    version: int = 0

    @staticmethod
    def begin(game: Game, owner: str, holders: Iterable[str | None] | None = None) -> LiveRace:
        held = (owner,) * len(game.drivers) if holders is None else tuple(holders)
        return LiveRace(game, owner, held, (frame(None, game),))

    def after(self, actions: Iterable[Action]) -> LiveRace:
        game, frames = self.game, []
        for action in actions:
            before, game = game, game.after(action)
            frames.append(frame(before, game, action.get("lap")))
        return replace(self, game=game, frames=(*self.frames, *frames)) if frames else self

    def played_on(self, now: int) -> tuple[LiveRace, list[Action]]:
        """After all that follows by itself, with a deadline for each person whose turn it then is."""
        game, frames, played = self.game, [], list[Action]()
        while len(played) < _MOST_AT_ONCE and (action := next_by_itself(game)):
            before, game = game, game.after(action)
            frames.append(frame(before, game, action.get("lap")))
            played.append(action)
        deadlines, seconds = {}, game.weekend.setup.turn_seconds
        for seat, side in game.questions().items() if seconds and not game.paused else ():
            old = self.deadlines.get(seat)
            deadlines[seat] = (
                old if old and old.turn == side.turn else Deadline(side.turn, now + 1000 * (seconds or 0))
            )
        return replace(self, game=game, frames=(*self.frames, *frames), deadlines=deadlines), played

    def with_news(self, news: News) -> LiveRace:
        """Caught up with the database."""
        race = replace(self.after(news.actions), version=news.version)
        if news.seating is None:
            return race
        deadlines = {int(seat): Deadline(*deadline) for seat, deadline in news.seating["deadlines"].items()}
        return replace(race, holders=tuple(news.seating["holders"]), deadlines=deadlines)

    def status(self, now: int) -> Status:
        # Round one screen the page asks for more as it plays; online, the bots wait for no one.
        unattended = self.game.weekend.setup.online and runs_by_itself(self.game)
        due = now if unattended else min((deadline.at for deadline in self.deadlines.values()), default=None)
        awaited = dict.fromkeys(holder for seat in self.questions if (holder := self.holders[seat]))
        return Status(
            summary(self.game), {"holders": self.holders, "deadlines": self.deadlines}, list(awaited), due
        )

    @property
    def people(self) -> dict[str, str]:
        """Everyone with a part in it, and the name of their first seat."""
        seats = reversed(list(zip(self.holders, self.game.weekend.setup.seats, strict=True)))
        return {self.owner: "", **{holder: seat.name for holder, seat in seats if holder}}

    @cached_property
    def questions(self) -> dict[int, Game]:
        return {} if self.game.paused else self.game.questions()

    def seats_of(self, person: str | None) -> list[int]:
        """With None, the free ones."""
        return [seat for seat, holder in enumerate(self.holders) if holder == person]

    def holders_with(self, seat: int, person: str | None) -> tuple[str | None, ...]:
        return (*self.holders[:seat], person, *self.holders[seat + 1 :])

    def question_for(self, person: str) -> tuple[int, Game] | None:
        return next(
            ((seat, side) for seat, side in self.questions.items() if self.holders[seat] == person), None
        )

    def require_owner(self, person: str) -> None:
        if person != self.owner:
            raise NotYoursError("Only the race’s host can do that.")

    def require_holder(self, person: str, seat: int | None = None) -> None:
        """Of that seat, or of any."""
        seats = self.seats_of(person)
        if not seats or (seat is not None and seat not in seats):
            raise NotYoursError("That seat is not yours.")

    def require_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.holders):
            raise IllegalAnswerError("There is no seat {seat}.", seat=seat)

    def require_charge_of(self, person: str, seat: int) -> None:
        """A seat is in its holder's charge, or the host's while it is free."""
        self.require_seat(seat)
        if self.holders[seat] is None:
            self.require_owner(person)
        else:
            self.require_holder(person, seat)

    def require_seen(self, seen: int, seat: int | None = None) -> None:
        """The sender must have had the frame that put the present question, so no answer counts twice."""
        asked = self.game.asked_after
        if not (asked[seat] if seat is not None else max(asked)) < seen <= len(self.frames):
            raise StaleError("The race has moved on since this page last looked.")

    @cached_property
    def prompts(self) -> dict[int, Json]:
        asked = self.game.asked_after
        return {
            seat: {**(prompt(side) or {}), "number": asked[seat]} for seat, side in self.questions.items()
        }

    @cached_property
    def _for_everyone(self) -> str:
        """The members of an update that are the same on every screen, as JSON, written once."""
        game = self.game
        seats = zip(game.weekend.setup.seats, game.drivers, strict=True)
        state = {
            "version": self.version,
            "over": game.over,
            "paused": game.paused,
            "in_lobby": game.in_lobby,
            "free_seats": self.seats_of(None),
            "entries": [
                {"name": seat.name, "colour": seat.colour, "driver": driver, "build": seat.build}
                for seat, driver in seats
            ],
            "seed": game.dice.seed if game.over else None,
        }
        return to_json(state).decode()[1:-1]

    def update(self, person: str, seen: int, now: int, **more: object) -> str:
        """JSON for one viewer: the frames after the first `seen`, and what the race now waits for."""
        game, seen, asked = self.game, min(seen, len(self.frames)), self.question_for(person)
        seats, last_mover = self.seats_of(person), game.bookmarks[-1].seat if game.bookmarks else None
        state = {
            "first": seen,
            "prompt": self.prompts[asked[0]] if asked else None,
            "take_back": last_mover if last_mover in seats else None,
            "seats": seats,
            "waiting_for": {
                seat: self.deadlines[seat].at - now if seat in self.deadlines else None
                for seat in self.questions
            },
            "rewinds": [[mark.actions, mark.seat, mark.round] for mark in game.turns if person == self.owner],
            **more,
        }
        own, frames = to_json(state).decode()[1:-1], ",".join(self.frames[seen:])
        return f'{{{own},{self._for_everyone},"frames":[{frames}]}}'
