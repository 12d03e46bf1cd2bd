"""Token buckets for each person and for everyone together. Addresses play no part."""

import math
import re
import time
from collections import OrderedDict
from collections.abc import Callable

from formulade.errors import TooOftenError
from formulade.store.keys import OPERATOR
from formulade.web.gate.limits import ALLOWANCES, Rate

_MOST_REMEMBERED = 50_000


class Rates:
    """For the event loop only, so it needs no lock."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._full_at: OrderedDict[tuple[str, ...], float] = OrderedDict()
        """A bucket is kept as the time when it will be full again."""

    def spend(self, person: str, request: str) -> None:
        """From every bucket that `request` draws on, or from none: a refusal costs others nothing."""
        if person == OPERATOR:
            return
        now, spent = self._clock(), {}
        for bucket, rate in self._buckets(person, request).items():
            spent[bucket] = max(self._full_at.get(bucket, now), now) + 1 / rate.per_second
            if (early := spent[bucket] - now - rate.burst / rate.per_second) > 1e-6:
                raise TooOftenError(
                    "That is too much in a short time. Try again in {seconds} s.", seconds=math.ceil(early)
                )
        for bucket, full_at in spent.items():
            self._full_at[bucket] = full_at
            self._full_at.move_to_end(bucket)
        while len(self._full_at) > _MOST_REMEMBERED:
            self._full_at.popitem(last=False)

    @staticmethod
    def _buckets(person: str, request: str) -> dict[tuple[str, ...], Rate]:
        buckets: dict[tuple[str, ...], Rate] = {}
        for name, allowance in ALLOWANCES.items():
            if match := re.fullmatch(allowance.requests, request, re.DOTALL):
                buckets[name, "person", person] = allowance.personal
                if allowance.shared:
                    buckets[name, "shared", match.groupdict().get("race", "")[:64]] = allowance.shared
        return buckets
