"""Turns an outline, from a file or drawn freehand, into a layout that builds a sound board."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from formulade.circuits.importing.fitting import fit
from formulade.circuits.importing.formats import Outline, read_outline
from formulade.circuits.importing.lap import one_lap
from formulade.circuits.importing.lines import as_line, length, signed_area, starting_at
from formulade.circuits.layout import Layout
from formulade.errors import BadFileError

Direction = Literal["clockwise", "anticlockwise"]

_LONGEST_NAME = 40


class Imported(NamedTuple):
    layout: Layout
    order_guessed: bool
    """A table with no header was read as latitude then longitude. If that is wrong, the lap is mirrored."""


def import_outline(
    data: bytes,
    name: str,
    *,
    direction: Direction | None = None,
    lap: int | None = None,
    start: float | None = None,
) -> Imported:
    """A layout from GeoJSON, GPX, SVG or CSV, or `BadFileError`. `name` serves if the file names none.

    `lap` is in cells, and `start` is a fraction of the outline's lap, in the file's own order.
    """
    outline = read_outline(data)
    layout = _layout(outline, tidy_name(outline.name) or name, direction, lap, start)
    return Imported(layout, outline.order_guessed)


def fit_loop(
    points: Sequence[Sequence[float]],
    name: str,
    *,
    direction: Direction | None = None,
    lap: int | None = None,
    start: float | None = None,
) -> Layout:
    """A layout from `[x, y]` points drawn on a screen, with y downwards, or `BadFileError`."""
    return _layout(Outline(as_line(points), drawn=True), name, direction, lap, start)


def tidy_name(name: str) -> str:
    """As much of a name as a layout can hold, cut between words."""
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in name[:400]).split())
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME + 1].rsplit(" ", 1)[0][:_LONGEST_NAME]
    return name


def _layout(
    outline: Outline, name: str, direction: Direction | None, lap: int | None, start: float | None
) -> Layout:
    if lap is not None and not 50 <= lap <= 300:
        raise BadFileError("A lap must be from 50 to 300 cells long.")
    if start is not None and not 0 <= start <= 1:
        raise BadFileError("The start must be a fraction of the lap, from 0 to 1.")
    loop = one_lap(outline.line, drawn=outline.drawn)
    if start:
        loop = starting_at(loop, start * length(loop, closed=True))
    clockwise = signed_area(loop) > 0
    if direction and clockwise != (direction == "clockwise"):
        loop = np.roll(loop[::-1], 1)
    return fit(loop, tidy_name(name) or "Circuit", lap, keep_start=start is not None)
