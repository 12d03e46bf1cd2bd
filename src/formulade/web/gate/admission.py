"""Holds each request to its route's rates and size, and to its time, before the route sees it."""

import asyncio
from collections.abc import AsyncIterator

from starlette.exceptions import WebSocketException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.status import WS_1013_TRY_AGAIN_LATER

from formulade.errors import TooLargeError, TooOftenError, TooSlowError
from formulade.web.gate import limits
from formulade.web.gate.rates import Rates
from formulade.workers.pool import busy


class Admit:
    """A dependency of every route. It sets `body` in the request's state."""

    def __init__(self) -> None:
        self._rates = Rates()
        self._large_bytes = 0

    async def __call__(self, connection: HTTPConnection) -> AsyncIterator[None]:
        cost, body = limits.cost_of(connection.scope["endpoint"]), bytearray()
        try:
            self._rates.spend(connection.state.person, cost.allowances, connection.path_params)
        except TooOftenError:
            if isinstance(connection, Request):
                raise
            raise WebSocketException(WS_1013_TRY_AGAIN_LATER) from None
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
