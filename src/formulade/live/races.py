"""Races in play. The server rolls the dice, runs the bots, and stores each step before showing it."""

import logging
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from formulade.circuits.board_file import read_board
from formulade.engine.board import Board
from formulade.errors import FormuladeError, NotFoundError
from formulade.library import aftermath
from formulade.live.race import LiveRace
from formulade.play.bot_cars import with_bot_builds
from formulade.play.game import Action, Game
from formulade.play.secret_dice import new_seed
from formulade.play.setup import Setup
from formulade.store.races import Alongside, Origin, RaceStore, moved_on

_MOST_IN_MEMORY = 400
_TRIES = 3

log = logging.getLogger(__name__)


def now() -> int:
    return time.time_ns() // 1_000_000


class Change(NamedTuple):
    actions: Sequence[Action] = ()
    holders: tuple[str | None, ...] | None = None


@dataclass
class _Slot:
    race: LiveRace | None = None
    lock: threading.RLock = field(default_factory=threading.RLock)


def _tell(listeners: Iterable[Callable[..., None]], race_id: str, *news: object) -> None:
    for listener in listeners:
        try:
            listener(race_id, *news)
        except Exception:
            # The change is stored, so its sender must not be told that it failed.
            log.exception("A listener failed on race %s", race_id)


def _finish(race_id: str, race: LiveRace) -> Alongside | None:
    if not race.game.over:
        return None
    return lambda db: aftermath.race_finished(db, race_id, race.owner, race.game)


