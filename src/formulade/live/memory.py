"""The races that this process keeps in memory, each with the lock that its changes queue on."""

import random
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from formulade.live.race import LiveRace
from formulade.store.failures import acquired

MOST_RACES = 400


@dataclass
class Slot:
    race: LiveRace | None = None
    lock: threading.RLock = field(default_factory=threading.RLock)


class Memory:
    def __init__(self, watched: Callable[[], Collection[str]]) -> None:
        self._watched, self._slots = watched, dict[str, Slot]()

    @contextmanager
    def locked(self, race_id: str) -> Iterator[Slot]:
        while True:
            with acquired((slot := self._slots.get(race_id) or self._slots.setdefault(race_id, Slot())).lock):
                # It may have been dropped during the wait.
                if self._slots.get(race_id) is slot:
                    yield slot
                    return

    def race(self, race_id: str) -> LiveRace | None:
        """Never waits, so the event loop may call it."""
        return slot.race if (slot := self._slots.get(race_id)) else None

    def versions(self) -> dict[str, int]:
        return {race_id: race.version for race_id, slot in self._slots.copy().items() if (race := slot.race)}

    def make_room(self, for_race: str) -> None:
        """By lot: dropping the least recent would miss every time when a few too many are visited in turn."""
        if len(self._slots) > MOST_RACES and (idle := self.versions().keys() - {for_race, *self._watched()}):
            slot = self._slots.get(dropped := random.choice(list(idle)))
            if slot and slot.lock.acquire(blocking=False):
                self.forget(dropped)
                slot.lock.release()

    def forget(self, race_id: str) -> None:
        self._slots.pop(race_id, None)
