"""The races and championships that are on the club page. Any member may join those."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine, delete, insert, select
from sqlalchemy.exc import IntegrityError

from formulade.errors import NotFoundError
from formulade.store.database import lock, reading, writing
from formulade.store.summary import RaceSummary
from formulade.store.tables import documents, listings, races

MOST_SHOWN = 50
"""Of each kind, those that changed last."""


class OpenRace(NamedTuple):
    id: str
    owner: str
    summary: RaceSummary
    holders: list[str | None]


class Listings:
    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def has(self, event_id: str) -> bool:
        with reading(self._database) as db:
            return bool(db.scalar(select(listings.c.id).where(listings.c.id == event_id)))

    def set(self, kind: Literal["race", "season", "companion"], event_id: str, listed: bool = True) -> None:
        row = {"race": event_id} if kind == "race" else {"kind": kind, "document": event_id}
        try:
            with writing(self._database) as db:
                lock(db, "listings", event_id)
                db.execute(delete(listings).where(listings.c.id == event_id))
                if listed:
                    db.execute(insert(listings).values(id=event_id, **row))
        except IntegrityError as error:
            raise NotFoundError("This is not here. It may have been deleted.") from error

    def races(self) -> list[OpenRace]:
        """Those that are not over."""
        query = select(races.c.id, races.c.owner, races.c.summary, races.c.seating).join(listings)
        query = query.where(~races.c.finished).order_by(races.c.updated.desc()).limit(MOST_SHOWN)
        with reading(self._database) as db:
            return [OpenRace(r.id, r.owner, r.summary, r.seating["holders"]) for r in db.execute(query)]

    def ids_of(self, kind: Literal["season", "companion"]) -> list[str]:
        query = select(documents.c.id).join(listings).where(listings.c.kind == kind)
        query = query.order_by(documents.c.updated.desc()).limit(MOST_SHOWN)
        with reading(self._database) as db:
            return list(db.scalars(query))
