"""Before a route sees a request, holds it to who may use that route, and to its rates, size and time."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Mapping, Sequence

from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import WebSocketException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER

from formulade.errors import MembersOnlyError, TooLargeError, TooOftenError, TooSlowError
from formulade.store.keys import OPERATOR
from formulade.web.gate import limits, membership
from formulade.workers.pool import busy


class Rates:
    """Counts requests for each person and for everyone together. Addresses play no part."""

    def __init__(self) -> None:
        self._counter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, person: str, allowances: Sequence[limits.Allowance], path: Mapping[str, str]) -> None:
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


class Admit:
    """A dependency of every route. It sets `body` in the request's state."""

    def __init__(self) -> None:
        self._rates = Rates()
        self._large_bytes = 0

    async def __call__(self, connection: HTTPConnection) -> AsyncIterator[None]:
        cost, body = limits.cost_of(connection.scope["endpoint"]), bytearray()
        allowances = limits.for_outsiders(cost.allowances) if membership.is_outsider() else cost.allowances
        try:
            membership.require_welcome(connection)
            self._rates.spend(connection.state.person, allowances, connection.path_params)
        except (MembersOnlyError, TooOftenError) as error:
            if isinstance(connection, Request):
                raise
            passing = isinstance(error, TooOftenError)
            raise WebSocketException(
                WS_1013_TRY_AGAIN_LATER if passing else WS_1008_POLICY_VIOLATION
            ) from None
        try:
            if isinstance(connection, Request):
                connection.state.body = await self._read(connection, body, cost.most_bytes)
            yield
        finally:
            self._large_bytes -= _beyond_ordinary(body)

    async def _read(self, request: Request, body: bytearray, most: int) -> bytes:
        if (announced := request.headers.get("content-length", "")).isdecimal():
            _check_size(int(announced[:20]), most)
        began = asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout(limits.BODY_SECONDS) as timeout:
                async for chunk in request.stream():
                    self._large_bytes -= _beyond_ordinary(body)
                    body += chunk
                    self._large_bytes += _beyond_ordinary(body)
                    _check_size(len(body), most)
                    if _beyond_ordinary(body) and self._large_bytes > limits.MOST_LARGE_BYTES:
                        raise busy()
                    timeout.reschedule(
                        began + limits.BODY_SECONDS + len(body) / limits.SLOWEST_BYTES_A_SECOND
                    )
        except (TimeoutError, ClientDisconnect):
            raise TooSlowError("The request took too long to arrive, so nothing changed.") from None
        return bytes(body)


def _beyond_ordinary(body: bytearray) -> int:
    return max(len(body) - limits.ORDINARY_BYTES, 0)


def _check_size(size: int, most: int) -> None:
    if size > most == limits.ORDINARY_BYTES:
        raise TooLargeError("The request is larger than the limit of {limit} kB.", limit=most // 1000)
    if size > most:
        raise TooLargeError("The file is larger than the limit of {limit} MB.", limit=format(most / 1e6, "g"))
