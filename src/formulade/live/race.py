"""One race as it stands: the game, who holds each seat, and the deadlines. A change makes a new one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from formulade.errors import NotYoursError
from formulade.live.frames import frame, summary
from formulade.live.prompts import prompt
from formulade.play.by_itself import next_by_itself, runs_by_itself
from formulade.play.game import Action, Game, turn_of
from formulade.reading import Json
from formulade.store.races import News, Status, moved_on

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
    undo_by: Mapping[int, Deadline] = field(default_factory=dict)
    """The deadline of the turn whose move may be taken back."""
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
        race, played = self, list[Action]()
        while len(played) < _MOST_AT_ONCE and (action := next_by_itself(race.game)):
            race = race.after([action])
            played.append(action)
        return race._with_deadlines(now), played

    def _with_deadlines(self, now: int) -> LiveRace:
        game, seconds = self.game, self.game.weekend.setup.turn_seconds
        if not seconds or game.paused:
            return replace(self, deadlines={}, undo_by={})
        # A turn that is taken back goes on with the time that it had left, or it could last for ever.
        set_before = {
            (seat, old.turn): old for each in (self.undo_by, self.deadlines) for seat, old in each.items()
        }
        deadlines = {
            seat: set_before.get((seat, side.turn)) or Deadline(side.turn, now + 1000 * seconds)
            for seat, side in self.questions.items()
        }
        undoable = {(mark.seat, turn_of(mark.weekend)) for mark in game.undo.moves}
        undo_by = {seat: old for (seat, turn), old in set_before.items() if (seat, turn) in undoable}
        return replace(self, deadlines=deadlines, undo_by=undo_by)

    def with_news(self, news: News) -> LiveRace:
        """Caught up with the database."""
        race = replace(self.after(news.actions), version=news.version)
        if news.seating is None:
            return race
        deadlines, undo_by = (
            {int(seat): Deadline(*deadline) for seat, deadline in news.seating.get(name, {}).items()}
            for name in ("deadlines", "undo_by")
        )
        return replace(race, holders=tuple(news.seating["holders"]), deadlines=deadlines, undo_by=undo_by)

    def status(self, now: int) -> Status:
        # Round one screen the page asks for more as it plays; online, the bots wait for no one.
        unattended = self.game.weekend.setup.online and runs_by_itself(self.game)
        due = now if unattended else min((deadline.at for deadline in self.deadlines.values()), default=None)
        awaited = dict.fromkeys(holder for seat in self.questions if (holder := self.holders[seat]))
        return Status(
            summary(self.game),
            {"holders": self.holders, "deadlines": self.deadlines, "undo_by": self.undo_by},
            list(awaited),
            due,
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

    def require_charge_of(self, person: str, seat: int) -> None:
        """A seat is in its holder's charge, or the host's while it is free."""
        self.game.require_seat(seat)
        if self.holders[seat] is None:
            self.require_owner(person)
        else:
            self.require_holder(person, seat)

    def require_seen(self, seen: int, seat: int | None = None) -> None:
        """The sender must have had the frame that put the present question, so no answer counts twice."""
        asked = self.game.asked_after
        if not (asked[seat] if seat is not None else max(asked)) < seen <= len(self.frames):
            raise moved_on()

    @cached_property
    def prompts(self) -> dict[int, Json]:
        asked = self.game.asked_after
        return {seat: {**prompt(side), "number": asked[seat]} for seat, side in self.questions.items()}
