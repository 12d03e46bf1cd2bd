"""The circuits that come with the game. Listing them loads none of Pydantic, NumPy and Shapely."""

import json
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from formulade.errors import BadFileError

if TYPE_CHECKING:
    from formulade.circuits.layout import Layout

_NAMES = (
    "monza",
    "monaco",
    "spa",
    "silverstone",
    "suzuka",
    "interlagos",
    "zandvoort",
    "imola",
    "hungaroring",
    "montreal",
    "hockenheim",
    "spielberg",
)


def names() -> tuple[str, ...]:
    """The built-in circuits, in the order that a chooser shows them."""
    return _NAMES


def layout(name: str) -> "Layout":
    """A built-in circuit's layout. Raises `BadFileError` for any other name."""
    from formulade.circuits.layout import read_layout

    if name not in _NAMES:
        raise BadFileError("There is no circuit called {name}.", name=name)
    return read_layout(json.loads((files("formulade.circuits") / "layouts" / f"{name}.json").read_bytes()))


@cache
def board_document(name: str) -> dict[str, Any]:
    """A built-in circuit's board. Every caller gets the same object, so copy it before changing it."""
    from formulade.circuits.builder import build_board

    return build_board(layout(name))
