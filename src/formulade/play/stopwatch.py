"""The server's clock for a timed lap. It runs only while a question is in front of the driver."""

from typing import NamedTuple

LONGEST_ANIMATION_MS = 4000
"""The clock starts this long after an answer, even if the page never says that it is ready."""


class Stopwatch(NamedTuple):
    """Times are milliseconds since 1970, so that they mean the same after a restart."""

    runs_from: int | None = None
    before_a_pause: int = 0

    @staticmethod
    def answered(now: int) -> "Stopwatch":
        return Stopwatch(now + LONGEST_ANIMATION_MS)

    def shown(self, now: int) -> "Stopwatch":
        return self._replace(runs_from=now if self.runs_from is None else min(now, self.runs_from))

    def stopped(self, now: int) -> "Stopwatch":
        return Stopwatch(None, self.elapsed(now))

    def elapsed(self, now: int) -> int:
        return self.before_a_pause + (0 if self.runs_from is None else max(now - self.runs_from, 0))
