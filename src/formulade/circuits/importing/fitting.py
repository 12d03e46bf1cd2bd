"""Fits a layout to a clean loop: the most faithful one that the builder accepts."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from formulade.circuits import pit_lane
from formulade.circuits.builder import build_board
from formulade.circuits.centre_line import CentreLine, trace
from formulade.circuits.importing import Direction
from formulade.circuits.importing.corners import choose_corners, place
from formulade.circuits.importing.easing import eased, rounded_off
from formulade.circuits.importing.lines import (
    Line,
    blurred,
    crossings,
    length,
    signed_area,
    starting_at,
    turns,
)
from formulade.circuits.importing.skeleton import main_straights, skeleton
from formulade.circuits.layout import LONGEST_NAME, Layout, read_layout
from formulade.circuits.measures import CELL_LENGTH
from formulade.circuits.soundness import checks
from formulade.errors import BadFileError


class _Try(NamedTuple):
    """Lengths are in cells."""

    longer: int
    detail_dropped: float
    blur: float
    bridges: bool = True
    heeds_first_point: bool = True


# Each gives up more than the one before.
_TRIES = (
    _Try(0, 0.22, 0.06),
    _Try(0, 0.35, 0.15),
    _Try(10, 0.45, 0.3),
    _Try(20, 0.6, 0.7),
    _Try(10, 0.45, 0.3, heeds_first_point=False),
    _Try(45, 0.8, 1.2),
    _Try(20, 0.6, 0.7, bridges=False),
    _Try(70, 0.9, 1.5, bridges=False),
    _Try(40, 1.0, 3.0, bridges=False),
    _Try(20, 1.0, 7.0, bridges=False),
)
# A real circuit changes hand up to 20 times in a lap. A line that does so far more often is drifting, as a
# phone's GPS does, and its small detail would only make the straights wobble.
_MOST_WEAVES = 36
_DRIFT, _DRIFT_BLUR = 0.75, 0.4
_MOST_POINTS = 48
_MOST_BRIDGES = 4
_UNITS_A_CELL = 25
_MARGIN = 40
_GARAGES = 2.6  # cells from the centre line


def fit_lap(
    loop: Line,
    name: str,
    direction: Direction | None = None,
    lap: int | None = None,
    start: float | None = None,
) -> Layout:
    """From a loop that `read_outline` gave. `lap` is in cells, and `start` is a share of the loop."""
    if lap is not None and not 50 <= lap <= 300:
        raise BadFileError("A lap must be from 50 to 300 cells long.")
    if start is not None and not 0 <= start <= 1:
        raise BadFileError("The start must be a fraction of the lap, from 0 to 1.")
    if start:
        loop = starting_at(loop, start * length(loop, closed=True))
    if direction and (signed_area(loop) > 0) != (direction == "clockwise"):
        loop = np.roll(loop[::-1], 1)
    return _fit(loop, tidy_name(name) or "Circuit", lap, keep_start=start is not None)


def tidy_name(name: str) -> str:
    """As much of a name as a layout can hold, cut between words."""
    name = " ".join("".join(letter if letter.isprintable() else " " for letter in name[:400]).split())
    if len(name) > LONGEST_NAME:
        name = name[: LONGEST_NAME + 1].rsplit(" ", 1)[0][:LONGEST_NAME]
    return name


def _fit(loop: Line, name: str, lap: int | None, *, keep_start: bool) -> Layout:
    """`loop` is evenly spaced, and begins where the start line is wanted."""
    usual = _usual_lap(loop)
    drifts = _weaves(loop) > _MOST_WEAVES
    for longer, tolerance, blur, bridges, heeds_first_point in _TRIES:
        if drifts:
            tolerance, blur = max(tolerance, _DRIFT), max(blur, _DRIFT_BLUR)
        cells = lap or usual + longer
        shape = blurred(loop, blur * len(loop) / cells, closed=True)
        shape *= cells / length(shape, closed=True)
        while len(points := skeleton(shape, tolerance, bridges=bridges)) > _MOST_POINTS:
            tolerance *= 1.2
        if len(points) < 3 or len(crossings(points)) > _MOST_BRIDGES:
            continue
        wanted = shape[0] if keep_start or heeds_first_point else None
        for first, span in main_straights(points, wanted, keep_start=keep_start):
            layout = _sound_layout(np.roll(points, -first), name, cells, span, shape[0])
            if layout and _keeps_shape(layout, loop):
                return layout
    if lap:
        raise BadFileError(
            "This loop loses its shape in {lap} cells. Try a lap of about {usual}.",
            lap=lap,
            usual=max(usual, min(lap + 30, 300)),
        )
    raise BadFileError("This loop is too tangled to make room for three lanes. Try a simpler outline.")


def _sound_layout(points: Line, name: str, cells: int, span: int, start: complex) -> Layout | None:
    """With the first `span` sides as the main straight."""
    roomy = eased(points, cells, span)
    if roomy is None:
        return None
    for document in _documents(
        roomy, name, cells, span, ((start - points[0]) / (points[span] - points[0])).real
    ):
        with suppress(BadFileError):
            layout = read_layout(document)
            checks.check(build_board(layout))
            return layout
    return None


def _keeps_shape(layout: Layout, loop: Line) -> bool:
    """Given too few cells, any loop can be made to fit, as an oval."""
    centre = trace(layout.points, layout.lap, 0).position(np.linspace(0, layout.lap, 300, endpoint=False))
    built = centre @ np.array([1, 1j])
    # The length against the spread tells how folded a loop is.
    folded = (length(built) / np.std(built)) / (length(loop) / np.std(loop))
    return bool(folded > 0.8 and _turning(built) - 2 * np.pi > 0.3 * (_turning(loop) - 2 * np.pi) - 1)


def _turning(loop: Line) -> float:
    """Radians to the left and to the right, all told."""
    return float(np.abs(turns(skeleton(loop * 150 / length(loop, closed=True), 0.4, bridges=True))).sum())


def _usual_lap(loop: Line) -> int:
    """The twistier the circuit, the more cells it gets."""
    return int(np.clip(116 + 1.7 * _turning(loop), 136, 178))


def _weaves(loop: Line) -> int:
    bends = turns(skeleton(loop * 150 / length(loop, closed=True), 0.05, bridges=True))
    return int(np.sum(bends * np.roll(bends, 1) < 0))


def _cramped_garages(centre: CentreLine, side: str) -> int:
    """How many would have another stretch of the track in their way."""
    across = _GARAGES * CELL_LENGTH * (1 if side == "right" else -1)
    garages = centre.position(np.arange(pit_lane.LEAVES + 2, 1), across)
    track = centre.position(np.arange(0, centre.lap, 0.5))
    room = np.linalg.norm(garages[:, None] - track, axis=2).min(axis=1)
    return int(np.sum(room < 0.7 * abs(across)))


def _documents(points: Line, name: str, lap: int, straight: int, start: float) -> Iterator[dict[str, object]]:
    """The layout with its pits on each side: the infield first, if it has room.

    `start` is a share of the straight.
    """
    corner = complex(points.real.min(), points.imag.min())
    rows = np.array(rounded_off(points - corner)) * _UNITS_A_CELL + [_MARGIN, _MARGIN, 0]
    whole = rows.round().astype(int).tolist()
    centre = trace(whole, lap, 0)
    end = centre.distance(straight)
    # A longer run to the first corner matters more than the exact place of the line.
    earliest = 3.5 - pit_lane.LEAVES
    latest = max(earliest, end - pit_lane.REJOINS - 6)
    line = place(centre, len(whole), float(np.clip(start * end, earliest, latest)))
    centre = trace(whole, lap, line)
    corners = choose_corners(centre, len(whole))
    clockwise = centre.heading(lap) > centre.heading(0) - np.pi
    sides = ("right", "left") if clockwise else ("left", "right")
    for side in sorted(sides, key=lambda side: _cramped_garages(centre, side)):
        yield {
            "format": 1,
            "name": name,
            "lap": lap,
            "points": whole,
            "line": line,
            "pit_side": side,
            "corners": corners,
        }
