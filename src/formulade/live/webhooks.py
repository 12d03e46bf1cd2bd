"""Posts a race's turns and result to a chat webhook, on hosts that the operator has allowed and no others."""

import logging
import re
import threading
from collections.abc import Iterable
from html import escape
from typing import Any, Literal

import httpx
from sqlalchemy import Engine

from formulade.errors import BadFileError
from formulade.language import Language, language
from formulade.live.race import LiveRace
from formulade.store.documents import Documents

Format = Literal["discord", "slack"]

_PATIENCE_SECONDS = 5
_GAP_SECONDS = 2
"""Keeps a fast race under Discord's 30 posts a minute. Only its latest news is sent."""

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
    return {(seat, side.turn if side.weekend.race else side.weekend.stage) for seat, side in asked}


class Webhooks:
    def __init__(self, database: Engine, allowed: Iterable[str]) -> None:
        self.allowed = sorted({origin_of(host) for host in allowed})
        self._hooks = Documents(database, "webhook")
        self._unsent: dict[str, LiveRace] = {}

    def connect(self, race_id: str, url: str, kind: Format, link: str, words: Language) -> None:
        if "://" not in url or origin_of(url) not in self.allowed:
            raise BadFileError(
                "This server’s operator allows webhooks only to: {hosts}.",
                hosts=", ".join(self.allowed) or "–",
            )
        self.disconnect(race_id)
        self._hooks.add({"url": url, "format": kind, "link": link, "language": words.code}, race_id)

    def disconnect(self, race_id: str) -> None:
        self._hooks.delete(race_id)

    def host_for(self, race_id: str) -> str | None:
        """The rest of the address is a secret, and is never shown again."""
        hook = self._hooks.find(race_id)
        return origin_of(hook.content["url"]) if hook else None

    def note(self, race_id: str, before: LiveRace | None, race: LiveRace | None) -> None:
        """Told of each stored change. It never waits for the network."""
        if race is None:
            self.disconnect(race_id)
        elif self.allowed and _moment(race) != _moment(before):
            self._unsent[race_id] = race

    def deliver(self) -> None:
        for race_id in list(self._unsent):
            race, hook = self._unsent.pop(race_id), self._hooks.find(race_id)
            # The operator may have allowed fewer hosts since the hook was set.
            if hook is None or origin_of(hook.content["url"]) not in self.allowed:
                continue
            if text := _news(race, language(hook.content["language"])):
                self._post(hook.content["url"], message(hook.content["format"], text, hook.content["link"]))

    def keep_delivering(self, stop: threading.Event) -> None:
        while not stop.wait(_GAP_SECONDS):
            try:
                self.deliver()
            except Exception:
                log.exception("The webhooks could not be read")

    def _post(self, url: str, body: dict[str, Any]) -> None:
        try:
            # A redirect is not followed, and the reply's body is not read.
            with httpx.stream("POST", url, json=body, timeout=_PATIENCE_SECONDS) as reply:
                fault = None if reply.is_success else str(reply.status_code)
        except httpx.HTTPError as error:
            fault = type(error).__name__
        if fault:
            log.warning("A webhook at %s failed: %s", origin_of(url), fault)
