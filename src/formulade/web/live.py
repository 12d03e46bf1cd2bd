"""Races in play. The server rolls the dice, runs the bots, and stores each step before showing it."""

import json
import secrets
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from formulade.circuits.board_file import read_board
from formulade.engine.board import Board
from formulade.errors import StaleError
from formulade.season.game import Action, Game
from formulade.season.setup import Setup
from formulade.store.races import RaceStore, StoredRace
from formulade.web.frames import frame, summary
from formulade.web.prompts import prompt

_MOST_IN_MEMORY = 256
_MOST_AT_ONCE = 120
"""Actions in one request: over two rounds of ten cars. The page asks for more when only bots are left."""


def now() -> int:
    return time.time_ns() // 1_000_000


@dataclass
class _Live:
    game: Game
    frames: list[str]
    lock: threading.Lock = field(default_factory=threading.Lock)

    def play(self, actions: Iterable[Action]) -> None:
        for action in actions:
            before, self.game = self.game, self.game.after(action)
            self.frames.append(frame(before, self.game))

    def play_on(self) -> list[Action]:
        played: list[Action] = []
        while len(played) < _MOST_AT_ONCE and (action := self.game.next_by_itself()):
            self.play([action])
            played.append(action)
        return played

    def update(self, seen: int) -> str:
        game = self.game
        state = {
            "first": seen,
            "prompt": prompt(game),
            "over": game.over,
            "take_back": game.bookmarks[-1].seat if game.bookmarks else None,
        }
        return f'{json.dumps(state)[:-1]}, "frames": [{",".join(self.frames[seen:])}]}}'


def _replayed(board: Board, setup: Setup, seed: str, actions: Iterable[Action]) -> _Live:
    game = Game.begin(board, setup, seed)
    live = _Live(game, [frame(None, game)])
    live.play(actions)
    return live


class LiveRaces:
    def __init__(self, store: RaceStore) -> None:
        self.store = store
        self._races: OrderedDict[str, _Live] = OrderedDict()
        self._lock = threading.Lock()
        self.when_finished: list[Callable[[str, Game], None]] = []
        """Told of a finished race once it is stored, and again when it is loaded, in case of a crash."""

    def create(self, board: Board, setup: Setup, actions: Iterable[Action] = ()) -> str:
        seed, actions = secrets.token_hex(32), list(actions)
        live = _replayed(board, setup, seed, actions)
        stored = StoredRace(dict(board.document), setup.model_dump(), seed, actions + live.play_on())
        race_id = self.store.create(stored, summary(live.game))
        self._keep(race_id, live)
        self._tell_if_finished(race_id, live.game)
        return race_id

    def game(self, race_id: str) -> Game:
        return self._live(race_id).game

    def update(self, race_id: str, seen: int) -> str:
        """JSON: the frames after the first `seen`, and what the race now waits for."""
        live = self._live(race_id)
        with live.lock:
            return live.update(min(seen, len(live.frames)))

    def act(self, race_id: str, seen: int, decide: Callable[[Game], Action | None]) -> str:
        """Takes one action, if the sender has seen every frame, and all that follows from it by itself."""
        live = self._live(race_id)
        with live.lock:
            if seen != len(live.frames):
                raise StaleError("The race has moved on since this page last looked.")
            # Played on a copy, so that nobody sees what the database did not take.
            draft = _Live(live.game, [])
            actions = [action] if (action := decide(live.game)) else []
            draft.play(actions)
            actions += draft.play_on()
            try:
                self.store.append(race_id, live.game.actions, actions, summary(draft.game))
            except StaleError:
                self._forget(race_id)
                raise
            live.game = draft.game
            live.frames += draft.frames
            self._tell_if_finished(race_id, live.game)
            return live.update(seen)

    def question_shown(self, race_id: str, seen: int) -> int | None:
        """Starts the stopwatch, and gives its reading. Only memory changes: see `Stopwatch` for a restart."""
        live = self._live(race_id)
        with live.lock:
            if seen == len(live.frames):
                live.game = replace(live.game, stopwatch=live.game.stopwatch.shown(now()))
            return live.game.time_on_the_clock(now())

    def delete(self, race_id: str) -> None:
        self.store.delete(race_id)
        self._forget(race_id)

    def _live(self, race_id: str) -> _Live:
        live = self._races.get(race_id)
        if live is None:
            board, setup, seed, actions = self.store.load(race_id)
            live = _replayed(read_board(board), Setup.model_validate(setup), seed, actions)
            self._tell_if_finished(race_id, live.game)
        return self._keep(race_id, live)

    def _tell_if_finished(self, race_id: str, game: Game) -> None:
        if game.over:
            for listener in self.when_finished:
                listener(race_id, game)

    def _keep(self, race_id: str, live: _Live) -> _Live:
        with self._lock:
            live = self._races.setdefault(race_id, live)
            self._races.move_to_end(race_id)
            if len(self._races) > _MOST_IN_MEMORY:
                self._races.popitem(last=False)
            return live

    def _forget(self, race_id: str) -> None:
        with self._lock:
            self._races.pop(race_id, None)
