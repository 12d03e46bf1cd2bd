"""Who a token stands for. Only its hash is ever stored.

A token that the table doesn't list stands for the person whose id is its hash, so a visit costs no row.
The table lists the exceptions: the operator's tokens, reissued ones, and those that they replaced.

The operator's link ends up in logs, so it expires, and a browser that opens it is given a token of its own.
"""

import hashlib
import re
import secrets
import time

from sqlalchemy import Engine, delete, func, insert, or_, select, update

from formulade.store.database import lock, reading
from formulade.store.tables import devices, keys

OPERATOR = "operator"
LINK_MINUTES = 60

_TOKEN = re.compile("[A-Za-z0-9_-]{43}")
_LINK = re.compile("operator-[A-Za-z0-9_-]{43}")
"""Unlike a token, it stands for nobody once its row has gone."""


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_operator_link(token: str) -> bool:
    return bool(_LINK.fullmatch(token))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Keys:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def person(self, token: str) -> str | None:
        """None for a token that is malformed, was replaced or has expired."""
        if not (_TOKEN.fullmatch(token) or is_operator_link(token)):
            return None
        current = or_(keys.c.expires.is_(None), keys.c.expires > time.time())
        with reading(self._engine) as db:
            row = db.execute(select(keys.c.person).where(keys.c.digest == digest_of(token), current)).first()
        return row.person if row else None if is_operator_link(token) else digest_of(token)

    def edition(self) -> object:
        """Changes whenever a token is issued or replaced."""
        with reading(self._engine) as db:
            return tuple(db.execute(select(func.count(), func.max(keys.c.issued))).one())

    def for_operator(self) -> str:
        """A token for one more of the operator's devices."""
        return self._add_operators(new_token(), None)

    def operator_link(self) -> str:
        return self._add_operators(f"operator-{new_token()}", time.time() + 60 * LINK_MINUTES)

    def shut_out_operator(self) -> None:
        """From every device, and by every link."""
        with self._engine.begin() as db:
            db.execute(update(keys).where(keys.c.person == OPERATOR).values(person=None))
            db.execute(delete(devices).where(devices.c.person == OPERATOR))

    def _add_operators(self, token: str, expires: float | None) -> str:
        row = {"digest": digest_of(token), "person": OPERATOR, "issued": time.time(), "expires": expires}
        with self._engine.begin() as db:
            db.execute(delete(keys).where(keys.c.expires < time.time()))
            db.execute(insert(keys), row)
        return token

    def reissue(self, person: str) -> str:
        """A new token for that person. All their others stop working, and so does push to their devices."""
        token = new_token()
        with self._engine.begin() as db:
            lock(db, "keys", person)
            db.execute(update(keys).where(keys.c.person == person).values(person=None))
            db.execute(delete(keys).where(keys.c.digest == person))
            db.execute(delete(devices).where(devices.c.person == person))
            rows: list[dict[str, str | None]] = [
                {"digest": person, "person": None},
                {"digest": digest_of(token), "person": person},
            ]
            db.execute(insert(keys), [{**row, "issued": time.time()} for row in rows])
        return token
