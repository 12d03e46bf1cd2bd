"""What a route asks for: the races, the database, the language, and a request body of bounded size."""

from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel
from sqlalchemy import Engine

from formulade.language import Language, language_of
from formulade.library.cell_boards import CellBoards
from formulade.library.circuits import Catalogue
from formulade.live.cardboard import CardboardTables
from formulade.live.races import LiveRaces
from formulade.reading import parse_json, validated
from formulade.store.profiles import Profile, Profiles

# These are async only so that FastAPI does not send each to a worker thread.


async def _races(request: Request) -> LiveRaces:
    races: LiveRaces = request.app.state.races
    return races


async def _cardboard(request: Request) -> CardboardTables:
    tables: CardboardTables = request.app.state.cardboard
    return tables


async def _database(request: Request) -> Engine:
    database: Engine = request.app.state.database
    return database


async def _person(request: Request) -> str:
    person: str = request.state.person
    return person


async def _language(request: Request) -> Language:
    return language_of(request)


async def _upload(request: Request) -> bytes:
    body: bytes = request.state.body
    return body


Upload = Annotated[bytes, Depends(_upload)]


async def _body(upload: Upload) -> object:
    return parse_json(upload)


Races = Annotated[LiveRaces, Depends(_races)]
Cardboard = Annotated[CardboardTables, Depends(_cardboard)]
Database = Annotated[Engine, Depends(_database)]
Person = Annotated[str, Depends(_person)]
Words = Annotated[Language, Depends(_language)]
Body = Annotated[object, Depends(_body)]


def _you(database: Database, person: Person, words: Words) -> Profile:
    """Pages ask for a name before they need one. A program need not give any."""
    return Profiles(database).of(person) or Profile(person, words.gettext("Player"), None)


You = Annotated[Profile, Depends(_you)]


async def _catalogue(database: Database, person: Person) -> Catalogue:
    return Catalogue(database, person)


Circuits = Annotated[Catalogue, Depends(_catalogue)]


async def _cell_boards(database: Database, person: Person, words: Words) -> CellBoards:
    return CellBoards(database, person, words.gettext("Turn {n}", n="{n}"))


OwnBoards = Annotated[CellBoards, Depends(_cell_boards)]


class BodyReader:
    def __init__(self, model: type[BaseModel]) -> None:
        self.model = model

    async def __call__(self, body: Body) -> BaseModel:
        return validated(self.model, body)


if TYPE_CHECKING:
    _Model = TypeVar("_Model")
    Sent = Annotated[_Model, BodyReader]
else:

    class Sent:
        """`Sent[Model]` is the body as that model, refused in plain words, and shown in the API's schema."""

        def __class_getitem__(cls, model: type[BaseModel]) -> object:
            return Annotated[model, Depends(BodyReader(model))]
