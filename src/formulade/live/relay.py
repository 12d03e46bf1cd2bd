"""Keeps this process in step with the others on its database: their moves, and who is connected to them.

Nothing here decides who may write. The race's version does, so a late word costs time and no more.
"""

import threading
import time
from concurrent.futures import Executor, ThreadPoolExecutor

from sqlalchemy import Engine

from formulade.library.companions import Companions
from formulade.live.audience import PRESENCE_SECONDS
from formulade.live.races import LiveRaces
from formulade.store.channel import Changed, Channel, Present, listening
from formulade.store.database import is_postgres
from formulade.store.failures import complain

_TICK_SECONDS = 0.1
_POLL_SECONDS = 1
_RETRY_SECONDS = 0.5
_RENEW_SECONDS = PRESENCE_SECONDS / 3


class Relay:
    def __init__(self, database: Engine, races: LiveRaces) -> None:
        self._database, self._races, self._audience = database, races, races.audience
        self._companions: dict[str, int] = {}
        """The revision of each that is watched, as of the last sweep."""

    def keep_in_step(self, stop: threading.Event) -> None:
        # Catching up waits for the race's lock, and one busy race must not hold up the others' news.
        with ThreadPoolExecutor(4) as readers:
            while not stop.is_set():
                try:
                    if is_postgres(self._database):
                        with listening(self._database) as channel:
                            self._listen(channel, readers, stop)
                    elif not stop.wait(_POLL_SECONDS):
                        # SQLite can't tell one process of another's writes.
                        self._audience.comings_and_goings.clear()
                        self._sweep(readers)
                except Exception as error:
                    complain("Lost touch with the database, and trying again", error)
                    stop.wait(_RETRY_SECONDS)

    def _listen(self, channel: Channel, readers: Executor, stop: threading.Event) -> None:
        channel.tell_joined()
        renew_at = 0.0
        while not stop.is_set():
            if renewing := renew_at <= time.monotonic():
                renew_at = time.monotonic() + _RENEW_SECONDS
                self._sweep(readers)
            self._tell_presence(channel, everywhere=renewing)
            for word in channel.heard(_TICK_SECONDS):
                if isinstance(word, Changed):
                    readers.submit(self._catch_up, word.race)
                elif isinstance(word, Present):
                    self._audience.heard(*word)
                else:
                    renew_at = 0
        self._tell_presence(channel, everywhere=False)

    def _tell_presence(self, channel: Channel, everywhere: bool) -> None:
        races = set(self._audience.races() if everywhere else ())
        while self._audience.comings_and_goings:
            races.add(self._audience.comings_and_goings.pop())
        # A socket may ask for any id at all, and only a stored race's is sure to fit in a message.
        if stored := self._races.store.versions(races):
            channel.tell_presence({race: sorted(set(self._audience.here(race))) for race in stored})

    def _sweep(self, readers: Executor) -> None:
        """Catches up on every race that is behind, or that is watched but no longer in memory."""
        known = {**dict.fromkeys(self._audience.races(), -1), **self._races.memory.versions()}
        stored = self._races.store.versions(known)
        before, self._companions = (
            self._companions,
            Companions(self._database).revisions(known.keys() - stored),
        )
        for race_id, version in known.items():
            if race_id in self._companions:
                if self._companions[race_id] != before.get(race_id):
                    self._audience.wake(race_id)
            elif stored.get(race_id) != version:
                readers.submit(self._catch_up, race_id)

    def _catch_up(self, race_id: str) -> None:
        try:
            self._races.refresh(race_id)
        except Exception as error:
            complain("A race could not be read", error)
        if self._races.memory.race(race_id) is None:
            # Its sockets, if it has any, load it.
            self._audience.wake(race_id)
