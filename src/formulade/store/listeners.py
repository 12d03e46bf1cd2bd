"""Who gets word of a race: people's devices and the race's webhook, and what each has been told.

A listener keeps the version of the race that it last heard of. So a stored change is itself the mark that
word may be due, and an answer writes nothing here.
"""

import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, or_, select, update

from formulade.reading import Json
from formulade.store.database import lock, reading
from formulade.store.keys import digest_of
from formulade.store.tables import devices, listeners, members, races

MOST_DEVICES = 10
"""For each person. The one that was used longest ago makes way."""


class Listener(NamedTuple):
    race: str
    address: str
    """The hash of where it is posted to, which several races may share."""
    told: dict[str, int]
    tries: int
    revision: int
    race_version: int
    race_updated: float
    person: str | None
    """None for a webhook, as are those below."""
    subscription: Json | None
    active_at: int | None
    in_view_until: int | None


def follow(db: Connection, race_id: str) -> None:
    """Makes the devices of the race's members, and no others, its listeners."""
    lock(db, "listeners")
    theirs = select(devices.c.id).join(members, members.c.person == devices.c.person)
    wanted = set(db.scalars(theirs.where(members.c.race == race_id)))
    here = (listeners.c.race == race_id) & listeners.c.device.is_not(None)
    known = set(db.scalars(select(listeners.c.device).where(here)))
    if known - wanted:
        db.execute(delete(listeners).where(here, listeners.c.device.in_(known - wanted)))
    if wanted - known:
        db.execute(insert(listeners), [{"race": race_id, "address": d, "device": d} for d in wanted - known])


def set_hook(db: Connection, race_id: str, url: str | None) -> None:
    lock(db, "listeners")
    db.execute(delete(listeners).where(listeners.c.race == race_id, listeners.c.device.is_(None)))
    if url:
        db.execute(insert(listeners), {"race": race_id, "address": digest_of(url)})


def _is(listener: Listener) -> ColumnElement[bool]:
    return (listeners.c.race == listener.race) & (listeners.c.address == listener.address)


class Listeners:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def subscribe(self, person: str, subscription: Json) -> None:
        """Said again, it brings the language up to date, and nothing is told twice."""
        device, theirs = digest_of(subscription["endpoint"]), devices.c.person == person
        row = {"subscription": subscription, "updated": time.time()}
        in_play = select(races.c.id, races.c.summary).join(members).where(~races.c.finished)
        with self._engine.begin() as db:
            lock(db, "listeners")
            if db.execute(update(devices).where(theirs, devices.c.id == device).values(row)).rowcount:
                return
            latest = select(devices.c.id).where(theirs).order_by(devices.c.updated.desc())
            # The browser may have been someone else's until now.
            gone = [device, *db.scalars(latest.offset(MOST_DEVICES - 1))]
            db.execute(delete(devices).where(devices.c.id.in_(gone)))
            db.execute(insert(devices), {"id": device, "person": person, **row})
            for race_id, summary in db.execute(in_play.where(members.c.person == person)).all():
                if summary.get("online"):
                    follow(db, race_id)

    def unsubscribe(self, person: str, endpoint: str) -> None:
        with self._engine.begin() as db:
            db.execute(delete(devices).where(devices.c.person == person, devices.c.id == digest_of(endpoint)))

    def note_in_view(self, race_id: str, person: str, active_at: int, until: int) -> bool:
        """False, with nothing written, if no device of theirs would be told of that race anyway."""
        theirs = select(listeners.c.race).join(devices).where(devices.c.person == person)
        with reading(self._engine) as db:
            if not db.scalar(theirs.where(listeners.c.race == race_id).limit(1)):
                return False
        member = update(members).where(members.c.race == race_id, members.c.person == person)
        with self._engine.begin() as db:
            db.execute(member.values(active_at=active_at, in_view_until=until))
        return True

    def behind(self, now: int, count: int) -> list[Listener]:
        """Those whose race has changed, or whose time has come. The longest unserved come first."""
        own = listeners.c["race", "address", "told", "tries", "revision"]
        viewer = (*devices.c["person", "subscription"], *members.c["active_at", "in_view_until"])
        query = (
            select(*own, races.c.version, races.c.updated, *viewer)
            .join_from(listeners, races)
            .outerjoin(devices, devices.c.id == listeners.c.device)
            .outerjoin(members, (members.c.race == listeners.c.race) & (members.c.person == devices.c.person))
            .where(or_(listeners.c.version != races.c.version, listeners.c.due <= now))
            .where(listeners.c.not_before <= now)
        )
        with reading(self._engine) as db:
            return [Listener(*row) for row in db.execute(query.order_by(listeners.c.not_before).limit(count))]

    def change(self, changes: Collection[tuple[Listener, Mapping[str, Any] | None]]) -> list[Listener]:
        """None deletes one. Gives those that were changed: the rest, another process has dealt with."""
        changed = []
        with self._engine.begin() as db:
            # In one order, or two processes could each wait for a row of the other's.
            for listener, values in sorted(changes, key=lambda change: change[0][:2]):
                after = listener._replace(revision=listener.revision + 1)
                change = update(listeners).values(revision=after.revision, **values) if values else None
                as_read = _is(listener) & (listeners.c.revision == listener.revision)
                if db.execute((delete(listeners) if change is None else change).where(as_read)).rowcount:
                    changed.append(after)
        return changed

    def rest(self, address: str, until: int) -> None:
        """For every race that is posted there."""
        sooner = update(listeners).where(listeners.c.address == address, listeners.c.not_before < until)
        with self._engine.begin() as db:
            db.execute(sooner.values(not_before=until))
