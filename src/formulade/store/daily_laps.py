"""The daily challenge's laps: one row for each person's one try. It outlives its race."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, Row, delete, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from formulade.engine.dice import Weather
from formulade.errors import StaleError
from formulade.play.challenge import Conditions, LapResult
from formulade.store.database import reading, writing
from formulade.store.tables import daily_laps as laps
from formulade.store.tables import members

BOT = "champion"
"""In place of a person. Its lap is the first of each day, and that race keeps the day's board and seed."""


class DailyLap(NamedTuple):
    day: date
    person: str
    race: str | None
    """None once it has been deleted."""
    circuit: str
    weather: Weather
    result: LapResult | None
    """None unless it ended before the day closed."""
    place: int = 0
    drivers: int = 0
    """The people with a result that day. This and `place` are filled in only for tables."""


def _lap(row: Row[Any], *standing: int) -> DailyLap:
    result = None if row.rank is None else LapResult(row.rolls, row.wear, row.out_after)
    day = date.fromisoformat(row.day)
    return DailyLap(day, row.person, row.race, row.circuit, row.weather, result, *standing)


class DailyLaps:
    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def begin(self, day: date, person: str, race_id: str, conditions: Conditions) -> None:
        """In the race's own transaction. Raises `StaleError` if this person has had their try."""
        row = {"day": day.isoformat(), "person": person, "race": race_id, **conditions._asdict()}
        try:
            with writing(self._database) as db:
                db.execute(insert(laps), row)
                if person == BOT:
                    # It is on nobody's home page, and the operator is not offered a link to it.
                    db.execute(delete(members).where(members.c.race == race_id))
        except IntegrityError as error:
            raise StaleError("This was changed elsewhere meanwhile. Reload the page.") from error

    def finish(self, race_id: str, result: LapResult, now: int) -> None:
        figures = {**result._asdict(), "rank": result.rank, "ended": now}
        with writing(self._database) as db:
            db.execute(update(laps).where(laps.c.race == race_id).values(figures))

    def find(self, day: date, person: str) -> DailyLap | None:
        query = select(laps).where(laps.c.day == day.isoformat(), laps.c.person == person)
        with reading(self._database) as db:
            row = db.execute(query).first()
        return _lap(row) if row else None

    def of(self, person: str, count: int | None = None, before: date = date.max) -> list[DailyLap]:
        """The latest first."""
        query = select(laps).where(laps.c.person == person, laps.c.day < before.isoformat())
        with reading(self._database) as db:
            return [_lap(row) for row in db.execute(query.order_by(laps.c.day.desc()).limit(count))]

    def drivers(self, day: date) -> int:
        query = select(func.count(laps.c.rank)).where(laps.c.day == day.isoformat(), laps.c.person != BOT)
        with reading(self._database) as db:
            return db.scalar(query) or 0

    def ranked(self, days: Collection[date], first: int, person: str) -> list[DailyLap]:
        """Each day's `first` people, and this one wherever they stand. Those who are level share a place."""
        in_order = (laps.c.rank, laps.c.ended, laps.c.person)
        place = func.rank().over(partition_by=laps.c.day, order_by=laps.c.rank).label("place")
        line = func.row_number().over(partition_by=laps.c.day, order_by=in_order).label("line")
        table = (
            select(laps, place, line, func.count().over(partition_by=laps.c.day).label("drivers"))
            .where(laps.c.day.in_([day.isoformat() for day in days]))
            .where(laps.c.person != BOT, laps.c.rank.is_not(None))
            .subquery()
        )
        query = select(table).where(or_(table.c.line <= first, table.c.person == person))
        with reading(self._database) as db:
            return [_lap(row, row.place, row.drivers) for row in db.execute(query.order_by(table.c.line))]
