"""The races that this process keeps in memory, each with the lock that its changes queue on."""

import random
import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from formulade.live.race import LiveRace

MOST_RACES = 400


@dataclass
class Slot:
    race: LiveRace | None = None
    at_rest: LiveRace | None = None
    """The race when it last waited for a person."""
    lock: threading.RLock = field(default_factory=threading.RLock)


class Memory:
    def __init__(self, watched: Callable[[], Collection[str]]) -> None:
        self._watched, self._slots = watched, dict[str, Slot]()

    def slot(self, race_id: str) -> Slot:
        return self._slots.get(race_id) or self._slots.setdefault(race_id, Slot())

    def race(self, race_id: str) -> LiveRace | None:
        """Never waits, so the event loop may call it."""
        return slot.race if (slot := self._slots.get(race_id)) else None

    def versions(self) -> dict[str, int]:
        return {race_id: race.version for race_id, slot in self._slots.copy().items() if (race := slot.race)}

    def make_room(self, for_race: str) -> None:
        """By lot: dropping the least recent would miss every time when a few too many are visited in turn."""
        if len(self._slots) > MOST_RACES and (idle := self.versions().keys() - {for_race, *self._watched()}):
            self.forget(random.choice(list(idle)))

    def forget(self, race_id: str) -> None:
        self._slots.pop(race_id, None)
