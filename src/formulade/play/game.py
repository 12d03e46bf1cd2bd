"""A weekend as people play it: who drives each seat, the dice, the clocks, and what was undone."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.errors import IllegalAnswerError
from formulade.play import actions as do
from formulade.play.actions import Action, Answered, Note, Source
from formulade.play.clocks import Clocks, Stopwatch
from formulade.play.events import ChatEvent, Event
from formulade.play.secret_dice import SecretDice
from formulade.play.setup import PERSON, Setup
from formulade.play.undo import Bookmark, Undo
from formulade.play.waiting import Waiting
from formulade.play.weekend import Weekend


@dataclass(frozen=True, slots=True)
class Game:
    weekend: Weekend
    dice: SecretDice
    clocks: Clocks
    drivers: tuple[str, ...]
    asked_after: tuple[int, ...]
    """For each seat, how many actions there were when its question last changed."""
    early_after: tuple[int, ...]
    """The same for its next turn, seen ahead: that changes with its own roll, the weather and a rewind."""
    in_lobby: bool
    """An online race waits for its drivers, and its set-up can still change."""
    events: tuple[Event, ...]
    actions: int = 0
    undo: Undo = Undo()  # noqa: RUF009
    notes: tuple[Note, ...] = ()
    unverified: tuple[str, ...] = ()
    """The occasions of the dice that did not come from the seed."""
    sources: tuple[tuple[int, Source], ...] = ()
    """For each entry of the race's log, the seat that was asked and where the answer came from."""

    @staticmethod
    def begin(board: Board, setup: Setup, seed: str) -> Game:
        weekend, drivers = Weekend.begin(board, setup), tuple(seat.driver for seat in setup.seats)
        clocks, asked = Clocks(setup.turn_seconds, setup.round_clock), (0,) * len(drivers)
        return Game(weekend, SecretDice(seed), clocks, drivers, asked, asked, setup.online, weekend.events)

    @property
    def over(self) -> bool:
        return self.weekend.waiting is None

    def own_entries(self, seat: int) -> list[int]:
        """The entries of the race's log, from 0, that a person chose for that car, at once or by orders."""
        return [n for n, source in enumerate(self.sources) if source == (seat, "person")]

    def facing(self, seat: int | None) -> Game:
        """The game as that seat sees it, while several qualify or build at once."""
        if seat is None or not self.weekend.setup.online or self.weekend.race:
            return self
        return replace(self, weekend=replace(self.weekend, focus=seat))

    def sides(self) -> list[Game]:
        """One for each question that is open now."""
        if self.in_lobby or self.clocks.paused:
            return []
        return [self.facing(seat) for seat in self._one_each(self.weekend.side_by_side)] or [self]

    def _one_each(self, seats: tuple[int, ...]) -> list[int]:
        """Someone with two cars is asked about one at a time, so that the other's clock waits."""
        pair_of, by_hand = self.weekend.setup.pair_of, [n for n in seats if self.drivers[n] == PERSON]
        later = {seat for n, seat in enumerate(by_hand) if set(pair_of(seat)) & set(by_hand[:n])}
        return [seat for seat in seats if seat not in later]

    @property
    def asking(self) -> Waiting | None:
        """The question, if it is one for a person."""
        weekend, waiting = self.weekend, self.weekend.waiting
        if waiting is None or self.drivers[waiting.seat] != PERSON:
            return None
        # A stand-in drives the one turn that timed out or, in qualifying, the rest of the lap.
        if {(waiting.seat, weekend.turn), (waiting.seat, weekend.stage)} & self.clocks.timed_out:
            return None
        if waiting.kind == "die":
            return waiting if weekend.setup.own_dice else None
        if waiting.kind == "ready":
            # Online, nobody should hold up the field just to look at the grid.
            return None if waiting.purpose == "race" and weekend.setup.online else waiting
        return waiting if waiting.is_a_choice else None

    def time_on_the_clock(self, now: int) -> int | None:
        """The lap's time so far, while a person is on a timed lap."""
        lap = self.weekend.lap
        if not (lap and lap.started and not lap.over and self.asking and self.weekend.setup.clock):
            return None
        return sum(lap.clock) + self.clocks.stopwatch(lap.seat).elapsed(now)

    def by_person(self, answer: Answer, now: int = 0) -> Answered:
        """The action for a person's answer. `{"die": null}` asks for the server's die after all."""
        waiting = self.asking
        if waiting is None:
            raise IllegalAnswerError("The race is not waiting for a person’s answer.")
        if waiting.kind == "die" and answer == {"die": None}:
            action = self.rolled(waiting)
        else:
            # Only what the rules read is kept, whatever else was sent with it.
            known = self.weekend.understood(answer)
            action = self.answered(waiting, known, "typed" if "die" in known else "person")
        if self.weekend.lap:
            return replace(action, ms=self.clocks.stopwatch(waiting.seat).elapsed(now), at=now)
        return action

    def answered(self, waiting: Waiting, answer: Answer, by: Source) -> Answered:
        return Answered(dict(answer), by, waiting.seat if self.weekend.side_by_side else None)

    def rolled(self, waiting: Waiting) -> Answered:
        return self.answered(waiting, {"die": self.dice.roll(self.weekend, waiting).value}, "dice")

    def require_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.drivers):
            raise IllegalAnswerError("There is no seat {seat}.", seat=seat)

    def after(self, action: Action) -> Game:
        """Raises `IllegalAnswerError` if the action is not allowed now.

        Stored races replay through here, so a rule about who may do what, and when, belongs in `live`.
        """
        if not isinstance(action, do.Chat | do.Remark):
            self._require_stage(lobby=isinstance(action, do.Sit | do.SetSeats | do.EndLobby))
        match action:
            case Answered():
                return self.facing(action.lap)._answer(action)
            case do.TakeBack():
                return self._back_to(self.undo.last_move(), "take_back")
            case do.Rewind(to):
                return self._back_to(self.undo.turn_after(to), "rewind")
            case do.HandOver(seat, driver):
                return self._hand_over(seat, driver)
            case do.Timeout(seat):
                return self.facing(seat)._time_out(seat)
            case do.Pause(on, at):
                return self._next({"type": "pause", "on": on}, clocks=self.clocks.pausing(on, at))
            case do.SetClock(seconds, round_clock):
                clocks = self.clocks._replace(turn_seconds=seconds, round_clock=round_clock)
                return self._next(
                    {"type": "clock", "seconds": seconds, "round_clock": round_clock}, clocks=clocks
                )
            case do.Sit(seat, changes):
                return self._set_up_anew(self.weekend.setup.with_seat(seat, changes), in_lobby=True)
            case do.SetSeats(plans):
                return self._set_up_anew(self.weekend.setup.with_seats(plans), in_lobby=True)
            case do.EndLobby(seats):
                return self._set_up_anew(self.weekend.setup.with_only(seats), in_lobby=False)
            case do.GoOnline():
                weekend = replace(self.weekend, setup=self.weekend.setup.model_copy(update={"online": True}))
                return self._next(weekend=weekend, undo=Undo(), asked_after=self._asked_anew())
            case do.Chat(text, name, speaker, host):
                said: ChatEvent = {"type": "chat", "text": text, "who": name, "seat": speaker}
                return self._next({**said, "host": True} if host else said)
            case do.Remark(kind, seat):
                return self._next({"type": kind, "car": seat})
            case do.Away(seat, until):
                clocks = self.clocks._replace(absent=self.clocks.absent - {seat})
                return self._next({"type": "away", "car": seat, "until": until}, clocks=clocks)
            case Note():
                return self._next(notes=(*self.notes, action))

    def _require_stage(self, lobby: bool) -> None:
        if self.over:
            raise IllegalAnswerError("The race is over.")
        if self.in_lobby and not lobby:
            raise IllegalAnswerError("The race has not started yet.")
        if lobby and not self.in_lobby:
            raise IllegalAnswerError("The race has already started.")

    def _next(self, *events: Event, **changes: Any) -> Game:
        return replace(self, actions=self.actions + 1, events=events, **changes)

    def _set_up_anew(self, setup: Setup, in_lobby: bool) -> Game:
        game = Game.begin(self.weekend.board, setup, self.dice.seed)
        return replace(game, actions=self.actions + 1, in_lobby=in_lobby)

    def _asked_anew(self, seat: int | None = None) -> tuple[int, ...]:
        return tuple(self.actions + 1 if seat in (None, n) else old for n, old in enumerate(self.asked_after))

    def _answer(self, action: Answered) -> Game:
        if self.clocks.paused:
            raise IllegalAnswerError("The race is paused.")
        waiting, weekend = self.weekend.waiting, self.weekend.answer(action.answer, action.ms)
        assert waiting is not None
        dice, unverified, undo, clocks = self.dice, self.unverified, self.undo, self.clocks
        if self.weekend.race and action.by in ("person", "typed", "stand-in"):
            mark = Bookmark(self.actions, waiting.seat, self.weekend, dice, unverified)
            undo = undo.after(mark, own_move=action.by == "person" and "move" in action.answer)
        if waiting.kind == "die" and "die" in action.answer:
            _, occasion, dice = dice.roll(self.weekend, waiting)
            unverified += () if action.by == "dice" else (occasion,)
            undo = undo._replace(last_die=self.actions)
        if action.at is not None:
            clocks = clocks.with_stopwatch(waiting.seat, Stopwatch.answered(action.at))
        if action.by == "person" and waiting.seat in clocks.absent:
            clocks = clocks._replace(absent=clocks.absent.difference(weekend.setup.pair_of(waiting.seat)))
        early = self.early_after
        if waiting.purpose in ("start", "gear") or weekend.raining != self.weekend.raining:
            everyone = weekend.raining != self.weekend.raining
            early = tuple(
                self.actions + 1 if everyone or n == waiting.seat else at for n, at in enumerate(early)
            )
        # While others are at the same step, their questions stand.
        alone = (
            (weekend.setup.online and weekend.to_build) if waiting.kind == "build" else weekend.qualifying_now
        )
        return self._next(
            *weekend.events,
            early_after=early,
            weekend=weekend,
            dice=dice,
            clocks=clocks,
            asked_after=self._asked_anew(action.lap if alone else None),
            # The seed is public once the race is over, so there is no going back from there.
            undo=undo if weekend.waiting else Undo(),
            unverified=unverified,
            sources=(*self.sources, (waiting.seat, action.by)) if self.weekend.race else (),
        )

    def _back_to(self, mark: Bookmark, kind: Literal["take_back", "rewind"]) -> Game:
        assert mark.weekend.race is not None
        return self._next(
            {"type": kind, "car": mark.seat, "to": mark.actions, "round": mark.round},
            weekend=mark.weekend,
            dice=mark.dice,
            clocks=self.clocks._replace(timed_out=frozenset()),
            unverified=mark.unverified,
            sources=self.sources[: len(mark.weekend.race.log)],
            asked_after=self._asked_anew(),
            early_after=self._asked_anew() if kind == "rewind" else self.early_after,
            undo=self.undo.before(mark),
            notes=(*self.notes, Note(kind, mark.seat, mark.round)),
        )

    def _time_out(self, seat: int) -> Game:
        weekend = self.weekend
        clocks = self.clocks.timing_out(seat, weekend.stage if weekend.qualifying_now else weekend.turn)
        return self._next(
            {"type": "timeout", "car": seat, "whole_lap": bool(weekend.qualifying_now)},
            clocks=clocks._replace(absent=clocks.absent.union(weekend.setup.pair_of(seat))),
            notes=(*self.notes, Note("timeout", seat, weekend.race.round if weekend.race else 0)),
            asked_after=self._asked_anew(seat),
            undo=self.undo._replace(moves=()),
        )

    def _hand_over(self, seat: int, driver: str) -> Game:
        if self.weekend.setup.trial:
            raise IllegalAnswerError("A time trial can't be handed to a bot.")
        self.require_seat(seat)
        return self._next(
            {"type": "driver", "car": seat, "driver": driver},
            drivers=(*self.drivers[:seat], driver, *self.drivers[seat + 1 :]),
            clocks=self.clocks.with_new_driver(seat),
            asked_after=self._asked_anew(seat),
            undo=self.undo._replace(moves=()),
        )
