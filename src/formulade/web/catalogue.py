"""Every circuit that can be raced: the built-in ones and the user's own."""

import json
from functools import lru_cache
from typing import Annotated, Any

from fastapi import Depends
from sqlalchemy import Engine

from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.circuits.layout import Layout, read_layout
from formulade.circuits.lookup import built_in
from formulade.engine.board import Board
from formulade.errors import BadFileError
from formulade.store.documents import Document, Shelf
from formulade.web import boards
from formulade.web.context import Database

Json = dict[str, Any]


@lru_cache(maxsize=32)
def _read(text: str) -> Board:
    # The same object each time, since pictures and the bots' plans are remembered by board.
    return read_board(json.loads(text))


def _content(board: Board, layout: Layout | None) -> Json:
    return {
        "layout": layout and layout.model_dump(mode="json", exclude_none=True),
        "card": boards.card(board),
        # Kept, so that a later builder can't change it; as text, so that listing need not parse it.
        "board": json.dumps(board.document, separators=(",", ":")),
    }


class Catalogue:
    """A circuit's `name` is a built-in one's, or the id of a stored one. Its `title` is what people read."""

    def __init__(self, database: Engine) -> None:
        self._shelf = Shelf(database, "circuit")

    def cards(self) -> list[Json]:
        """The built-in circuits, then the user's own, the latest changed first."""
        cards = [{"name": name, "own": False, **boards.card(built_in(name))} for name in builtin.names()]
        return cards + [
            {"name": own.id, "own": True, "editable": bool(own.content["layout"]), **own.content["card"]}
            for own in self._shelf.all()
        ]

    def board(self, name: str) -> Board:
        own = self._own(name)
        return _read(own.content["board"]) if own else built_in(name)

    def layout(self, name: str) -> Layout | None:
        """None for a circuit that came as a finished board."""
        if (own := self._own(name)) is None:
            return builtin.layout(name.lower())
        return read_layout(own.content["layout"]) if own.content["layout"] else None

    def revision(self, name: str) -> int | None:
        """None for a built-in circuit."""
        own = self._own(name)
        return own.revision if own else None

    def add(self, board: Board, layout: Layout | None) -> Document:
        return self._shelf.add(_content(board, layout))

    def replace(self, name: str, board: Board, layout: Layout, revision: int | None) -> Document:
        content = _content(board, layout)
        return self._shelf.change(_not_built_in(name), lambda _: content, revision)

    def delete(self, name: str) -> None:
        self._shelf.delete(_not_built_in(name))

    def _own(self, name: str) -> Document | None:
        if name.lower() in builtin.names():
            return None
        if name.isascii() and name.isalnum() and (own := self._shelf.find(name)):
            return own
        raise BadFileError(
            "“{name}” is not a built-in circuit ({names}), nor one of yours.",
            name=name[:80],
            names=", ".join(builtin.names()),
        )


def _not_built_in(name: str) -> str:
    if name.lower() in builtin.names():
        raise BadFileError("A built-in circuit can't be changed or deleted. Edit a copy of it.")
    return name


async def _catalogue(database: Database) -> Catalogue:
    return Catalogue(database)


Circuits = Annotated[Catalogue, Depends(_catalogue)]
