"""Players' pictures of their boards. Each is stored once, for as long as something holds it.

A picture is found by a random key, which only stored boards carry. So its digest, which anyone with the
same file could work out, opens nothing.
"""

import hashlib
import secrets

from sqlalchemy import Connection, Engine, delete, exists, func, insert, select

from formulade.errors import BadFileError
from formulade.store.database import lock, reading
from formulade.store.tables import picture_holders, pictures

MOST_PICTURES = 100
"""That one person was the first to bring."""


def keep(db: Connection, owner: str, data: bytes, small: bytes) -> str:
    """Its key. Something must `hold` it in the same transaction."""
    digest = hashlib.sha256(data).hexdigest()
    lock(db, "pictures")
    if key := db.scalar(select(pictures.c.key).where(pictures.c.digest == digest)):
        return str(key)
    key = secrets.token_hex(16)
    db.execute(insert(pictures), {"key": key, "digest": digest, "owner": owner, "data": data, "small": small})
    return key


def require_room(database: Engine | Connection, owner: str, more: int = 0) -> None:
    with reading(database) as db:
        if (db.scalar(select(func.count()).where(pictures.c.owner == owner)) or 0) + more > MOST_PICTURES:
            raise BadFileError(
                "You have {n} pictures, which is the limit. Delete a circuit that has one, and its races.",
                n=MOST_PICTURES,
            )


def hold(db: Connection, holder: str, key: str | None) -> None:
    """Makes this the holder's one picture, and deletes its earlier one unless something else holds that."""
    theirs = picture_holders.c.holder == holder
    if (earlier := db.scalar(select(picture_holders.c.picture).where(theirs))) == key:
        return
    lock(db, "pictures")
    db.execute(delete(picture_holders).where(theirs))
    # It may have gone since its board was read. The board is then shown in our own style.
    if key and db.scalar(select(pictures.c.key).where(pictures.c.key == key)):
        db.execute(insert(picture_holders), {"holder": holder, "picture": key})
    held = exists().where(picture_holders.c.picture == earlier)
    db.execute(delete(pictures).where(pictures.c.key == earlier, ~held))


def find(database: Engine, key: str, small: bool = False) -> bytes | None:
    column = pictures.c.small if small else pictures.c.data
    with reading(database) as db:
        data: bytes | None = db.scalar(select(column).where(pictures.c.key == key))
    return data


def key_in(content: object) -> str | None:
    """Of the picture that a board or a stored document names."""
    match content:
        case {"picture": {"key": str(key)}}:
            return key
    return None
