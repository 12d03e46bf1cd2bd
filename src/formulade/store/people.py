"""Who has something stored here, for the operator to find someone who has lost their link."""

import time
import unicodedata
from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, Engine, func, literal, select, union_all

from formulade.store.database import is_postgres, reading
from formulade.store.keys import OPERATOR
from formulade.store.postgres import searchable
from formulade.store.tables import documents, guests, members, profiles, races

_MOST_ROWS = 2000


class Known(NamedTuple):
    person: str
    names: list[str]
    """Those that they race under, and those of what they own, the latest first."""


def owns_anything(engine: Engine | Connection, person: str) -> bool:
    queries = (
        select(profiles.c.person).where(profiles.c.person == person),
        select(members.c.race).where(members.c.person == person),
        select(documents.c.id).where(documents.c.owner == person),
        select(guests.c.document).where(guests.c.person == person),
    )
    with reading(engine) as db:
        return any(db.scalar(query.limit(1)) for query in queries)


def names_raced_under(engine: Engine, person: str) -> list[str]:
    """In their last few races, the latest first."""
    query = select(members.c.name).join(races).where(members.c.person == person, members.c.name != "")
    with reading(engine) as db:
        return list(db.scalars(query.order_by(races.c.updated.desc()).limit(20)))


def _folded(name: str) -> str:
    """Without case or accents, which neither database is sure to know beyond ASCII."""
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if not unicodedata.combining(c))


def known_people(engine: Engine, called: str = "") -> list[Known]:
    content = searchable(documents.c.content) if is_postgres(engine) else documents.c.content
    everyone = union_all(
        select(members.c.person, members.c.name, func.max(races.c.updated).label("updated"))
        .join_from(members, races)
        .group_by(members.c.person, members.c.name),
        select(profiles.c.person, profiles.c.name, literal(time.time())),
        select(guests.c.person, guests.c.name, documents.c.updated).join_from(guests, documents),
        select(documents.c.owner, content["name"].as_string(), documents.c.updated).where(
            documents.c.owner != OPERATOR
        ),
    ).subquery()
    names: dict[str, dict[str, None]] = defaultdict(dict)
    wanted = _folded(called.strip())
    with reading(engine) as db, db.execute(select(everyone).order_by(everyone.c.updated.desc())) as rows:
        for person, name, _ in islice((row for row in rows if wanted in _folded(row.name or "")), _MOST_ROWS):
            names[person].update({name: None} if name else {})
    return [Known(person, list(own)) for person, own in names.items()]
