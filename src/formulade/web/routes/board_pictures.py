"""A board's picture, for whoever has the link to its circuit or to a race on it. It has no other address."""

import hashlib

from fastapi import APIRouter, Request, Response
from sqlalchemy import Engine

from formulade.engine.board import Board
from formulade.errors import NotFoundError
from formulade.library import boards
from formulade.reading import Json
from formulade.store import pictures
from formulade.web.context import Database, OwnBoards, Races

router = APIRouter(include_in_schema=False)


def board_in_page(board: Board, race_id: str) -> Json:
    """What a race's pages need to show the board: our drawing, and the player's `art` to lay over it."""
    art = None
    if pictures.key_in(board.document):
        named, scale = board.document["picture"], boards.scale(board)
        art = {
            "url": f"/races/{race_id}/picture",
            "width": named["width"] / scale,
            "height": named["height"] / scale,
        }
    return {"picture": boards.scenery(board), "art": art}


def _sent(request: Request, database: Engine, key: str | None, small: bool = False) -> Response:
    """The browser keeps it, but asks each time, so that a deleted link opens nothing."""
    tag = f'"{hashlib.sha256(f"{key}/{small}".encode()).hexdigest()[:32]}"'
    headers = {"ETag": tag, "Cache-Control": "private, no-cache"}
    if key and tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if not (data := key and pictures.find(database, key, small)):
        raise NotFoundError("This circuit has no picture.")
    return Response(data, media_type="image/webp", headers=headers)


@router.get("/circuits/{name}/picture")
def picture_of_circuit(
    request: Request, database: Database, own: OwnBoards, name: str, small: bool = False
) -> Response:
    return _sent(request, database, own.picture_key(name), small)


@router.get("/races/{race_id}/picture")
def picture_of_race(request: Request, database: Database, races: Races, race_id: str) -> Response:
    return _sent(request, database, pictures.key_in(races.fresh(race_id).game.weekend.board.document))
