"""Turns an outline, from a file or drawn freehand, into a layout that builds a sound board.

`outline.read_outline` finds a file's laps, and `fitting.fit_lap` makes a layout of one.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from formulade.circuits.layout import Layout

MOST_BYTES = 10_000_000

ColumnOrder = Literal["lat,lon", "lon,lat"]
Direction = Literal["clockwise", "anticlockwise"]


class Imported(NamedTuple):
    layout: "Layout"
    order_guessed: bool
    """A table with no header was read as latitude then longitude. If that is wrong, the lap is mirrored."""


def import_outline(data: bytes, name: str, **options: Any) -> Imported:
    """A file's likeliest lap, with `fit_lap`'s options. `name` serves if the file names none."""
    from formulade.circuits.importing.fitting import fit_lap
    from formulade.circuits.importing.outline import readings_of

    outline, *mirrored = readings_of(data)
    lap = outline.laps[0]
    return Imported(fit_lap(lap.loop, lap.name or name, **options), bool(mirrored))


def fit_loop(points: Sequence[Sequence[float]], name: str, **options: Any) -> "Layout":
    """From `[x, y]` points drawn on a screen, with y downwards, and `fit_lap`'s options."""
    from formulade.circuits.importing.fitting import fit_lap
    from formulade.circuits.importing.lines import as_line
    from formulade.circuits.importing.traces import one_lap

    return fit_lap(one_lap(as_line(points), drawn=True)[0], name, **options)
