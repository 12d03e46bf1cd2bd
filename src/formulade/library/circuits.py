"""Every circuit that can be raced: the built-in ones, the visitor's own, and any that they have a link to."""

import json
import re
from functools import lru_cache
from itertools import count

from sqlalchemy import Engine

from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.circuits.layout import LONGEST_NAME, Layout, read_layout
from formulade.circuits.lookup import built_in
from formulade.circuits.soundness.checks import check
from formulade.engine.board import Board
from formulade.errors import BadFileError, NotFoundError
from formulade.language import Language
from formulade.library import boards
from formulade.reading import Json
from formulade.store.documents import Document, OwnDocuments
from formulade.workers.pool import SHORT_JOBS

_STORED_ID = re.compile("[0-9a-f]{32}")


def sound(document: object) -> Board:
    """A user's board, checked in a worker. Raises the first reason why it can't be raced on."""
    SHORT_JOBS.run(check, document)
    return read_board(document)


def built(layout: Layout) -> Board:
    """A user's layout, built in a worker. Raises its first problem."""
    from formulade.circuits.builder import build_board

    return read_board(SHORT_JOBS.run(build_board, layout))


@lru_cache(maxsize=32)
def board_from_text(text: str) -> Board:
    # The same object each time, since pictures and the bots' plans are remembered by board.
    return read_board(json.loads(text))


def _content(board: Board, layout: Layout | None) -> Json:
    return {
        "layout": layout and layout.document(),
        "card": boards.card(board),
        # Kept, so that a later builder can't change it; as text, so that listing need not parse it.
        "board": json.dumps(board.document, separators=(",", ":")),
    }


def shown_picture(stored: Document) -> Json | None:
    """Where a page finds the circuit's picture, and what it covers."""
    named = stored.content.get("picture")
    url = f"/circuits/{stored.id}/picture?revision={stored.revision}"
    return named and {"url": url, "width": named["width"], "height": named["height"]}


class Catalogue:
    """A circuit's `name` is a built-in one's, or the id of a stored one. Its `title` is what people read."""

    def __init__(self, database: Engine, person: str) -> None:
        self._documents = OwnDocuments(database, "circuit", person)

    def cards(self, *also: str) -> list[Json]:
        """The built-in circuits, the visitor's own (latest changed first), and any of `also` that exist."""
        own = self._documents.all()
        others = set(also).difference(["", *builtin.names(), *(each.id for each in own)])
        stored = [*own, *filter(None, map(self._documents.find, sorted(others)))]
        return [*map(self.card, builtin.names()), *(self._card_of(s) for s in stored if s.content["board"])]

    def unfinished(self) -> list[Json]:
        """The visitor's boards that can't be raced on yet."""
        return [self._card_of(own) for own in self._documents.all() if not own.content["board"]]

    def card(self, name: str) -> Json:
        if stored := self._raceable(name):
            return self._card_of(stored)
        return {
            "name": name.lower(),
            "own": False,
            "editable": True,
            "picture": None,
            **boards.card(built_in(name)),
        }

    def has(self, name: str) -> bool:
        return name in builtin.names() or self._documents.find(name) is not None

    def board(self, name: str) -> Board:
        stored = self._raceable(name)
        return board_from_text(stored.content["board"]) if stored else built_in(name)

    def layout(self, name: str) -> Layout | None:
        """None for a circuit that came as a finished board."""
        if (stored := self.stored(name)) is None:
            return builtin.layout(name.lower())
        return read_layout(stored.content["layout"]) if stored.content["layout"] else None

    def revision(self, name: str) -> int | None:
        """None for a circuit that the visitor can only copy."""
        stored = self.stored(name)
        return stored.revision if stored and self._documents.owns(stored) else None

    def title_for_copy(self, title: str, words: Language) -> str:
        """One that none of the visitor's circuits has: "Oval (copy)", then "Oval (copy 2)"."""
        taken = {own.content["card"]["title"] for own in self._documents.all()}
        stem = re.sub(rf" \({re.escape(words.gettext('copy'))}( \d+)?\)$", "", title)
        endings = (f" ({words.gettext('copy')}{f' {n}' * (n > 1)})" for n in count(1))
        titles = (stem[: LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
        return next(each for each in titles if each not in taken)

    def own(self, name: str) -> Document:
        return self._documents.require_own(self._documents.get(_not_built_in(name)))

    def add(self, board: Board, layout: Layout | None) -> Document:
        return self._documents.add(_content(board, layout))

    def replace(self, name: str, layout: Layout, revision: int | None) -> Document:
        self.own(name)
        content = _content(built(layout), layout)
        return self._documents.change(name, lambda _: content, revision)

    def delete(self, name: str) -> None:
        self._documents.delete(_not_built_in(name))

    def _card_of(self, stored: Document) -> Json:
        own, editable = self._documents.owns(stored), bool(stored.content["layout"])
        card = {"name": stored.id, "own": own, "editable": editable, **stored.content["card"]}
        if picture := shown_picture(stored):
            card["thumbnail"] = f'<img src="{picture["url"]}&amp;small=1" alt="" loading="lazy">'
        return {**card, "picture": picture}

    def _raceable(self, name: str) -> Document | None:
        if (stored := self.stored(name)) and not stored.content["board"]:
            raise BadFileError("This circuit is unfinished. It can be raced once its problems are mended.")
        return stored

    def stored(self, name: str) -> Document | None:
        """None for a built-in circuit."""
        if name.lower() in builtin.names():
            return None
        if _STORED_ID.fullmatch(name):
            if stored := self._documents.find(name):
                return stored
            raise NotFoundError("This circuit is no longer here. Whoever made it may have deleted it.")
        raise BadFileError(
            "“{name}” is not a built-in circuit ({names}), nor one of yours.",
            name=name[:80],
            names=", ".join(builtin.names()),
        )


def _not_built_in(name: str) -> str:
    if name.lower() in builtin.names():
        raise BadFileError("A built-in circuit can't be changed or deleted. Edit a copy of it.")
    return name
