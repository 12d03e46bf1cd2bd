"""The races in play. A change is checked, stored and only then shown, and the runner plays what follows."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace

from sqlalchemy import Connection, Engine

from formulade.circuits.board_file import read_board
from formulade.engine.board import Board
from formulade.errors import FormuladeError, NotFoundError
from formulade.library import race_endings
from formulade.live.audience import Audience
from formulade.live.judging import mark_due
from formulade.live.memory import Memory, Slot
from formulade.live.new_race import check_new_race
from formulade.live.proposals import awaited_voters, without_lapsed
from formulade.live.race import LiveRace, now
from formulade.live.rated import rated_drivers
from formulade.live.runner import Runner
from formulade.live.solutions import waiting_for_bots
from formulade.live.webhooks import Webhooks
from formulade.play.actions import Action, written
from formulade.play.bot_cars import with_bot_builds
from formulade.play.challenge import is_open, result_of
from formulade.play.game import Game
from formulade.play.secret_dice import new_seed
from formulade.play.setup import Setup
from formulade.store import listeners
from formulade.store.daily_laps import DailyLaps
from formulade.store.races import Alongside, Origin, RaceStore

Decision = Callable[[LiveRace], LiveRace]
"""Gives the race as it should become, or refuses by raising. It runs under a lock, and stores nothing."""
_ONE_REPLAY_AT_A_TIME = threading.Lock()
"""A race is replayed where it lives, so that can't be handed to a worker."""


