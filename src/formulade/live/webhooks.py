"""Posts a race's turns and result to a chat webhook, on hosts that the operator has allowed and no others."""

import logging
import re
import threading
import time
from collections.abc import Iterable
from html import escape
from typing import Any, Literal

import httpx
from sqlalchemy import Engine

from formulade.errors import BadFileError
from formulade.language import Language, language
from formulade.live.race import LiveRace
from formulade.reading import Json
from formulade.store.documents import Documents
from formulade.store.trouble import complain

Format = Literal["discord", "slack"]

_PATIENCE_SECONDS = 5
_GAP_SECONDS = 2
"""Keeps a fast race under Discord's 30 posts a minute. Only its latest news is sent."""
_DEAD = (401, 403, 404, 410)
"""The hook or its channel has gone. Discord bans a sender that keeps getting such replies."""
_RETRY_SECONDS = 60

log = logging.getLogger(__name__)


def origin_of(address: str) -> str:
    """As the client that posts will read it. A bare host means HTTPS."""
    try:
        url = httpx.URL(address if "://" in address else f"https://{address}")
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.raw_host or url.userinfo:
        raise BadFileError("That is not a web address.")
    return f"{url.scheme}://{url.netloc.decode()}"


def message(kind: Format, text: str, link: str) -> dict[str, Any]:
    """No name can mention anyone, or be read as markup."""
    if kind == "slack":
        return {"text": f"{escape(text, quote=False)}\n{link}", "mrkdwn": False, "link_names": False}
    plain = re.sub(r"[\\*_~`|<>@#:\[\]-]", r"\\\g<0>", text)
    return {"content": f"{plain}\n<{link}>", "allowed_mentions": {"parse": []}}


def _news(race: LiveRace, words: Language) -> str | None:
    weekend = race.game.weekend
    seats, circuit = weekend.setup.seats, weekend.board.name
    if race.game.over:
        finishers = [seats[seat].name for seat in weekend.order if weekend.cars[seat].status == "finished"]
        result = ", ".join(f"{place}. {name}" for place, name in enumerate(finishers, 1))
        return f"{circuit} · {words.gettext('Result')}: {result or words.gettext('Nobody finished')}"
    names = ", ".join(seats[seat].name for seat in race.questions)
    return f"{circuit} · {words.gettext('{name} to play', name=names)}" if names else None


def _moment(race: LiveRace | None) -> object:
    """Changes when there is something to post. A qualifying lap counts as one turn."""
    if race and race.game.over:
        return "over"
    asked = race.questions.items() if race else ()
    return {(seat, side.weekend.turn if side.weekend.race else side.weekend.stage) for seat, side in asked}


class Webhooks:
    def __init__(self, database: Engine, allowed: Iterable[str]) -> None:
        self.allowed = sorted({origin_of(host) for host in allowed})
        self._hooks = Documents(database, "webhook")
        self._unsent: dict[str, LiveRace] = {}
        self._resting_until: dict[str, float] = {}
        """By address, since several races may share a hook."""

    def connect(self, race_id: str, url: str, kind: Format, link: str, words: Language) -> None:
        if "://" not in url or origin_of(url) not in self.allowed:
            raise BadFileError(
                "This server’s operator allows webhooks only to: {hosts}.",
                hosts=", ".join(self.allowed) or "–",
                field="url",
            )
        self._hooks.put(race_id, lambda _: {"url": url, "format": kind, "link": link, "language": words.code})

    def disconnect(self, race_id: str) -> None:
        self._hooks.delete(race_id)

    def host_for(self, race_id: str) -> str | None:
        """Where the race is posted. The rest of the address is a secret, and is never shown again."""
        hook = self._live_hook(race_id)
        return origin_of(hook["url"]) if hook else None

    def has_ended(self, race_id: str) -> bool:
        """Whether the race had a hook, which the service or the operator no longer takes."""
        return self._hooks.find(race_id) is not None and self._live_hook(race_id) is None

    def _live_hook(self, race_id: str) -> Json | None:
        hook = self._hooks.find(race_id)
        live = hook and not hook.content.get("dead") and origin_of(hook.content["url"]) in self.allowed
        return hook.content if hook and live else None

    def note(self, race_id: str, before: LiveRace | None, race: LiveRace | None) -> None:
        """Told of each stored change. It never waits for the network."""
        if race is None:
            self.disconnect(race_id)
        elif self.allowed and _moment(race) != _moment(before):
            self._unsent[race_id] = race

    def deliver(self) -> None:
        now = time.monotonic()
        self._resting_until = {url: until for url, until in self._resting_until.items() if until > now}
        for race_id in list(self._unsent):
            hook = self._live_hook(race_id)
            if hook and hook["url"] in self._resting_until:
                continue
            race = self._unsent.pop(race_id)
            if hook and (text := _news(race, language(hook["language"]))):
                self._post(race_id, race, hook, text)

    def keep_delivering(self, stop: threading.Event) -> None:
        while not stop.wait(_GAP_SECONDS):
            try:
                self.deliver()
            except Exception as error:
                complain("The webhooks could not be read", error)

    def _post(self, race_id: str, race: LiveRace, hook: Json, text: str) -> None:
        url, body = hook["url"], message(hook["format"], text, hook["link"])
        # Otherwise Discord says yes before it knows whether the message was kept.
        target = httpx.URL(url).copy_set_param("wait", "true") if hook["format"] == "discord" else url
        self._resting_until[url] = 0
        try:
            # A redirect is not followed, and the reply's body is not read.
            with httpx.stream("POST", target, json=body, timeout=_PATIENCE_SECONDS) as reply:
                fault: object = None if reply.is_success else reply.status_code
        except httpx.HTTPError as error:
            fault = type(error).__name__
        else:
            if fault in _DEAD:
                self._hooks.change(race_id, lambda now: {**now, "dead": now["url"] == url})
            elif fault == httpx.codes.TOO_MANY_REQUESTS or reply.is_server_error:
                self._resting_until[url] = time.monotonic() + _seconds_asked(reply)
                self._unsent.setdefault(race_id, race)
        if fault:
            log.warning("A webhook at %s failed: %s", origin_of(url), fault)


def _seconds_asked(reply: httpx.Response) -> float:
    try:
        return float(reply.headers.get("Retry-After", ""))
    except ValueError:
        return _RETRY_SECONDS
