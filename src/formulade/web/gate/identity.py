"""Tells who is asking, by their token and never by their address. A visitor with none is given one."""

import time

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from formulade.store.failures import DATABASE_REFUSALS
from formulade.store.keys import OPERATOR, Keys, digest_of, new_token
from formulade.store.profiles import Membership, Profile, Profiles
from formulade.web.gate.guard import PICTURES
from formulade.web.gate.membership import PROFILE, VIEWER
from formulade.web.gate.refusals import refuse

COOKIE = "formulade"
_COOKIE_SECONDS = 400 * 24 * 60 * 60
_TRUSTED_SECONDS = 5
"""A replaced token may work this much longer, which spares most requests a query."""
_MOST_REMEMBERED = 20_000


def cookie_for(token: str, connection: HTTPConnection) -> str:
    secure = "; Secure" if connection.url.scheme in ("https", "wss") else ""
    return f"{COOKIE}={token}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"


class Identity:
    """Sets `person` and `token` in each request's state, and `VIEWER` and `PROFILE`."""

    def __init__(self, app: ASGIApp, keys: Keys, profiles: Profiles, members_only: bool) -> None:
        self._app = app
        self._keys = keys
        self._profiles = profiles
        self._members_only = members_only
        self._known: dict[str, str | None] = {}
        self._edition: object = None
        self._trusted_until = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        bearer = connection.headers.get("authorization", "").partition("Bearer ")[2]
        token = bearer or connection.cookies.get(COOKIE, "")
        try:
            person = await self._person(token)
            VIEWER.set(await self._standing(person))
            PROFILE.set(await self._profile(person, scope))
        except DATABASE_REFUSALS as error:
            refusal = refuse(Request(scope), error) if scope["type"] == "http" else WebSocketClose()
            await refusal(scope, receive, send)
            return
        # Renewed on each page, since browsers cap a cookie's life.
        given = (
            token if person and (bearer or "text/html" not in connection.headers.get("accept", "")) else None
        )
        if person is None:
            token = new_token()
        connection.state.token, connection.state.person = token, person or digest_of(token)

        async def send_with_cookie(message: Message) -> None:
            # A route may have changed the token, too.
            if message["type"] == "http.response.start" and connection.state.token != given:
                MutableHeaders(scope=message).append(
                    "Set-Cookie", cookie_for(connection.state.token, connection)
                )
            await send(message)

        await self._app(scope, receive, send if scope["path"].startswith(PICTURES) else send_with_cookie)

    async def _standing(self, person: str | None) -> Membership | None:
        """Read each time, so that a removal holds at once in every process."""
        if not self._members_only:
            return None
        return await run_in_threadpool(self._profiles.standing, person) if person else "stranger"

    async def _profile(self, person: str | None, scope: Scope) -> Profile | None:
        is_page = scope.get("method") == "GET" and not scope["path"].startswith(("/api/", PICTURES))
        return await run_in_threadpool(self._profiles.of, person) if person and is_page else None

    async def _person(self, token: str) -> str | None:
        if not token:
            return None
        if self._trusted_until < time.monotonic():
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            edition = await run_in_threadpool(self._keys.edition)
            if edition != self._edition or len(self._known) > _MOST_REMEMBERED:
                self._known, self._edition = {}, edition
        known, digest = self._known, digest_of(token)
        # A device that the operator has shut out must have no moment left to let itself in again.
        if known.get(digest, OPERATOR) == OPERATOR:
            known[digest] = await run_in_threadpool(self._keys.person, token)
        return known[digest]
