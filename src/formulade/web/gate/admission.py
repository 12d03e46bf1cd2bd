"""Holds each request to its rates, its size and its time, before any route sees it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from formulade.errors import FormuladeError, TooLargeError, TooOftenError, TooSlowError
from formulade.web.gate import limits
from formulade.web.gate.rates import Rates
from formulade.web.gate.refusals import refuse
from formulade.web.jobs.solutions import once_solved
from formulade.workers.pool import busy

TRY_AGAIN_LATER = 1013
"""A socket's closing code."""


class Admission:
    """Sets `body` in each request's state."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._rates = Rates()
        self._large_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._for_socket(scope)(scope, receive, send)
        else:
            request = Request(scope, receive)
            try:
                self._rates.spend(request.state.person, f"{request.method} {scope['path']}")
                with suppress(ClientDisconnect), self._room() as body:
                    request.state.body = await self._read(request, body)
                    await once_solved(self._app, scope, receive, send)
            except FormuladeError as error:
                await refuse(request, error)(scope, receive, send)

    def _for_socket(self, scope: Scope) -> ASGIApp:
        try:
            self._rates.spend(scope["state"]["person"], f"GET {scope['path']}")
        except TooOftenError:
            return WebSocketClose(TRY_AGAIN_LATER)
        return self._app

    @contextmanager
    def _room(self) -> Iterator[bytearray]:
        body = bytearray()
        try:
            yield body
        finally:
            self._large_bytes -= _beyond_ordinary(body)

    async def _read(self, request: Request, body: bytearray) -> bytes:
        most = limits.most_bytes(request.scope["path"])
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
        except TimeoutError:
            raise TooSlowError("The request took too long to arrive, so nothing changed.") from None
        return bytes(body)


def _beyond_ordinary(body: bytearray) -> int:
    return max(len(body) - limits.ORDINARY_BYTES, 0)


def _check_size(size: int, most: int) -> None:
    if size > most == limits.ORDINARY_BYTES:
        raise TooLargeError("The request is larger than the limit of {limit} kB.", limit=most // 1000)
    if size > most:
        raise TooLargeError("The file is larger than the limit of {limit} MB.", limit=format(most / 1e6, "g"))
