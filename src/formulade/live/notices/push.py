"""Web Push: encrypted for one browser, signed with this server's key, and posted to its push service."""

import ipaddress
import re
from functools import cached_property
from typing import Annotated

import httpx
from pydantic import BaseModel, Field
from sqlalchemy import Engine

from formulade.errors import BadFileError
from formulade.language import Language, language
from formulade.live.notices.news import Notice
from formulade.live.notices.wording import for_a_device
from formulade.live.race import LiveRace, now
from formulade.reading import Json
from formulade.store.documents import Documents
from formulade.store.listeners import Listeners

_SERVICES = (
    r"fcm\.googleapis\.com",
    # Chromium, and Chrome's test channels.
    r"jmt17\.google\.com",
    r"updates\.push\.services\.mozilla\.com",
    r"web\.push\.apple\.com",
    # Edge is given one of many regional hosts.
    r"[a-z0-9-]+\.notify\.windows\.com",
)
_ENDPOINT = re.compile(rf"https://({'|'.join(_SERVICES)})/[!-~]+")
_KEPT_SECONDS = 3 * 86_400
"""By the service, for a device that is switched off, unless a deadline comes sooner."""
_SIGNATURE_MS = 6 * 3_600_000
"""Apple asks that a signature be used for an hour at least. Each is good for twelve."""


class BrowserKeys(BaseModel):
    p256dh: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")]


class Device(BaseModel):
    endpoint: Annotated[str, Field(max_length=2000)]


class Subscription(Device):
    """As the browser's `PushSubscription.toJSON()` gives it."""

    keys: BrowserKeys


def _contact(site: str) -> str:
    """Services want an address to complain to, and Apple's refuses one at a host with no public name."""
    host = httpx.URL(site).host
    try:
        ipaddress.ip_address(host)
    except ValueError:
        if "." in host and not host.endswith((".local", ".localhost")):
            return f"webmaster@{host}"
    return "webmaster@example.com"


class PushSender:
    def __init__(self, database: Engine) -> None:
        self._keys, self._listeners = Documents(database, "push"), Listeners(database)
        self._signatures: dict[tuple[str, str], tuple[int, str]] = {}

    @cached_property
    def _key(self) -> Json:
        """Made once, when it is first wanted. A new one would void every subscription."""
        from webpush.vapid import VAPID

        private, public, for_browsers = VAPID.generate_keys()
        new = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
        return (self._keys.find("vapid") or self._keys.put("vapid", lambda old: old or new)).content

    @property
    def public_key(self) -> str:
        return str(self._key["for_browsers"])

    def subscribe(self, person: str, subscription: Subscription, words: Language, site: str) -> None:
        if not _ENDPOINT.fullmatch(subscription.endpoint):
            raise BadFileError(
                "Notifications go only through the push services of Chrome, Edge, Firefox and Safari.",
                field="endpoint",
            )
        device = {**subscription.model_dump(), "language": words.code, "contact": _contact(site)}
        try:
            self._sealed(device, {}, 0)
        except ValueError:
            raise BadFileError("The browser’s key for notifications is not valid.", field="keys") from None
        self._listeners.subscribe(person, device)

    def request(self, device: Json, race_id: str, race: LiveRace, own: list[Notice]) -> httpx.Request:
        title, body = for_a_device(race, own, language(device["language"]))
        seconds = max((n.deadline - now()) // 1000 if n.deadline else _KEPT_SECONDS for n in own)
        return self._sealed(device, {"title": title, "body": body, "race": race_id}, max(seconds, 1))

    def _sealed(self, device: Json, message: Json, seconds: int) -> httpx.Request:
        from webpush import WebPush
        from webpush.types import WebPushSubscription

        sender = WebPush(
            self._key["private"].encode(), self._key["public"].encode(), device["contact"], seconds
        )
        sealed = sender.get(message, WebPushSubscription.model_validate(device))
        scope = httpx.URL(device["endpoint"]).host, device["contact"]
        self._signatures = {s: kept for s, kept in self._signatures.copy().items() if kept[0] > now()}
        fresh = now() + _SIGNATURE_MS, sealed.headers["authorization"]
        headers = {
            "authorization": self._signatures.setdefault(scope, fresh)[1],
            "content-encoding": sealed.headers["content-encoding"],
            "content-type": "application/octet-stream",
            "ttl": sealed.headers["ttl"],
            # Or a dozing phone would put it off.
            "urgency": "high",
        }
        return httpx.Request("POST", device["endpoint"], headers=headers, content=sealed.encrypted)
