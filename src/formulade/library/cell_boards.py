"""Circuits that are made of cells and not of a layout. One may be unfinished, and may have a picture."""

import json
from collections.abc import Callable
from functools import partial

from sqlalchemy import Engine

from formulade.circuits.board_file import read_board
from formulade.circuits.graph.bare import BareGraph, read_graph
from formulade.circuits.lookup import is_bare_graph
from formulade.circuits.pictures import Picture, picture_field, without_picture
from formulade.circuits.pictures.embedding import embedded, taken_out
from formulade.errors import BadFileError, NotFoundError
from formulade.library import boards
from formulade.library.circuits import Catalogue, shown_picture, sound
from formulade.reading import Json
from formulade.store import pictures
from formulade.store.database import writing
from formulade.store.documents import Document, OwnDocuments
from formulade.workers.pool import SHORT_JOBS, Lane

_PICTURE_JOBS = Lane(size=1, queue=6, seconds=60)
_PICTURE_MEGABYTES = 1500
_SAME_SHAPE = 0.02

Corners = list[tuple[float, float]]


def _decoded(job: Callable[[], Picture]) -> Picture:
    return _PICTURE_JOBS.run(job, megabytes=_PICTURE_MEGABYTES)


def _read(data: bytes, page: int, corners: Corners | None, turn: int) -> Picture:
    from formulade.circuits.pictures.reading import read_picture

    return read_picture(data, page, corners, turn)


def _finished(graph: BareGraph, plain_name: str) -> Json | None:
    from formulade.circuits.graph.complete import complete

    # How far the walk round a traced lap has come is the editor's business.
    extra = {name: value for name, value in graph.extra.items() if name != "walk"}
    done = complete(graph.model_copy(update={"extra": extra}), plain_name)
    return None if done.problems else done.board


def _stripped(board: Json) -> Json:
    from formulade.circuits.graph.strip import bare_graph

    return bare_graph(board).model_dump(mode="json", exclude_defaults=True)


