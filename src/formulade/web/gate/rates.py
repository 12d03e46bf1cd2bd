"""Counts requests for each person and for everyone together. Addresses play no part."""

import math
import time
from collections.abc import Mapping, Sequence

from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from formulade.errors import TooOftenError
from formulade.store.keys import OPERATOR
from formulade.web.gate.limits import Allowance


class Rates:
    def __init__(self) -> None:
        self._counter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, person: str, allowances: Sequence[Allowance], path: Mapping[str, str]) -> None:
        """From every allowance or from none, so that a refusal costs others nothing."""
        if person == OPERATOR:
            return
        counts = [(a.personal, a.name, person) for a in allowances]
        counts += [(a.shared, a.name, f"all {path.get(a.shared_in)!s:.64}") for a in allowances if a.shared]
        for count in counts:
            if not self._counter.test(*count):
                wait = self._counter.get_window_stats(*count).reset_time - time.time()
                raise TooOftenError(
                    "That is too much in a short time. Try again in {seconds} s.", seconds=math.ceil(wait)
                )
        for count in counts:
            self._counter.hit(*count)
