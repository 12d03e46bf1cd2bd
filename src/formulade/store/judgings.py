"""The races that wait to be judged. Each has its own copy of the record, so it outlives its race."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, insert, select, update

from formulade.reading import Json
from formulade.store.database import reading, writing
from formulade.store.tables import judgings


class Judging(NamedTuple):
    race: str
    due: int
    tries: int
    drivers: Json
    """By person."""
    work: Json


def _unchanged(judging: Judging) -> ColumnElement[bool]:
    return (judgings.c.race == judging.race) & (judgings.c.due == judging.due)


class Judgings:
    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def put(self, judging: Judging) -> None:
        """In place of any that the race has, even one under way."""
        with writing(self._database) as db:
            db.execute(delete(judgings).where(judgings.c.race == judging.race))
            db.execute(insert(judgings), judging._asdict())

    def drivers(self, race_id: str) -> Json:
        with reading(self._database) as db:
            return db.scalar(select(judgings.c.drivers).where(judgings.c.race == race_id)) or {}

    def oldest_due(self, now: int) -> Judging | None:
        with reading(self._database) as db:
            row = db.execute(select(judgings).where(judgings.c.due <= now).order_by("due").limit(1)).first()
        return Judging(*row) if row else None

    def put_off(self, judging: Judging, until: int, tries: int) -> Judging | None:
        """None if it has changed since it was read, so of two processes only one takes it up."""
        with writing(self._database) as db:
            changed = db.execute(update(judgings).where(_unchanged(judging)).values(due=until, tries=tries))
            return judging._replace(due=until, tries=tries) if changed.rowcount else None

    def close(self, judging: Judging) -> bool:
        """False if it has changed since it was read."""
        with writing(self._database) as db:
            return bool(db.execute(delete(judgings).where(_unchanged(judging))).rowcount)