def _text(document: object) -> str:
    try:
        return json.dumps(document, separators=(",", ":"), allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise BadFileError(
            "The board holds a value that is not plain JSON, or is nested too deeply."
        ) from error


def _content(graph: BareGraph, plain_name: str) -> Json:
    graph = graph.model_copy(update={"extra": without_picture(graph.extra)})
    text = _text(graph.model_dump(exclude_defaults=True))
    done = SHORT_JOBS.run(_finished, graph, plain_name) if graph.cells else None
    board = done and read_board(done)
    return {
        "layout": None,
        "graph": text,
        "board": _text(board.document) if board else None,
        "card": boards.card(board) if board else {"title": graph.name, "drawn": len(graph.cells)},
    }


def _with(content: Json, picture: Json | None) -> Json:
    """The board names the picture too, so that each race on it does."""
    board = content["board"] and without_picture(json.loads(content["board"]))
    named = {"picture": picture} if picture else {}
    return {**content, "picture": picture, "board": board and _text(board | named)}


class CellBoards:
    """As one person sees them. Having a circuit's name is having its link, which opens its picture too."""

    def __init__(self, database: Engine, person: str, plain_name: str) -> None:
        """`plain_name` is "Turn {n}" in their language, for the corners that have no name."""
        self._database, self._person, self._plain_name = database, person, plain_name
        self._catalogue = Catalogue(database, person)
        self._documents = OwnDocuments(database, "circuit", person)

    def opened(self, name: str) -> Json:
        """Any circuit as a bare graph. With no `revision`, it can only be saved as a copy."""
        stored = self._catalogue.stored(name)
        return {
            "graph": self._graph(name, stored),
            "revision": self._catalogue.revision(name),
            "has_layout": stored is None or bool(stored.content["layout"]),
            "picture": stored and shown_picture(stored),
        }

    def picture_key(self, name: str) -> str | None:
        stored = self._catalogue.stored(name)
        return stored and pictures.key_in(stored.content)

    def traceable(self, name: str) -> bytes:
        """The picture, with one pixel to each unit of the graph."""
        from formulade.circuits.pictures.reading import at_size

        data, named = self._picture(self._catalogue.stored(name))
        size = named["width"], named["height"]
        return _PICTURE_JOBS.run(at_size, data, size, megabytes=_PICTURE_MEGABYTES)

    def as_file(self, name: str) -> Json:
        """The board, or the graph of an unfinished one, with the picture inside."""
        stored, inside = self._catalogue.stored(name), {}
        if stored and stored.content.get("picture"):
            data, named = self._picture(stored)
            size = named["width"], named["height"]
            inside = {"picture": embedded(Picture(data, b"", size, *size))}
        if stored and not stored.content["board"]:
            graph = read_graph(self._graph(name, stored))
            return graph.model_dump(mode="json", exclude_none=True) | {"extra": graph.extra | inside}
        return without_picture(self._catalogue.board(name).document) | inside

    def add(self, graph: BareGraph, source: str = "") -> Document:
        """It shares the picture of the circuit that it is a copy of."""
        stored = self._catalogue.stored(source) if source else None
        return self._documents.add(
            _with(_content(graph, self._plain_name), stored and stored.content.get("picture"))
        )

    def add_picture(self, title: str, data: bytes, page: int = 1) -> tuple[Document, int]:
        """A circuit with no cells yet, and how many pages the file has."""
        content = _content(read_graph({"name": title}), self._plain_name)
        pictures.require_room(self._database, self._person, more=1)
        picture = _decoded(partial(_read, data, page, None, 0))
        return self._store(content, _as_stored(picture)), picture.pages

    def add_file(self, document: Json) -> Document:
        """A board or a bare graph, with the picture that is inside it."""
        if is_bare_graph(document):
            graph = read_graph(document)
            content, field = _content(graph, self._plain_name), picture_field(graph.extra)
        else:
            board, field = sound(without_picture(document)), picture_field(document)
            content = {"layout": None, "board": _text(board.document), "card": boards.card(board)}
        return self._store(
            content, _decoded(partial(taken_out, field)) if field and "webp" in field else None
        )

    def replace(self, name: str, graph: BareGraph, revision: int | None) -> Document:
        self._catalogue.own(name)
        content = _content(graph, self._plain_name)
        return self._documents.change(name, lambda old: _with(content, old.get("picture")), revision)

    def set_picture(
        self, name: str, data: bytes, revision: int | None, page: int, corners: Corners | None, turn: int
    ) -> tuple[Document, int]:
        """With no `data`, it is the stored picture that is straightened or turned."""
        stored = self._catalogue.own(name)
        if stored.content["layout"]:
            raise BadFileError("A circuit that is built from a layout has no picture of its own.")
        picture = _decoded(partial(_read, data or self._picture(stored)[0], page, corners, turn))
        cells = [] if corners or turn else self._graph(name, stored).get("cells", [])
        placed = _under(cells, picture, stored.content.get("picture")) if cells else _as_stored(picture)
        # Against the revision that was read, since the cells decided where the picture lies.
        return self._store(stored.content, placed, name, revision or stored.revision), picture.pages

    def remove_picture(self, name: str, revision: int | None) -> Document:
        self._catalogue.own(name)
        return self._documents.change(name, lambda old: _with(old, None), revision)

    def _graph(self, name: str, stored: Document | None) -> Json:
        if stored and (text := stored.content.get("graph")):
            return {"name": stored.content["card"]["title"], **json.loads(text)}
        return SHORT_JOBS.run(_stripped, without_picture(self._catalogue.board(name).document))

    def _picture(self, stored: Document | None) -> tuple[bytes, Json]:
        named = stored and stored.content.get("picture")
        if not named or not (data := pictures.find(self._database, named["key"])):
            raise NotFoundError("This circuit has no picture.")
        return data, named

    def _store(self, content: Json, picture: Picture | None, name: str = "", revision: int = 0) -> Document:
        with writing(self._database) as db:
            if picture:
                key = pictures.keep(db, self._person, picture.data, picture.small)
                content = _with(content, {"key": key, "width": picture.width, "height": picture.height})
            documents = OwnDocuments(db, "circuit", self._person)
            saved = documents.change(name, lambda _: content, revision) if name else documents.add(content)
            pictures.require_room(db, self._person)
        return saved


def _as_stored(picture: Picture) -> Picture:
    return picture._replace(width=picture.pixels[0], height=picture.pixels[1])


def _under(cells: list[Json], picture: Picture, earlier: Json | None) -> Picture:
    """A picture of the same shape as the earlier one takes its place, however sharp it is."""
    if (
        earlier
        and abs(earlier["width"] * picture.height / earlier["height"] / picture.width - 1) < _SAME_SHAPE
    ):
        return picture._replace(width=earlier["width"], height=earlier["height"])
    centres = (cell["centre"] for cell in cells)
    if not all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in centres):
        raise BadFileError(
            "Some cells lie outside this picture, which is {width} × {height} pixels. Is it this board’s?",
            width=picture.width,
            height=picture.height,
        )
    return picture
