"""What a server for members only lets others do. A route that is not named here is closed to them."""

from contextvars import ContextVar

from starlette.requests import HTTPConnection

from formulade.errors import MembersOnlyError
from formulade.store.keys import digest_of
from formulade.store.profiles import Membership, Profile

VIEWER: ContextVar[Membership | None] = ContextVar("viewer", default=None)
"""The standing of whoever is being answered, which every page shows. None on a server that is open to all."""
PROFILE: ContextVar[Profile | None] = ContextVar("profile", default=None)
"""Their name and colour, if they have given them and are asking for a page."""


def _routes(method: str, base: str, *paths: str) -> set[str]:
    return {f"{method} {base}{path}" for path in paths}


_RACE, _SEASON = "/races/{race_id}", "/seasons/{season_id}"
_CARDBOARD = "/api/cardboard/{companion_id}"

_FOR_ANYONE = {
    *_routes("GET", "/", "", "health", "offline", "service-worker.js", "api/openapi.json"),
    *("HEAD /health", "PUT /api/language/{code}", "POST /api/rules"),
    # The ways in.
    *("GET /key", "POST /api/key", "GET /club/join", "POST /api/club/join"),
    *(f"GET {event}/seat" for event in (_RACE, _SEASON)),
    *(f"POST /api{event}/take-over" for event in (_RACE, _SEASON)),
    f"POST /api{_RACE}/join",  # Only to a seat that is kept for them.
    # Watching.
    *_routes("GET", "/how-to-play", "", "/summary"),
    *_routes("GET", _RACE, "", "/lobby", "/rules", "/rules/summary", "/review", "/rounds", "/picture"),
    *_routes(
        "GET",
        f"/api{_RACE}",
        "",
        "/record",
        "/review",
        "/chances",
        "/mention",
        "/driving-rating",
        "/results-ratings",
    ),
    *(f"SOCKET /api{_RACE}/live", "GET /api/time-trials/{race_id}/best"),
    *_routes("GET", _SEASON, "", "/drivers", "/champion", "/calendar.ics"),
    *_routes("GET", f"/api{_SEASON}", "/revision", "/results.csv"),
    *("GET /cardboard/{companion_id}", f"SOCKET {_CARDBOARD}/live", *_routes("GET", _CARDBOARD, "", "/log")),
    *_routes("GET", "/circuits/{name}", ".svg", "/view", "/picture"),
    *_routes("GET", "/pictures", _RACE + "/{moment}-{code}.png", _SEASON + "/{code}.png"),
    "GET /pictures/circuits/{name}/{code}.png",
}

_FOR_GUESTS = {
    *_FOR_ANYONE,
    *("GET /api/me", "PUT /api/me"),
    *("GET /me", "GET /seasons", "POST /api/away", f"DELETE /api{_SEASON}/holder"),
    *("POST /api/push/key", "PUT /api/push/device", "DELETE /api/push/device"),
    *("GET /api/cardboard", *_routes("POST", _CARDBOARD, "/actions", "/free-seat")),
    *_routes("GET", f"/api{_RACE}/", "advice", "reasons"),
    *_routes("PUT", f"/api{_RACE}/", "attention", "mention"),
    *_routes("POST", f"/api{_RACE}/", "seat", "free-seat", "start", "answer", "orders", "shown", "play-on"),
    f"POST /api{_RACE}/unrate",
    *_routes(
        "POST", f"/api{_RACE}/", "take-back", "driver", "pause", "clock", "rewind", "vote", "away", "chat"
    ),
}
"""They go on driving the seats that they hold, but take no other and make nothing."""


def require_welcome(connection: HTTPConnection) -> None:
    route, standing = (
        f"{connection.scope.get('method', 'SOCKET')} {connection.scope['route'].path}",
        VIEWER.get(),
    )
    if is_outsider() and route not in (_FOR_GUESTS if standing == "guest" else _FOR_ANYONE):
        raise members_only()
    if standing == "removed" and not route.startswith("POST"):
        # They watch as anyone does, and are not offered their seats.
        connection.state.person = digest_of(connection.state.person)


def is_outsider() -> bool:
    return VIEWER.get() not in (None, "member")


def only_watches() -> bool:
    return VIEWER.get() in ("stranger", "removed")


def members_only() -> MembersOnlyError:
    return MembersOnlyError("That is for this club’s members. To join them, ask for the club’s invitation.")
