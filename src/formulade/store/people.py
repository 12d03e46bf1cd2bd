"""Who has something stored here, for the operator to find someone who has lost their link."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Engine, func, select

from formulade.store.database import is_postgres, reading
from formulade.store.keys import OPERATOR
from formulade.store.postgres import searchable
from formulade.store.tables import documents, guests, members, races

_MOST_ROWS = 2000


class Known(NamedTuple):
    person: str
    names: list[str]
    """Those that they race under, and those of what they own, the latest first."""


def owns_anything(engine: Engine, person: str) -> bool:
    queries = (
        select(members.c.race).where(members.c.person == person),
        select(documents.c.id).where(documents.c.owner == person),
        select(guests.c.document).where(guests.c.person == person),
    )
    with reading(engine) as db:
        return any(db.scalar(query.limit(1)) for query in queries)


def known_people(engine: Engine, called: str = "") -> list[Known]:
    content = searchable(documents.c.content) if is_postgres(engine) else documents.c.content
    title = content["name"].as_string()
    seats = (
        select(members.c.person, members.c.name, func.max(races.c.updated).label("updated"))
        .join_from(members, races)
        .where(members.c.name.icontains(called, autoescape=True))
        .group_by(members.c.person, members.c.name)
    )
    drivers = (
        select(guests.c.person, guests.c.name, documents.c.updated)
        .join_from(guests, documents)
        .where(guests.c.name.icontains(called, autoescape=True))
    )
    owned = select(documents.c.owner, title, documents.c.updated).where(documents.c.owner != OPERATOR)
    if called:
        owned = owned.where(title.icontains(called, autoescape=True))
    names: dict[str, dict[str, None]] = defaultdict(dict)
    with reading(engine) as db:
        everyone = seats.union_all(drivers, owned).subquery()
        for person, name, _ in db.execute(
            select(everyone).order_by(everyone.c.updated.desc()).limit(_MOST_ROWS)
        ):
            names[person].update({name: None} if name else {})
    return [Known(person, list(own)) for person, own in names.items()]
