"""What the championship's routes ask for."""

from typing import Annotated

from fastapi import Depends

from formulade.library.championships import Championships
from formulade.web.context import Database, Person


async def _seasons(database: Database, person: Person) -> Championships:
    return Championships(database, person)


Seasons = Annotated[Championships, Depends(_seasons)]


def at(season_id: str) -> dict[str, str]:
    return {"id": season_id, "url": f"/seasons/{season_id}"}
