"""One race as it stands: the game, its seating, and what screens are told of it. A change makes a new one."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

# Python 3.11's own holds one lock for all races, so a screen would wait for another race's bots.
from propcache import cached_property

from formulade.engine.answers import Answer
from formulade.engine.race import Race
from formulade.errors import NotYoursError
from formulade.live.chances import ChanceKeeper
from formulade.live.frames import frame, summary
from formulade.live.messages import EarlyPrompt, GivenOrders, Prompt
from formulade.live.orders import Order, binding_answer, wished_answer
from formulade.live.prompts import prompt
from formulade.live.seating import OPENING_ROUNDS, SEATING, Deadline, Seating
from formulade.play.actions import (
    Action,
    Answered,
    Chat,
    EndLobby,
    Pause,
    Rewind,
    SetClock,
    TakeBack,
    read_actions,
)
from formulade.play.game import Game
from formulade.play.setup import PERSON
from formulade.store.races import News, RaceStatus, moved_on
from formulade.store.summary import PersonsPart

LEAST_SECONDS_TO_BUILD = 120
_RUNNER_HEAD_START_MS = 1000
"""The process that stored a change plays on from it. Another steps in only if that one seems dead."""


def now() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True)
class LiveRace:
    game: Game
    owner: str
    seating: Seating
    frames: tuple[str, ...]
    messages: int = 0
    version: int = 0
    unstored: tuple[Action, ...] = ()
    rehearsed: dict[int, tuple[object, EarlyPrompt]] = field(default_factory=dict, compare=False)
    """Each seat's latest early question, and what it came from. Later versions share it."""
    chances: ChanceKeeper = field(default_factory=ChanceKeeper, compare=False)
    """Shared in the same way."""

    @staticmethod
    def begin(game: Game, owner: str, holders: Iterable[str | None] | None = None) -> LiveRace:
        held = (owner,) * len(game.drivers) if holders is None else tuple(holders)
        return LiveRace(game, owner, Seating(held, waiver=None), (frame(None, game),))

    def after(self, *actions: Action) -> LiveRace:
        game, frames = self.game, []
        for action in actions:
            before, game = game, game.after(action)
            frames.append(frame(before, game, action.lap if isinstance(action, Answered) else None))
        messages = self.messages + sum(isinstance(action, Chat) for action in actions)
        unstored = self.unstored + actions
        return replace(self, game=game, frames=(*self.frames, *frames), messages=messages, unstored=unstored)

    def seated(self, **changes: Any) -> LiveRace:
        return replace(self, seating=replace(self.seating, **changes))

    def with_news(self, news: News) -> LiveRace:
        """Caught up with the database."""
        race, seating = self.after(*read_actions(news.actions)), SEATING.validate_python(news.seating)
        return replace(race, seating=seating, version=news.version, unstored=())

    def settled(self, now: int) -> LiveRace:
        """Ready to store: with a deadline for each person whose turn it is, and no orders that are past."""
        done, clocks, seating = {type(action) for action in self.unstored}, self.game.clocks, self.seating
        afresh, race = done & {Pause, Rewind, SetClock} or self.deserted, self.game.weekend.race
        # A turn that is taken back, or handed to a bot and back, keeps its deadline, so that it ends.
        deadlines = {} if afresh else dict(seating.deadlines)
        if TakeBack in done:
            # The next driver's clock starts again, or taking back would use up their time.
            deadlines = {seat: deadline for seat, deadline in deadlines.items() if seat in self.questions}
        for seat, side in () if self.deserted else self.questions.items():
            if clocks.turn_seconds and not (seat in deadlines and deadlines[seat].turn == side.weekend.turn):
                seconds = max(clocks.turn_seconds, LEAST_SECONDS_TO_BUILD if side.weekend.building_now else 0)
                deadlines[seat] = Deadline(side.weekend.turn, now + 1000 * seconds)
        rounds = () if afresh or self.game.over else seating.round_deadlines
        name = self.game.weekend.round_name
        if clocks.round_clock and self.game.sides() and not (self.game.over or self.deserted):
            at = dict(rounds).get(name) or clocks.round_clock.deadline(now)
            rounds = (*takewhile(lambda earlier: earlier.turn != name, rounds), Deadline(name, at))[-2:]
        orders = tuple(o for o in seating.ahead.orders if race and (o.to_come(race) or o.in_play(race)))
        away = {seat: until for seat, until in self.away.items() if seat in self.at_the_wheel}
        ahead = replace(seating.ahead, orders=orders, away=away)
        moved_at = now if done & {Answered, EndLobby} else seating.moved_at or now
        seated = self.seated(deadlines=deadlines, round_deadlines=rounds, ahead=ahead, moved_at=moved_at)
        return seated._with_starters(race) if race else seated

    def _with_starters(self, race: Race) -> LiveRace:
        """Until a person has chosen something in the race proper, it is still open who starts it."""
        seating, holders, game = self.seating, self.holders, self.game
        if not any(by == "person" for _, by in game.sources):
            by_hand = {n: each for n, each in enumerate(holders) if each and game.drivers[n] == PERSON}
            return self.seated(starters=by_hand)
        taken = {seat for seat, each in seating.starters.items() if holders[seat] not in (each, None)}
        place = game.weekend.order.index
        put_out = {
            seat: seating.put_out.get(seat, place(seat) + 1 if race.round > OPENING_ROUNDS else None)
            for seat, each in seating.starters.items()
            if seat in seating.benched or (each in seating.ousted and holders[seat] != each)
        }
        return self.seated(taken_over=seating.taken_over | taken, put_out=put_out)

    def status(self, now: int) -> RaceStatus:
        plays_on, times = self.unattended and not self.parked, (*self.deadlines.values(), *self.away.values())
        due = now + _RUNNER_HEAD_START_MS if plays_on else min(times, default=None)
        awaited = dict.fromkeys(holder for seat in self.needed if (holder := self.holders[seat]))
        seating = SEATING.dump_python(self.seating, mode="json")
        parts: dict[str, PersonsPart] = {
            person: {
                "asked": self.question_for(person) is not None,
                "by": self.needed_by(person),
                "away": self.away.get(seats[0]),
            }
            for person in self.people
            if self.game.weekend.setup.online and (seats := self.driven_by(person))
        }
        return RaceStatus({**summary(self.game, self.questions), "parts": parts}, seating, list(awaited), due)

    @property
    def holders(self) -> tuple[str | None, ...]:
        return self.seating.holders

    @property
    def hosts(self) -> tuple[str, ...]:
        """Those who may run it. Once it is over, its co-hosts no longer follow the championship's."""
        return (self.owner, *(() if self.game.over else self.seating.co_hosts))

    @cached_property
    def people(self) -> dict[str, str]:
        """Everyone with a part in it, and the name of their first seat."""
        seats = reversed(list(zip(self.holders, self.game.weekend.setup.seats, strict=True)))
        hosts = dict.fromkeys((self.owner, *self.seating.co_hosts), "")
        return {**hosts, **{holder: seat.name for holder, seat in seats if holder}}

    @property
    def away(self) -> Mapping[int, int]:
        return self.seating.ahead.away

    @cached_property
    def at_the_wheel(self) -> list[int]:
        """The seats that people drive, and that have turns to come."""
        game = self.game
        cars = () if game.in_lobby or game.over else game.weekend.cars
        return [
            c.seat for c in cars if game.drivers[c.seat] == PERSON and (c.racing or not game.weekend.race)
        ]

    def driven_by(self, person: str) -> list[int]:
        return [seat for seat in self.at_the_wheel if self.holders[seat] == person]

    @property
    def deserted(self) -> bool:
        """With everyone away the race waits, and no clock runs. Their stand-ins would finish it at once."""
        return bool(self.away and self.at_the_wheel and self.away.keys() >= set(self.at_the_wheel))

    def complete_order(self, seat: int) -> Order | None:
        """For this round."""
        race = self.game.weekend.race
        order = self.seating.ahead.order_for(race.round, seat) if race else None
        return order if order and order.complete and self._stands(order) else None

    def ordered_answer(self, side: Game) -> Answer | None:
        race = side.weekend.race
        if not (race and race.question and (order := self.seating.ahead.in_play(race))):
            return None
        if race.question.car.seat != order.seat:
            return None
        return binding_answer(order, race) or (wished_answer(order, race) if self._stands(order) else None)

    def _stands(self, order: Order) -> bool:
        return order.by == self.holders[order.seat] and self.game.drivers[order.seat] == PERSON

    def _is_covered(self, side: Game, seat: int) -> bool:
        """Whether orders or a stand-in answer what a person would be asked."""
        ahead, race = self.seating.ahead, side.weekend.race
        order = race and ahead.in_play(race)
        delegated = order and order.seat == seat and order.otherwise == "stand-in" and self._stands(order)
        sealed = ahead.seen_by(self.holders[seat], race) and not (race and race.table.playing != seat)
        away = seat in self.away and not self.deserted
        return bool(delegated or sealed or away or self.ordered_answer(side))

    @cached_property
    def questions(self) -> dict[int, Game]:
        """The people who are asked now, each with the game as they face it."""
        asked = ((asking.seat, side) for side in self.game.sides() if (asking := side.asking))
        return {seat: side for seat, side in asked if not self._is_covered(side, seat)}

    @cached_property
    def needed(self) -> dict[int, int | None]:
        """The seats whose drivers must act, with their deadlines.

        They are those who are asked and, under a round's deadline, all who have left this round's turn open.
        """
        race, at = self.game.weekend.race, self.round_deadline
        to_play = race.table.yet_to_play if race and at else ()
        later = (seat for seat in to_play if seat in self.at_the_wheel and not self.complete_order(seat))
        seats = {**dict.fromkeys(later, at), **dict.fromkeys(self.questions), **self.deadlines}
        return {seat: by for seat, by in seats.items() if seat not in self.away}

    def needed_by(self, person: str) -> int | None:
        return min(
            (by for seat, by in self.needed.items() if by and self.holders[seat] == person), default=None
        )

    @cached_property
    def secrets(self) -> dict[str, tuple[EarlyPrompt | None, list[GivenOrders]]]:
        """Each person's early question and orders, once they have been worked out."""
        return {}

    @cached_property
    def prompts(self) -> dict[int, Prompt]:
        return {seat: prompt(side) for seat, side in self.questions.items()}

    @cached_property
    def unattended(self) -> Game | None:
        """The game as the first question for the runner sees it."""
        sides = ((side, side.weekend.waiting) for side in self.game.sides())
        return next((side for side, asked in sides if asked and asked.seat not in self.questions), None)

    @property
    def parked(self) -> bool:
        """At one screen, bots left alone go only as far as is watched, so a driver can step back in."""
        game = self.game
        if game.weekend.setup.online or not self.unattended:
            return False
        return not any(car.racing and game.drivers[car.seat] == PERSON for car in game.weekend.cars)

    @property
    def round_deadline(self) -> int | None:
        return dict(self.seating.round_deadlines).get(self.game.weekend.round_name)

    @cached_property
    def deadlines(self) -> dict[int, int]:
        """Of the seats that are asked: the turn's or the round's, whichever comes first."""
        found = {}
        for seat, side in self.questions.items():
            own = self.seating.deadlines.get(seat)
            if times := [
                at for at in (own and own.turn == side.weekend.turn and own.at, self.round_deadline) if at
            ]:
                found[seat] = min(times)
        return found

    def seats_of(self, person: str | None) -> list[int]:
        """With None, the free ones."""
        return [seat for seat, holder in enumerate(self.holders) if holder == person]

    def pair_of(self, seat: int) -> list[int]:
        """That seat and, if its person has two cars, the other. They have one holder."""
        return self.game.weekend.setup.pair_of(seat)

    def own_seat(self, person: str) -> int | None:
        """The host also holds the seats that were bots' from the start, and those are not their own."""
        plans, drivers = self.game.weekend.setup.seats, self.game.drivers
        own = (
            self.pair_of(n)[0]
            for n in self.seats_of(person)
            if person not in self.hosts or PERSON in (plans[n].driver, drivers[n])
        )
        return next(own, None)

    def question_for(self, person: str) -> tuple[int, Game] | None:
        return next(
            ((seat, side) for seat, side in self.questions.items() if self.holders[seat] == person), None
        )

    def require_owner(self, person: str) -> None:
        if person not in self.hosts:
            raise NotYoursError("Only the race’s host can do that.")

    def require_holder(self, person: str, seat: int | None = None) -> None:
        """Of that seat, or of any."""
        seats = self.seats_of(person)
        if not seats or (seat is not None and seat not in seats):
            raise NotYoursError("That seat is not yours.")

    def require_seen(self, seen: int, seat: int | None = None) -> None:
        """The sender must have had the frame that put the present question, so no answer counts twice."""
        asked = self.game.asked_after
        if not (asked[seat] if seat is not None else max(asked)) < seen <= len(self.frames):
            raise moved_on()
