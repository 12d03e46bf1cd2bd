"""The results ratings: a row for each person in each rated race, of which their latest is their rating."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Engine, Executable, func, insert, select

from formulade.store.database import reading, writing
from formulade.store.tables import results_ratings as rows


class RatedResult(NamedTuple):
    person: str
    number: int
    """How many rated races they have had, with this one."""
    race: str | None
    """None once it has been deleted."""
    seat: int
    circuit: str
    place: int
    people: int
    """The place is among so many."""
    mu: float
    sigma: float
    change: int


_ALL = select(*(rows.c[field] for field in RatedResult._fields))


class RatedResults:
    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def latest(self, people: Collection[str]) -> dict[str, RatedResult]:
        own = rows.alias()
        last = select(func.max(own.c.number)).where(own.c.person == rows.c.person).scalar_subquery()
        found = self._read(_ALL.where(rows.c.person.in_(list(people)), rows.c.number == last))
        return {each.person: each for each in found}

    def of_person(self, person: str, count: int) -> list[RatedResult]:
        """The latest first."""
        return self._read(_ALL.where(rows.c.person == person).order_by(rows.c.number.desc()).limit(count))

    def of_race(self, race_id: str) -> list[RatedResult]:
        return self._read(_ALL.where(rows.c.race == race_id).order_by(rows.c.place, rows.c.seat))

    def add(self, results: Sequence[RatedResult]) -> None:
        with writing(self._database) as db:
            db.execute(insert(rows), [each._asdict() for each in results])

    def _read(self, query: Executable) -> list[RatedResult]:
        with reading(self._database) as db:
            return [RatedResult._make(row) for row in db.execute(query)]
