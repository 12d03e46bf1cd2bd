"""Takes word to each listener that has not had it.

A process claims a listener in the database before it posts, and stores what was told after. So a restart
loses nothing, and two processes do not both send.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from functools import cached_property, partial
from typing import Any, NamedTuple

import httpx
from sqlalchemy import Engine

from formulade.live.notices.news import Notice, notices
from formulade.live.notices.push import PushSender
from formulade.live.race import LiveRace, now
from formulade.live.races import LiveRaces
from formulade.store.failures import complain
from formulade.store.listeners import Listener, Listeners

_GAP_SECONDS = 2
"""An address gets one post in each pass, which keeps a fast race under Discord's 30 a minute."""
_MOST_AT_ONCE = 500
_SENDERS = 8
_PATIENCE_SECONDS = 5
_CLAIM_MS = 120_000
"""After this long, a process that has not said how its post went is taken for dead."""
_RETRY_MS = 60_000
_MOST_TRIES = 10
"""Each wait is twice the last, so these span over eight hours."""
_LONGEST_REST_MS = 86_400_000
_NOTICED_MS = 5000
"""Someone who touches the page this long after the news has seen it."""
_MOST_ROUNDS_BEHIND = 3
_DEAD_DEVICE, _DEAD_HOOK = (404, 410), (401, 403, 404, 410)
"""Discord bans a sender that keeps getting such replies."""

log = logging.getLogger(__name__)


class _Errand(NamedTuple):
    marks: dict[str, Any] | None
    """To store in the listener once it is done, or None if that is the last of it."""
    request: Callable[[], httpx.Request] | None = None
    dead: tuple[int, ...] = ()
    give_up: Callable[[], None] = lambda: None


class Courier:
    def __init__(self, database: Engine, races: LiveRaces) -> None:
        self._races, self.listeners, self.push = races, Listeners(database), PushSender(database)
        self._stop = threading.Event()

    @cached_property
    def client(self) -> httpx.Client:
        return httpx.Client(timeout=_PATIENCE_SECONDS, follow_redirects=False)

    def keep_delivering(self, stop: threading.Event) -> None:
        self._stop = stop
        while not stop.wait(_GAP_SECONDS):
            try:
                self.deliver()
            except Exception as error:
                complain("The notices could not be read", error)

    def deliver(self) -> None:
        quiet: list[tuple[Listener, dict[str, Any] | None]] = []
        posts: dict[str, tuple[Listener, _Errand]] = {}
        for listener in self.listeners.behind(now(), _MOST_AT_ONCE):
            try:
                errand = self._errand(listener)
            except Exception as error:
                complain("A race’s notices could not be worked out", error)
                errand = _Errand({"not_before": now() + _RETRY_MS})
            if errand.request and listener.tries < _MOST_TRIES:
                posts.setdefault(listener.address, (listener, errand))
            else:
                quiet.append((listener, errand.marks))
        if quiet:
            self.listeners.change(quiet)
        with ThreadPoolExecutor(_SENDERS) as senders:
            for sent in [senders.submit(self._run, *post) for post in posts.values()]:
                if fault := sent.exception():
                    complain("A notice could not be sent", fault)

    def _errand(self, listener: Listener) -> _Errand:
        race, hooks = self._races.get(listener.race), self._races.webhooks
        if race.version < listener.race_version:
            race = self._races.fresh(listener.race)
        if race.unattended:
            # The runner is about to change it.
            return _Errand({"version": race.version, "due": None, "not_before": now()})
        if (device := listener.subscription) and listener.person:
            news = [notice for notice in notices(race) if notice.person == listener.person]
            new = _untold(listener, news)
            seen = [notice for notice in new if _has_seen(listener, notice)]
            # If they leave without a sign of having seen it, it goes then.
            sent = [] if _in_view(listener) else [notice for notice in new if notice not in seen]
            request = partial(self.push.request, device, listener.race, race, sent)
            drop = partial(self.listeners.unsubscribe, listener.person, device["endpoint"])
            marks = _marks(listener, race, news, seen + sent)
            return _Errand(marks, request if sent else None, _DEAD_DEVICE, drop)
        if not (hook := hooks.live_hook(listener.race)):
            return _Errand(_marks(listener, race, [], []))
        news = list(hooks.public(listener.race, race, notices(race)))
        new = _untold(listener, news)
        rounds = [notice for notice in new if notice.kind == "round"]
        passed = rounds[: -_MOST_ROUNDS_BEHIND if listener.told else -1]
        sent = rounds[len(passed) :][:1] or new
        request = partial(hooks.request, hook, listener.race, race, sent)
        end = partial(hooks.give_up, listener.race, hook["url"])
        return _Errand(
            _marks(listener, race, news, passed + sent), request if sent else None, _DEAD_HOOK, end
        )

    def _run(self, listener: Listener, errand: _Errand) -> None:
        assert errand.request is not None
        claim = {"not_before": now() + _CLAIM_MS, "tries": listener.tries + 1}
        if self._stop.is_set() or not (claimed := self.listeners.change([(listener, claim)])):
            return
        request, wait = errand.request(), None
        try:
            # The reply's body is not read.
            with closing(self.client.send(request, stream=True)) as reply:
                fault: object = None if reply.is_success else reply.status_code
        except httpx.HTTPError as error:
            fault = type(error).__name__
            # After any other fault it may have arrived, and must not go twice.
            if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
                wait = _RETRY_MS << listener.tries
        else:
            if fault == httpx.codes.TOO_MANY_REQUESTS or reply.is_server_error:
                wait = _wait_asked(reply) or _RETRY_MS << listener.tries
        self.listeners.change([(claimed[0], {"not_before": now()} if wait else errand.marks)])
        if wait:
            self.listeners.rest(listener.address, now() + wait)
        if fault in errand.dead:
            errand.give_up()
        if fault:
            log.warning("A notice to %s failed: %s", request.url.host, fault)


def _untold(listener: Listener, news: list[Notice]) -> list[Notice]:
    return [notice for notice in news if notice.key not in listener.told and notice.not_before <= now()]


def _in_view(listener: Listener) -> bool:
    return (listener.in_view_until or 0) > now()


def _has_seen(listener: Listener, notice: Notice) -> bool:
    since = max(1000 * listener.race_updated, notice.not_before)
    return (listener.active_at or 0) >= since + _NOTICED_MS or (
        notice.kind == "result" and _in_view(listener)
    )


def _marks(
    listener: Listener, race: LiveRace, news: list[Notice], done: list[Notice]
) -> dict[str, Any] | None:
    """A notice is remembered while it holds, so a turn that comes back is told again. A reminder never is."""
    holding = {notice.key for notice in news}
    told = {key: until for key, until in listener.told.items() if key in holding or until > now()}
    told |= {notice.key: (notice.kind == "reminder" and notice.deadline) or 0 for notice in done}
    due = min((notice.not_before for notice in news if notice.key not in told), default=None)
    if race.game.over and due is None:
        return None
    return {"version": race.version, "told": told, "due": due, "tries": 0, "not_before": now()}


def _wait_asked(reply: httpx.Response) -> int | None:
    """`Retry-After` is seconds or a date."""
    asked = reply.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        wait = (
            1000 * parsedate_to_datetime(asked).timestamp() - now() if ":" in asked else 1000 * float(asked)
        )
        return min(max(int(wait), 1), _LONGEST_REST_MS)
    return None
