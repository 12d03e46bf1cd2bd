"""Who a token stands for. Only its hash is ever stored.

A token that the table doesn't list stands for the person whose id is its hash, so a visit costs no row.
The table lists the exceptions: the operator's tokens, reissued ones, and those that they replaced.
"""

import hashlib
import re
import secrets
import time

from sqlalchemy import Engine, delete, func, insert, select, update

from formulade.store.database import lock, reading
from formulade.store.tables import keys

OPERATOR = "operator"

_TOKEN = re.compile("[A-Za-z0-9_-]{43}")
_OPERATOR_TOKENS_KEPT = 100


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Keys:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def person(self, token: str) -> str | None:
        """None for a token that is malformed or was replaced."""
        if not _TOKEN.fullmatch(token):
            return None
        with reading(self._engine) as db:
            row = db.execute(select(keys.c.person).where(keys.c.digest == digest_of(token))).first()
        return row.person if row else digest_of(token)

    def edition(self) -> object:
        """Changes whenever a token is issued or replaced."""
        with reading(self._engine) as db:
            return tuple(db.execute(select(func.count(), func.max(keys.c.issued))).one())

    def for_operator(self) -> str:
        """One more token: an old one can't be shown again, and browsers that hold one keep working."""
        token = new_token()
        theirs = select(keys.c.digest).where(keys.c.person == OPERATOR).order_by(keys.c.issued.desc())
        with self._engine.begin() as db:
            db.execute(insert(keys), {"digest": digest_of(token), "person": OPERATOR, "issued": time.time()})
            if old := db.scalars(theirs.offset(_OPERATOR_TOKENS_KEPT)).all():
                db.execute(delete(keys).where(keys.c.digest.in_(old)))
        return token

    def reissue(self, person: str) -> str:
        """A new token for that person. All their others stop working."""
        token = new_token()
        with self._engine.begin() as db:
            lock(db, "keys", person)
            db.execute(update(keys).where(keys.c.person == person).values(person=None))
            db.execute(delete(keys).where(keys.c.digest == person))
            rows: list[dict[str, str | None]] = [
                {"digest": person, "person": None},
                {"digest": digest_of(token), "person": person},
            ]
            db.execute(insert(keys), [{**row, "issued": time.time()} for row in rows])
        return token
