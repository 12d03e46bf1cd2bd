"""A game's clocks: the pause, the time for a turn or a round, and the stopwatch of each timed lap.

Times are milliseconds since 1970, so that they mean the same after a restart.
"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from functools import cache
from typing import Annotated, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, Field

from formulade.errors import BadFileError
from formulade.reading import Whole

LONGEST_ANIMATION_MS = 4000
"""A stopwatch starts this long after an answer, even if the page never says that it is ready."""

SHORTEST_ROUND = timedelta(hours=20)
"""So that someone who looks in once a day, at any hour, misses few rounds."""
_SATURDAY = 5


@cache
def _zones() -> set[str]:
    # These two are files beside the zones, and no browser knows them.
    return available_timezones() - {"localtime", "Factory"}


def _known_zone(name: str) -> str:
    if name not in _zones():
        raise BadFileError("must be a time zone such as Europe/Rome")
    return name


TimeZone = Annotated[str, AfterValidator(_known_zone)]


class RoundClock(BaseModel, frozen=True, use_attribute_docstrings=True):
    """One deadline for each round, at the same time of day."""

    hour: Annotated[Whole, Field(ge=0, le=23)]
    minute: Annotated[Whole, Field(ge=0, le=59)] = 0
    zone: TimeZone
    """Such as `Europe/Rome`."""
    skip_weekends: bool = False

    @property
    def longest_wait(self) -> float:
        """In seconds."""
        return (SHORTEST_ROUND + timedelta(days=3 if self.skip_weekends else 1)).total_seconds()

    def deadline(self, begun: int) -> int:
        """For a round that begins then. Hours are the wall clock's, and a skipped weekend's do not count."""
        zone = ZoneInfo(self.zone)
        start = datetime.fromtimestamp(begun / 1000, zone)
        day, since = start.date(), timedelta()
        while True:
            midnight, due = (datetime.combine(day, at, zone) for at in (time(), time(self.hour, self.minute)))
            day += timedelta(days=1)
            if not (self.skip_weekends and due.weekday() >= _SATURDAY):
                if since + (due - max(start, midnight)) >= SHORTEST_ROUND:
                    return int(1000 * due.timestamp())
                since += midnight + timedelta(days=1) - max(start, midnight)


class Stopwatch(NamedTuple):
    """It runs only while a question is in front of the driver."""

    runs_from: int | None = None
    before_a_pause: int = 0

    @staticmethod
    def answered(now: int) -> Stopwatch:
        return Stopwatch(now + LONGEST_ANIMATION_MS)

    def shown(self, now: int) -> Stopwatch:
        return self._replace(runs_from=now if self.runs_from is None else min(now, self.runs_from))

    def stopped(self, now: int) -> Stopwatch:
        return Stopwatch(None, self.elapsed(now))

    def elapsed(self, now: int) -> int:
        return self.before_a_pause + (0 if self.runs_from is None else max(now - self.runs_from, 0))


class Clocks(NamedTuple):
    turn_seconds: int | None
    round_clock: RoundClock | None
    paused: bool = False
    stopwatches: Mapping[int, Stopwatch] = {}
    timed_out: frozenset[tuple[int, str]] = frozenset()
    """The seats and turns that a stand-in drives."""
    absent: frozenset[int] = frozenset()
    """The seats that have not answered since they ran out of time."""

    def stopwatch(self, seat: int) -> Stopwatch:
        return self.stopwatches.get(seat, Stopwatch())

    def with_stopwatch(self, seat: int, stopwatch: Stopwatch) -> Clocks:
        return self._replace(stopwatches={**self.stopwatches, seat: stopwatch})

    def pausing(self, on: bool, now: int) -> Clocks:
        return self._replace(paused=on, stopwatches={n: w.stopped(now) for n, w in self.stopwatches.items()})

    def timing_out(self, seat: int, turn: str) -> Clocks:
        return self._replace(timed_out=self.timed_out | {(seat, turn)}, absent=self.absent | {seat})

    def with_new_driver(self, seat: int) -> Clocks:
        others = frozenset(turn for turn in self.timed_out if turn[0] != seat)
        return self.with_stopwatch(seat, Stopwatch())._replace(timed_out=others)

    def not_before(self, moment: int) -> Clocks:
        """No stopwatch counts the time until `moment`, when the server came up."""
        early = {n: w for n, w in self.stopwatches.items() if w.runs_from and w.runs_from < moment}
        later = {seat: watch._replace(runs_from=moment) for seat, watch in early.items()}
        return self._replace(stopwatches={**self.stopwatches, **later})
