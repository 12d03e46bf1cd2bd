"""Invitations to a race, a championship or the club.

Only a hash is stored. The host can still be shown the link again, since it is made from their own token.
"""

import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.errors import NotFoundError, NotYoursError, StaleError
from formulade.reading import Json
from formulade.store.documents import Documents
from formulade.store.keys import digest_of
from formulade.store.listings import Listings
from formulade.store.profiles import Profiles

CLUB = "club"
"""The club's invitation is kept under this id."""
SEAT_LINK_DAYS = 7

_MOST_KEPT = 100
"""A host has one for each token that they have used, and the operator has a token on each device."""


class IssuedSeatLink(NamedTuple):
    holder: str
    """Who has lost their private link."""
    by: str
    digest: str
    expires: float


def spent() -> NotYoursError:
    return NotYoursError("This link is incomplete, has been used or has expired. Ask for another.")


class Invitations:
    def __init__(self, database: Engine | Connection) -> None:
        self._database, self._documents = database, Documents(database, "invitation")

    def issue(self, event_id: str, host_token: str) -> str:
        self._begin(event_id)
        known = self._documents.get(event_id).content
        secret = hmac.digest(host_token.encode(), known["salt"].encode(), "sha256")
        invitation = urlsafe_b64encode(secret[:18]).decode()
        if (digest := digest_of(invitation)) not in known["digests"]:
            self._documents.change(
                event_id, lambda old: {**old, "digests": [*old["digests"], digest][-_MOST_KEPT:]}
            )
        return invitation

    def club_path(self) -> str:
        """The club's is the same on all the operator's devices, so it is made from what is stored alone."""
        return f"/club/join#{self.issue(CLUB, '')}"

    def require(self, event_id: str, invitation: str, person: str = "") -> None:
        if person and self.needless(event_id, person):
            return
        known = self._documents.find(event_id)
        if known is None or digest_of(invitation) not in known.content["digests"]:
            raise NotYoursError(
                "This invitation is incomplete, or has been withdrawn. Ask the host for another."
            )

    def needless(self, event_id: str, person: str) -> bool:
        """A member needs none for what is on the club page."""
        return (
            Listings(self._database).has(event_id) and Profiles(self._database).standing(person) == "member"
        )

    def withdraw(self, event_id: str) -> None:
        self._documents.delete(event_id)

    def issue_seat_link(self, event_id: str, holder: str, by: str) -> str:
        """Its secret. It replaces the last one for that holder, and is withdrawn with the invitations."""
        secret = secrets.token_urlsafe(18)
        link = IssuedSeatLink(holder, by, digest_of(secret), time.time() + SEAT_LINK_DAYS * 24 * 3600)
        self._begin(event_id)
        self._documents.change(event_id, lambda old: {**old, "seats": [*_without(old, holder), link]})
        return secret

    def seat_link(self, event_id: str, secret: str) -> IssuedSeatLink:
        known = self._documents.find(event_id)
        for link in _seat_links(known.content if known else {}):
            if link.digest == digest_of(secret):
                return link
        raise spent()

    def withdraw_seat_link(self, event_id: str, holder: str) -> None:
        with suppress(NotFoundError):
            self._documents.change(event_id, lambda old: {**old, "seats": _without(old, holder)})

    def _begin(self, event_id: str) -> None:
        if self._documents.find(event_id) is None:
            with suppress(StaleError):
                self._documents.add({"salt": secrets.token_hex(16), "digests": []}, event_id)


def _seat_links(content: Json) -> list[IssuedSeatLink]:
    return [
        link for each in content.get("seats", ()) if (link := IssuedSeatLink(*each)).expires > time.time()
    ]


def _without(content: Json, holder: str) -> list[IssuedSeatLink]:
    return [link for link in _seat_links(content) if link.holder != holder]
