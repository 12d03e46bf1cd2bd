"""Keeps other sites' pages out, and tells the browser to load nothing from them."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
PICTURES = "/pictures/"
"""Any site may show these. They are the same for everyone, so they need no cookie and give none."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        # The editor shows a picture from the user's own disk, to draw over.
        " img-src 'self' blob:"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def _caching(path: str, status: int) -> str:
    """Scripts are checked each time, so none outlives an update. The back button skips that check."""
    if path.startswith(PICTURES) and status == 200:
        return "max-age=3600"
    return "no-cache" if path.startswith("/static/") else "no-store"


class Guard:
    def __init__(self, app: ASGIApp, hosts: frozenset[str] | None) -> None:
        """`hosts` are the names that the server may be called by, against DNS rebinding; None for any."""
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", _caching(scope["path"], message["status"]))
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._welcome(scope["method"], scope):
            app = JSONResponse({"error": "Formulade answers only its own pages."}, status_code=403)
        if scope["type"] == "websocket" and not self._welcome("", scope):
            app = WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _welcome(self, method: str, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        try:
            if self._hosts is not None and urlsplit(f"//{host}").hostname not in self._hosts:
                return False
            if "origin" in headers and urlsplit(headers["origin"]).netloc != host:
                return False
        except ValueError:
            return False
        for_anyone = headers.get("sec-fetch-dest") == "document" or scope["path"].startswith(PICTURES)
        return (method == "GET" and for_anyone) or headers.get("sec-fetch-site", "none") in (
            "none",
            "same-origin",
        )
