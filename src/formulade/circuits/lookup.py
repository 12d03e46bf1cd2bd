"""Finds the board that a name, a file or a document stands for."""

import os
from functools import cache, lru_cache
from pathlib import Path

from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.circuits.pictures import MOST_BOARD_BYTES, without_picture
from formulade.circuits.soundness.flaw import Flaw
from formulade.engine.board import Board
from formulade.errors import BadFileError
from formulade.reading import parse_json, read_bytes


@cache
def _built_in(name: str) -> Board:
    return read_board(builtin.board_document(name))


def built_in(name: str) -> Board:
    """A built-in circuit, in any letter case. Never looks at the user's files."""
    if name.lower() not in builtin.names():
        raise BadFileError(
            "“{name}” is not a built-in circuit ({names}).", name=name[:80], names=", ".join(builtin.names())
        )
    return _built_in(name.lower())


def _is_layout(document: object) -> bool:
    return isinstance(document, dict) and "cells" not in document and "points" in document


def is_bare_graph(document: object) -> bool:
    if not isinstance(document, dict):
        return False
    match document.get("cells"):
        case [{"centre": _} as first, *_]:
            return "progress" not in first or "grid_in_order" in document or "extra" in document
        case []:
            return isinstance(document.get("corners"), dict) or "extra" in document
    return False


def board_from(document: object) -> Board:
    """A board document, or a layout or a bare graph to build one from."""
    if is_bare_graph(document):
        from formulade.circuits.graph.bare import read_graph
        from formulade.circuits.graph.complete import complete

        done = complete(read_graph(document))
        if done.board is None:
            raise done.problems[0].reason
        document = done.board
    if _is_layout(document):
        # The geometry libraries are slow to import, and most commands never need them.
        from formulade.circuits.builder import build_board
        from formulade.circuits.layout import read_layout

        document = build_board(read_layout(document))
    return read_board(without_picture(document) if isinstance(document, dict) else document)


def _document_in(data: bytes) -> object:
    """JSON, or the bare graph of a board from GP Online."""
    try:
        return parse_json(data)
    except BadFileError:
        from formulade.circuits.graph.gp_online import is_gp_online, picture_name, read_gp_online

        if not is_gp_online(data):
            raise
        return read_gp_online(data, Path(picture_name(data)).stem[:80]).model_dump()


@lru_cache(maxsize=8)
def _board_in_file(data: bytes) -> Board:
    return board_from(_document_in(data))


def load_board(board: str | Path, folder: Path = Path()) -> Board:
    """A built-in circuit by name, or else a board or layout file, relative to `folder`."""
    if isinstance(board, str) and board.lower() in builtin.names():
        return built_in(board)
    try:
        return _board_in_file(read_bytes(folder / board, MOST_BOARD_BYTES))
    except BadFileError as reason:
        if isinstance(reason.__cause__, FileNotFoundError):
            raise BadFileError(
                "“{name}” is neither a file nor a built-in circuit ({names}).",
                name=board,
                names=", ".join(builtin.names()),
            ) from reason
        raise BadFileError("In the board {name}: {reason}", name=board, reason=reason) from reason


def problems_in(board: str) -> list[Flaw]:
    """All that is wrong with a built-in circuit or a file. One that can't be read has that one problem."""
    from formulade.circuits.builder import draft
    from formulade.circuits.graph.bare import read_graph
    from formulade.circuits.graph.complete import complete
    from formulade.circuits.layout import read_layout
    from formulade.circuits.soundness import checks

    try:
        if board.lower() not in builtin.names() and os.path.isfile(board):  # noqa: PTH113 (it never raises)
            document = _document_in(read_bytes(Path(board), MOST_BOARD_BYTES))
            if _is_layout(document):
                return draft(read_layout(document)).problems
            if is_bare_graph(document):
                return complete(read_graph(document)).problems
        return checks.problems(load_board(board).document)
    except BadFileError as reason:
        return [Flaw(reason)]
