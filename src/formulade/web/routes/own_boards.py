"""Saving a board that is made of cells, and its picture."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from formulade.circuits.graph.bare import read_graph
from formulade.circuits.layout import LONGEST_NAME
from formulade.circuits.pictures import MOST_BYTES
from formulade.errors import BadFileError
from formulade.library.circuits import shown_picture
from formulade.reading import MAX_FILE_BYTES, Json, validated
from formulade.store.documents import Document
from formulade.web.context import Body, Circuits, OwnBoards, Upload, Words
from formulade.web.gate.limits import HEAVY, MAKING, SCANS, limited

router = APIRouter(prefix="/api/boards", include_in_schema=False)

_Fraction = Annotated[float, Field(ge=-0.5, le=1.5, allow_inf_nan=False)]
"""A board's corner may lie a little outside the photo."""
_Page = Annotated[int, Query(ge=1, le=10**6)]


class _Framing(BaseModel):
    corners: Annotated[list[_Fraction], Field(min_length=8, max_length=8)] | None


def saved(own: Document, pages: int = 1) -> Json:
    raceable, picture = bool(own.content["board"]), shown_picture(own)
    return {
        "id": own.id,
        "revision": own.revision,
        "title": own.content["card"]["title"],
        "url": f"/circuits/{own.id}/{'view' if raceable else 'cells'}",
        "raceable": raceable,
        "picture": picture and {**picture, "pages": pages},
    }


def title_from(name: str, words: Words) -> str:
    """A file's name may hold anything."""
    printable = "".join(letter if letter.isprintable() else " " for letter in name.replace("_", " "))
    title = " ".join(printable.split())
    return (title[:1].upper() + title[1:])[:LONGEST_NAME].rstrip() or words.gettext("My circuit")


@router.post("", status_code=201)
@limited(MAKING, HEAVY, body=MAX_FILE_BYTES)
def save_new_board(boards: OwnBoards, circuits: Circuits, words: Words, body: Body, source: str = "") -> Json:
    graph = read_graph(body)
    if source and any(card["title"] == graph.name for card in [*circuits.cards(), *circuits.unfinished()]):
        graph.name = circuits.title_for_copy(graph.name, words)
    return saved(boards.add(graph, source))


@router.put("/{name}")
@limited(HEAVY, body=MAX_FILE_BYTES)
def save_board(boards: OwnBoards, name: str, body: Body, revision: int | None = None) -> Json:
    return saved(boards.replace(name, read_graph(body), revision))


@router.post("/picture", status_code=201)
@limited(MAKING, SCANS, body=MOST_BYTES)
def begin_with_picture(
    boards: OwnBoards, words: Words, upload: Upload, name: str = "", page: _Page = 1
) -> Json:
    return saved(*boards.add_picture(title_from(name, words), upload, page))


@router.put("/{name}/picture")
@limited(SCANS, body=MOST_BYTES)
def set_picture(
    boards: OwnBoards,
    name: str,
    upload: Upload,
    revision: int | None = None,
    page: _Page = 1,
    corners: str = "",
    turn: int = 0,
) -> Json:
    """With no body, it straightens or turns the stored picture."""
    if turn % 90:
        raise BadFileError("A picture is turned by 90, 180 or 270 degrees.")
    numbers = validated(_Framing, {"corners": corners.split(",") if corners else None}).corners
    points = list(zip(numbers[::2], numbers[1::2], strict=True)) if numbers else None
    return saved(*boards.set_picture(name, upload, revision, page, points, turn % 360))


@router.delete("/{name}/picture")
def remove_picture(boards: OwnBoards, name: str, revision: int | None = None) -> Json:
    return saved(boards.remove_picture(name, revision))
