"""What a route asks for: the races, the database, the language, and a request body of bounded size."""

from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import Engine

from formulade.reading import check_size, parse_json
from formulade.web.language import Language, language_of
from formulade.web.live import LiveRaces

# These are async only so that FastAPI does not send each to a worker thread.


async def _races(request: Request) -> LiveRaces:
    races: LiveRaces = request.app.state.races
    return races


async def _database(request: Request) -> Engine:
    database: Engine = request.app.state.database
    return database


async def _person(request: Request) -> str:
    person: str = request.state.person
    return person


async def _language(request: Request) -> Language:
    return language_of(request)


async def _upload(request: Request) -> bytes:
    if (announced := request.headers.get("content-length", "")).isdecimal():
        check_size(int(announced))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_size(len(body))
    return bytes(body)


Upload = Annotated[bytes, Depends(_upload)]


async def _body(upload: Upload) -> object:
    return parse_json(upload)


Races = Annotated[LiveRaces, Depends(_races)]
Database = Annotated[Engine, Depends(_database)]
Person = Annotated[str, Depends(_person)]
Words = Annotated[Language, Depends(_language)]
Body = Annotated[object, Depends(_body)]
