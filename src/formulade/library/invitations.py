"""Invitations to a race, a championship or the club.

Only a hash is stored. The host can still be shown the link again, since it is made from their own token.
"""

import hmac
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress

from sqlalchemy import Connection, Engine

from formulade.errors import NotYoursError, StaleError
from formulade.store.documents import Documents
from formulade.store.keys import digest_of
from formulade.store.listings import Listings
from formulade.store.profiles import Profiles

CLUB = "club"
"""The club's invitation is kept under this id."""

_MOST_KEPT = 100
"""A host has one for each token that they have used, and the operator has a token on each device."""


class Invitations:
    def __init__(self, database: Engine | Connection) -> None:
        self._database, self._documents = database, Documents(database, "invitation")

    def issue(self, event_id: str, host_token: str) -> str:
        if self._documents.find(event_id) is None:
            with suppress(StaleError):
                self._documents.add({"salt": secrets.token_hex(16), "digests": []}, event_id)
        known = self._documents.get(event_id).content
        secret = hmac.digest(host_token.encode(), known["salt"].encode(), "sha256")
        invitation = urlsafe_b64encode(secret[:18]).decode()
        if (digest := digest_of(invitation)) not in known["digests"]:
            self._documents.change(
                event_id, lambda old: {**old, "digests": [*old["digests"], digest][-_MOST_KEPT:]}
            )
        return invitation

    def require(self, event_id: str, invitation: str) -> None:
        known = self._documents.find(event_id)
        if known is None or digest_of(invitation) not in known.content["digests"]:
            raise NotYoursError(
                "This invitation is incomplete, or has been withdrawn. Ask the host for another."
            )

    def needless(self, event_id: str, person: str) -> bool:
        """A member needs none for what is on the club page."""
        return Listings(self._database).has(event_id) and Profiles(self._database).standing(person) == "member"

    def withdraw(self, event_id: str) -> None:
        self._documents.delete(event_id)
