"""Plays all that happens by itself: dice, forced choices, bots, orders, and turns that run out of time.

A race has one thread while there is something to play. It thinks, and waits for solutions, under no lock.
What is due is in the database, so it survives a restart, and any process may take it up.
"""

from __future__ import annotations

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from formulade.errors import BusyError, NotFoundError
from formulade.live.driving import time_out
from formulade.live.memory import MOST_RACES
from formulade.live.race import LiveRace, now
from formulade.live.solutions import solved_by_workers
from formulade.live.stand_ins import next_step
from formulade.store.failures import complain
from formulade.workers.pool import TooHeavyError

if TYPE_CHECKING:
    from formulade.live.races import LiveRaces

_MOST_AT_ONCE = 120
"""Actions in one commit: over two rounds of ten cars."""
_TICK_SECONDS = 0.25
_MOST_DUE_AT_ONCE = 50
_REST_SECONDS, _LONGEST_REST_SECONDS = 5, 600
"""After a failure, so that one race does not take all the server's time. It doubles if a solve overruns."""


@dataclass
class _Run:
    done: Future[Exception | None] = field(default_factory=Future)
    again: bool = True


def _played_on(race: LiveRace) -> LiveRace:
    # A run of dice stays whole, as like rolls are counted by the round, and laps are driven side by side.
    while len(race.unstored) < _MOST_AT_ONCE or _is_at_a_die(race):
        if (after := next_step(race)) is None:
            break
        race = after
    return race


def with_its_dice(race: LiveRace) -> LiveRace:
    """The dice that an answer calls for need no thought, so they are stored with it, which saves a commit."""
    while _is_at_a_die(race) and (after := next_step(race)):
        race = after
    return race


def _is_at_a_die(race: LiveRace) -> bool:
    waiting = race.unattended.weekend.waiting if race.unattended else None
    return waiting is not None and waiting.kind == "die"


def _as_far_as_it_applies(before: LiveRace, played: LiveRace, race: LiveRace) -> LiveRace:
    """Whatever was stored while the bots thought, their answers hold for as long as the play is the same."""
    if race is before:
        return played
    if race.game.weekend is before.game.weekend:
        for thought in played.unstored:
            race = (after := next_step(race, thought)) or race
            if after is None or after.unstored[-1:] != (thought,):
                break
    return race


class Runner:
    def __init__(self, races: LiveRaces) -> None:
        self._races, self._lock = races, threading.Lock()
        self._threads = ThreadPoolExecutor(MOST_RACES, "runner")
        self._runs: dict[str, _Run] = {}
        self._rests: dict[str, tuple[float, float]] = {}
        """For each race that failed: how long it rests, and until when."""

    def wake(self, race_id: str) -> Future[Exception | None]:
        """Done when the race next waits for a person, or is parked or over, or with what stopped it."""
        with self._lock:
            if (run := self._runs.get(race_id)) is None:
                run = self._runs[race_id] = _Run()
                # So that one waiter who gives up does not cancel it for the rest.
                run.done.set_running_or_notify_cancel()
                self._threads.submit(self._run, race_id, run)
            run.again = True
            return run.done

    def under_way(self, race_id: str) -> Future[Exception | None] | None:
        return run.done if (run := self._runs.get(race_id)) else None

    def _run(self, race_id: str, run: _Run) -> None:
        fault = None
        while True:
            with self._lock:
                if fault or not run.again:
                    del self._runs[race_id]
                    break
                run.again = False
            try:
                self._play(race_id)
                self._rests.pop(race_id, None)
            except Exception as error:
                again = isinstance(error, TooHeavyError) and 2 * self._rests.get(race_id, (0, 0))[0]
                fault, rest = error, min(max(again, _REST_SECONDS), _LONGEST_REST_SECONDS)
                self._rests[race_id] = rest, time.monotonic() + rest
                if not isinstance(error, NotFoundError | BusyError):
                    complain("A race could not go on", error)
        run.done.set_result(fault)

    def _play(self, race_id: str) -> None:
        race = self._races.commit(race_id, time_out)
        with solved_by_workers():
            while race.unattended:
                race = self._races.commit(race_id, partial(_as_far_as_it_applies, race, _played_on(race)))
                if race.parked:
                    return

    def take_up_what_is_due(self) -> list[Future[Exception | None]]:
        busy = {
            *(race for race, (_, until) in self._rests.copy().items() if until > time.monotonic()),
            *self._runs.copy(),
        }
        due = [
            race for race in self._races.store.due(now(), _MOST_DUE_AT_ONCE + len(busy)) if race not in busy
        ]
        for race_id in due:
            self._races.refresh(race_id)
        return [self.wake(race_id) for race_id in due]

    def keep_time(self, stop: threading.Event) -> None:
        while not stop.wait(_TICK_SECONDS):
            try:
                self.take_up_what_is_due()
            except Exception as error:
                complain("The deadlines could not be read", error)
