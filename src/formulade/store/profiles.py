"""People's names and colours, and who is a member of the club."""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine, delete, insert, select, update

from formulade.store.database import lock, reading, writing
from formulade.store.keys import OPERATOR
from formulade.store.people import owns_anything
from formulade.store.tables import devices, profiles

Membership = Literal["member", "guest", "stranger", "removed"]
"""A guest is no member, but has a seat or something else here: from earlier days, or by a seat's link."""


class Profile(NamedTuple):
    person: str
    name: str
    standing: Membership | None
    colour: str = "#e0262d"


_ALL = select(*(profiles.c[field] for field in Profile._fields))


class Profiles:
    def __init__(self, database: Engine | Connection) -> None:
        self._database = database

    def all(self) -> list[Profile]:
        with reading(self._database) as db:
            rows = db.execute(_ALL)
            return sorted((Profile(*row) for row in rows), key=lambda profile: profile.name.casefold())

    def members(self) -> dict[str, str]:
        """Each one's name. The operator is among them once they have given theirs."""
        return {each.person: each.name for each in self.all() if each.standing == "member"}

    def of(self, person: str) -> Profile | None:
        return self.among([person]).get(person)

    def among(self, people: Collection[str]) -> dict[str, Profile]:
        """Those of them who have given a name."""
        with reading(self._database) as db:
            rows = db.execute(_ALL.where(profiles.c.person.in_(list(people))))
            return {row.person: Profile(*row) for row in rows}

    def name_of(self, person: str) -> str | None:
        profile = self.of(person)
        return profile.name if profile else None

    def members_seen_by(self, person: str) -> dict[str, str]:
        return self.members() if self.standing(person) == "member" else {}

    def standing(self, person: str) -> Membership:
        if person == OPERATOR:
            return "member"
        with reading(self._database) as db:
            stored: Membership | None = db.scalar(
                select(profiles.c.standing).where(profiles.c.person == person)
            )
            return stored or ("guest" if owns_anything(db, person) else "stranger")

    def admit(self, person: str, choose_name: Callable[[Collection[str]], str]) -> None:
        """Or renames a member. `choose_name` is given the others' names, which can't change meanwhile."""
        with writing(self._database) as db:
            lock(db, "profiles")
            others = [name for member, name in Profiles(db).members().items() if member != person]
            _put(db, person, name=choose_name(others), standing="member")

    def change(
        self, person: str, name: str, colour: str | None, in_club: Callable[[Collection[str]], str]
    ) -> None:
        """A member's name is the one that `in_club` chooses, as for `admit`."""
        with writing(self._database) as db:
            lock(db, "profiles")
            if Profiles(db).standing(person) == "member":
                Profiles(db).admit(person, in_club)
            else:
                _put(db, person, name=name)
            if colour:
                _put(db, person, colour=colour)

    def remove(self, person: str, name: str) -> None:
        """What they have stored stays, but their devices are told no more of it."""
        with writing(self._database) as db:
            lock(db, "profiles")
            _put(db, person, name=name, standing="removed")
            db.execute(delete(devices).where(devices.c.person == person))


def _put(db: Connection, person: str, **changes: str) -> None:
    if not db.execute(update(profiles).where(profiles.c.person == person).values(changes)).rowcount:
        db.execute(insert(profiles).values(person=person, **changes))