class LiveRaces:
    def __init__(self, store: RaceStore) -> None:
        self.store = store
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._lock = threading.Lock()
        self.before_creating: list[Callable[[Board, Setup, str], None]] = []
        """Told of a new race and its owner. It refuses by raising."""
        self.when_finished: list[Callable[[str, Game], None]] = []
        """Told of a finished race once it is stored, and again when it is loaded, in case of a crash."""
        self.when_written: list[Callable[[str, LiveRace | None, LiveRace | None], None]] = []
        """Told, with the race before and after, of each change that this process stores."""
        self.when_changed: list[Callable[[str], None]] = []
        """Told of each change that this process learns of, whoever stored it."""

    def create(
        self,
        board: Board,
        setup: Setup,
        actions: Iterable[Action] = (),
        *,
        owner: str,
        holders: Sequence[str | None] | None = None,
    ) -> str:
        """By default the owner holds every seat. Bots choose their builds, unless the race is under way."""
        for check in self.before_creating:
            check(board, setup, owner)
        race_id, seed, actions = secrets.token_hex(16), new_seed(), list(actions)
        if not (actions or setup.position):
            setup = with_bot_builds(board, setup)
        race, played = (
            LiveRace.begin(Game.begin(board, setup, seed), owner, holders).after(actions).played_on(now())
        )
        origin = Origin(dict(board.document), setup.model_dump(), seed, owner)
        self.store.create(
            race_id, origin, actions + played, race.status(now()), race.people, _finish(race_id, race)
        )
        self._keep(self._slot(race_id), race)
        self._tell_written(race_id, None, race)
        return race_id

    def get(self, race_id: str) -> LiveRace:
        slot = self._slot(race_id)
        if race := slot.race:
            return race
        with slot.lock:
            return slot.race or self._read(race_id, slot)

    def fresh(self, race_id: str) -> LiveRace:
        """With whatever another process has stored."""
        slot = self._slot(race_id)
        with slot.lock:
            return self._read(race_id, slot)

    def game(self, race_id: str) -> Game:
        return self.get(race_id).game

    def in_memory(self, race_id: str) -> LiveRace | None:
        """Never waits, so the event loop may call it."""
        slot = self._slots.get(race_id)
        return slot.race if slot else None

    def versions(self) -> dict[str, int]:
        """Of the races in memory."""
        with self._lock:
            return {race_id: race.version for race_id, slot in self._slots.items() if (race := slot.race)}

    def change(self, race_id: str, decide: Callable[[LiveRace], Change]) -> LiveRace:
        """Takes what `decide` says, and all that follows from it by itself. It refuses by raising."""
        slot = self._slot(race_id)
        with slot.lock:
            for _ in range(_TRIES):
                before = slot.race or self._read(race_id, slot)
                try:
                    return self._write(race_id, slot, before, decide(before))
                except FormuladeError:
                    # Another process may be ahead of this one. If it is not, the refusal stands.
                    if self._read(race_id, slot).version == before.version:
                        raise
        raise moved_on()

    def refresh(self, race_id: str | None = None) -> None:
        """Catches up with what another process stored: for one race, or for all that are in memory."""
        for each in list(self._slots) if race_id is None else [race_id]:
            if slot := self._slots.get(each):
                with slot.lock, suppress(NotFoundError):
                    self._read(each, slot)

    def question_shown(self, race_id: str, person: str, seen: int) -> int | None:
        """Starts the stopwatch, and gives its reading. Only memory changes: see `Stopwatch` for a restart."""
        slot = self._slot(race_id)
        with slot.lock:
            race = slot.race or self._read(race_id, slot)
            race.require_holder(person)
            if not (asked := race.question_for(person)):
                return None
            game, seat = race.game, asked[0]
            if seen > game.asked_after[seat]:
                game = replace(
                    game, stopwatches={**game.stopwatches, seat: game.stopwatch(seat).shown(now())}
                )
                slot.race = replace(race, game=game)
            return game.facing(seat).time_on_the_clock(now())

    def delete(self, race_id: str) -> None:
        race = self.get(race_id)
        self.store.delete(race_id, lambda db: aftermath.race_deleted(db, race_id, race.owner, race.game))
        self._forget(race_id)
        self._tell_written(race_id, None, None)

    def _write(self, race_id: str, slot: _Slot, before: LiveRace, change: Change) -> LiveRace:
        race = before.after(change.actions)
        race, played = replace(race, holders=change.holders or race.holders).played_on(now())
        actions = [*change.actions, *played]
        if not actions and not change.holders:
            return before
        race = replace(race, version=before.version + 1)
        people = race.people if race.people != before.people else None
        self.store.append(
            race_id,
            before.version,
            before.game.actions,
            actions,
            race.status(now()),
            people,
            None if before.game.over else _finish(race_id, race),
        )
        # Only now may anyone see it.
        slot.race = race
        self._tell_written(race_id, before, race)
        return race

    def _read(self, race_id: str, slot: _Slot) -> LiveRace:
        try:
            known = slot.race or self._begun(race_id)
            news = self.store.news(race_id, known.game.actions)
        except NotFoundError:
            self._forget(race_id)
            _tell(self.when_changed, race_id)
            raise
        if slot.race and news.version == known.version:
            return known
        race = self._keep(slot, known.with_news(news))
        _tell(self.when_changed, race_id)
        self._tell_if_finished(race_id, race.game)
        return race

    def _begun(self, race_id: str) -> LiveRace:
        board, setup, seed, owner = self.store.origin(race_id)
        return LiveRace.begin(Game.begin(read_board(board), Setup.model_validate(setup), seed), owner)

    def _tell_written(self, race_id: str, before: LiveRace | None, race: LiveRace | None) -> None:
        _tell(self.when_changed, race_id)
        if race and not (before and before.game.over):
            self._tell_if_finished(race_id, race.game)
        _tell(self.when_written, race_id, before, race)

    def _tell_if_finished(self, race_id: str, game: Game) -> None:
        if game.over:
            _tell(self.when_finished, race_id, game)

    def _slot(self, race_id: str) -> _Slot:
        with self._lock:
            slot = self._slots.get(race_id) or self._slots.setdefault(race_id, _Slot())
            self._slots.move_to_end(race_id)
            return slot

    def _keep(self, slot: _Slot, race: LiveRace) -> LiveRace:
        """Room is made only for a race that exists, so that wrong addresses push out no other."""
        slot.race = race
        with self._lock:
            if len(self._slots) > _MOST_IN_MEMORY:
                self._slots.popitem(last=False)
        return race

    def _forget(self, race_id: str) -> None:
        with self._lock:
            self._slots.pop(race_id, None)
