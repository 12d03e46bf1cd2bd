"""How much one person has stored."""

from sqlalchemy import Engine, func, select

from formulade.store.database import reading
from formulade.store.tables import members, races


def races_owned(engine: Engine, person: str) -> int:
    # By way of the members, which are indexed by person and always include the owner.
    query = select(func.count()).select_from(members).join(races)
    with reading(engine) as db:
        return db.scalar(query.where(members.c.person == person, races.c.owner == person)) or 0
