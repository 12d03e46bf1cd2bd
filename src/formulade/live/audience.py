"""Who is connected to each race, and waking their sockets when it changes."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

MOST_SOCKETS = 2000
MOST_SPECTATORS = 1500
MOST_SPECTATORS_A_RACE = 200
MOST_SOCKETS_A_PERSON = 8
"""In one race."""
PRESENCE_SECONDS = 45
"""How long another process's word on who is connected holds, unless it is renewed."""


@dataclass(eq=False)
class Viewer:
    person: str
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)


def _wake(viewers: list[Viewer]) -> None:
    for viewer in viewers:
        viewer.woken.set()


class Audience:
    def __init__(self) -> None:
        self._viewers: dict[str, list[Viewer]] = {}
        self._elsewhere: dict[str, dict[str, tuple[float, Sequence[str]]]] = defaultdict(dict)
        self.size = 0
        self.comings_and_goings: set[str] = set()
        """The races that someone here has joined or left, until the relay has told the other processes."""

    def has_room(self, race_id: str, person: str, taking_part: Container[str]) -> bool:
        """Spectators fill only some of the places, so that drivers always find one."""
        here = self.here(race_id)
        if self.size >= MOST_SOCKETS or here.count(person) >= MOST_SOCKETS_A_PERSON:
            return False
        spectators = sum(each not in taking_part for each in here)
        return person in taking_part or (spectators < MOST_SPECTATORS_A_RACE and self.size < MOST_SPECTATORS)

    @contextmanager
    def watching(self, race_id: str, person: str) -> Iterator[Viewer]:
        viewer = Viewer(person)
        self._set(race_id, [*self._viewers.get(race_id, ()), viewer])
        try:
            yield viewer
        finally:
            self._set(race_id, [other for other in self._viewers[race_id] if other is not viewer])

    def _set(self, race_id: str, viewers: list[Viewer]) -> None:
        self.size += len(viewers) - len(self._viewers.get(race_id, ()))
        self._viewers[race_id] = viewers
        if not viewers:
            del self._viewers[race_id]
        self.wake(race_id)
        self.comings_and_goings.add(race_id)

    def wake(self, race_id: str) -> None:
        """Safe from any thread."""
        viewers = self._viewers.get(race_id, ())
        for loop in {viewer.loop for viewer in viewers}:
            # It may have closed, at shutdown.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(_wake, [viewer for viewer in viewers if viewer.loop is loop])

    def races(self) -> list[str]:
        return list(self._viewers)

    def here(self, race_id: str) -> list[str]:
        """The people connected to this process, once for each connection."""
        return [viewer.person for viewer in self._viewers.get(race_id, ())]

    def heard(self, race_id: str, process: str, people: Sequence[str]) -> None:
        """Takes another process's word for who is connected to it."""
        others = {**self._elsewhere[race_id], process: (time.monotonic() + PRESENCE_SECONDS, people)}
        self._elsewhere[race_id] = {name: word for name, word in others.items() if word[1]}
        if not self._elsewhere[race_id]:
            del self._elsewhere[race_id]
        self.wake(race_id)

    def people(self, race_id: str) -> set[str]:
        others = self._elsewhere.get(race_id, {}).values()
        return {
            *self.here(race_id),
            *(one for until, some in others if until > time.monotonic() for one in some),
        }
