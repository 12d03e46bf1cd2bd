"""Turns an outline, from a file or drawn freehand, into a layout that builds a sound board.

`outline.read_outline` finds a file's laps, and `fitting.fit_lap` makes a layout of one.
"""

from typing import Any

MOST_BYTES = 10_000_000


def fit_loop(*given: Any) -> Any:
    from formulade.circuits.importing import fitting

    return fitting.fit_loop(*given)


def import_outline(data: bytes, name: str, **options: Any) -> Any:
    from formulade.circuits.importing.fitting import fit_lap
    from formulade.circuits.importing.outline import read_outline

    lap = read_outline(data).laps[0]
    return fit_lap(lap.loop, lap.name or name, **options), False
