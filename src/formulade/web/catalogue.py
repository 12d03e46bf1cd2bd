"""The visitor's circuits, for a route."""

from typing import Annotated

from fastapi import Depends

from formulade.library.circuits import Catalogue
from formulade.web.context import Database, Person

__all__ = ["Catalogue", "Circuits"]


async def _catalogue(database: Database, person: Person) -> Catalogue:
    return Catalogue(database, person)


Circuits = Annotated[Catalogue, Depends(_catalogue)]