class LiveRaces:
    def __init__(self, database: Engine, webhook_hosts: Iterable[str] = ()) -> None:
        self._database, self._up_since = database, now()
        self.store, self.webhooks = RaceStore(database), Webhooks(database, webhook_hosts)
        self.audience = Audience()
        self.memory, self.runner = Memory(self.audience.races), Runner(self)

    def create(
        self,
        board: Board,
        setup: Setup,
        actions: Sequence[Action] = (),
        *,
        owner: str,
        holders: Sequence[str | None] | None = None,
        kept: Mapping[str, int] | None = None,
        co_hosts: tuple[str, ...] = (),
        alongside: Callable[[Connection, str], None] | None = None,
        seed: str | None = None,
    ) -> str:
        """Returns at its first question. By default the owner holds every seat.

        Bots choose their builds, unless the race is under way. `alongside` shares the race's transaction.
        """
        race_id, seed = secrets.token_hex(16), seed or new_seed()

        def also(db: Connection) -> None:
            if alongside:
                alongside(db, race_id)
            if setup.online:
                listeners.follow(db, race_id)
            if race.game.over:
                race_endings.race_finished(db, race_id, owner, race.game, rated_drivers(db, race))

        with waiting_for_bots():
            check_new_race(self.store, board, setup, owner)
            setup = setup if actions or setup.position else with_bot_builds(board, setup)
            race = LiveRace.begin(Game.begin(board, setup, seed), owner, holders)
            race = race.seated(kept=kept or {}, co_hosts=co_hosts)
            with _ONE_REPLAY_AT_A_TIME if actions else nullcontext():
                race = race.after(*actions).settled(now())
            origin = Origin(dict(board.document), setup.model_dump(mode="json"), seed, owner)
            self.store.create(race_id, origin, written(actions), race.status(now()), race.people, also)
            with self.memory.locked(race_id) as slot:
                slot.race = slot.race or replace(race, unstored=())
            self.memory.make_room(race_id)
            if race.unattended:
                self.runner.wake(race_id).result()
        return race_id

    def get(self, race_id: str) -> LiveRace:
        return self.memory.race(race_id) or self.fresh(race_id)

    def game(self, race_id: str) -> Game:
        return self.get(race_id).game

    def fresh(self, race_id: str) -> LiveRace:
        """With whatever another process has stored."""
        with self.memory.locked(race_id) as slot:
            return self._read(race_id, slot)

    def refresh(self, race_id: str) -> None:
        """The same, for a race that is in memory, if it is."""
        if self.memory.race(race_id):
            with suppress(NotFoundError):
                self.fresh(race_id)

    def change(self, race_id: str, decide: Decision) -> LiveRace:
        race = self.commit(race_id, decide)
        if race.unattended:
            self.runner.wake(race_id)
        return race

    def commit(self, race_id: str, decide: Decision) -> LiveRace:
        """Without waking the runner."""
        with self.memory.locked(race_id) as slot:
            while True:
                before = slot.race or self._read(race_id, slot)
                try:
                    race = decide(before)
                    return before if race is before else self._write(race_id, slot, before, race)
                except FormuladeError:
                    # Another process may be ahead of this one. If it is not, the refusal stands.
                    if self._read(race_id, slot).version == before.version:
                        raise

    def change_together(
        self, decisions: Mapping[str, Callable[[LiveRace], LiveRace | None]], first: Alongside | None = None
    ) -> None:
        """`first` and these races, in one transaction. A decision that gives None deletes its race."""
        for race_id in self.store.versions(decisions):
            self.get(race_id)  # Replayed now, so that no other writer waits for that.
        with ExitStack() as held:
            slots = {each: held.enter_context(self.memory.locked(each)) for each in sorted(decisions)}
            db, stored = held.enter_context(self.store.locking(slots))
            if first:
                first(db)
            for race_id in stored:
                before = self._read(race_id, slots[race_id])
                if (race := decisions[race_id](before)) is None:
                    race_endings.race_deleted(db, race_id, before.owner, before.game)
                    RaceStore(db).delete(race_id)
                elif race is not before:
                    self._store(RaceStore(db), race_id, before, race)
        for race_id in decisions:
            with suppress(NotFoundError):
                if self.fresh(race_id).unattended:
                    self.runner.wake(race_id)

    def question_shown(self, race_id: str, person: str, seen: int) -> int | None:
        """Starts the stopwatch, and gives its reading. Only memory changes, as the answer stores the time."""
        with self.memory.locked(race_id) as slot:
            race = slot.race or self._read(race_id, slot)
            race.require_holder(person)
            if not (asked := race.question_for(person)):
                return None
            game, seat = race.game, asked[0]
            if seen > game.asked_after[seat]:
                clocks = game.clocks.with_stopwatch(seat, game.clocks.stopwatch(seat).shown(now()))
                slot.race = replace(race, game=(game := replace(game, clocks=clocks)))
            return game.facing(seat).time_on_the_clock(now())

    def delete(self, race_id: str, first: Alongside | None = None) -> None:
        self.change_together({race_id: lambda _: None}, first)

    def _store(self, store: RaceStore, race_id: str, before: LiveRace, race: LiveRace) -> LiveRace:
        def finish(db: Connection) -> None:
            if people and race.game.weekend.setup.online:
                listeners.follow(db, race_id)
            mark_due(db, race_id, before, race)
            if race.game.over and not before.game.over:
                race_endings.race_finished(db, race_id, race.owner, race.game, rated_drivers(db, race))
                if is_open(race.game.weekend.setup.daily, now()):
                    DailyLaps(db).finish(race_id, result_of(race.game), now())

        actions = written(race.unstored)
        race = replace(without_lapsed(race.settled(now())), version=before.version + 1, unstored=())
        people = race.people if race.people != before.people else None
        status = race.status(now())
        status.summary["voters"] = awaited_voters(race)
        store.append(race_id, before.version, before.game.actions, actions, status, people, finish)
        return race

    def _write(self, race_id: str, slot: Slot, before: LiveRace, race: LiveRace) -> LiveRace:
        race = self._store(self.store, race_id, before, race)
        # Only now may anyone see it.
        slot.race = race
        self.audience.wake(race_id)
        return race

    def _read(self, race_id: str, slot: Slot) -> LiveRace:
        try:
            known = slot.race or self._begun(race_id)
            news = self.store.news(race_id, known.game.actions)
        except NotFoundError:
            self.memory.forget(race_id)
            self.audience.wake(race_id)
            raise
        if slot.race and news.version == known.version:
            return known
        race = known.with_news(news)
        slot.race = replace(race, game=replace(race.game, clocks=race.game.clocks.not_before(self._up_since)))
        self.memory.make_room(race_id)
        self.audience.wake(race_id)
        return slot.race

    def _begun(self, race_id: str) -> LiveRace:
        board, setup, seed, owner = self.store.origin(race_id)
        return LiveRace.begin(Game.begin(read_board(board), Setup.model_validate(setup), seed), owner)
