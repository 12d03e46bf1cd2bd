"""From a bare graph to a whole board. An unfinished graph gives problems, each with its place."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, cycle, islice

import numpy as np

from formulade.circuits.board_file import MOST_CORNERS
from formulade.circuits.drawing.corner_lengths import corner_ways
from formulade.circuits.graph import progress as along
from formulade.circuits.graph.bare import BareCell, BareCorner, BareGraph
from formulade.circuits.graph.lanes import FittedLanes
from formulade.circuits.graph.lap import OpenedLap, open_lap
from formulade.circuits.graph.mesh import Arrow, Floats, Mesh, spread
from formulade.circuits.graph.outlines import levels, outlines
from formulade.circuits.measures import GRID_SLOTS
from formulade.circuits.soundness import checks
from formulade.circuits.soundness.flaw import Flaw
from formulade.errors import BadFileError
from formulade.reading import Json

_ONE_PLACE = 3  # doubts within this many cells' lengths are one
_SHORT_HOLE = 4  # steps
_CLEAR_TURN = np.radians(30)


@dataclass(frozen=True)
class Completion:
    board: Json | None
    """None while it would not even be a valid document. It is fit to race on only with no `problems`."""
    problems: list[Flaw]
    doubts: list[Flaw] = field(default_factory=list)
    """Where the lanes that were worked out deserve a look."""
    cells: dict[str, Json] = field(default_factory=dict)
    """By id, as the board has them or would."""
    corners: dict[str, Json] = field(default_factory=dict)
    """By the graph's key, in driving order: `name`, `stops`, `inside`, `longest` and `shortest`."""


def complete(graph: BareGraph, plain_name: str = "Turn {n}") -> Completion:
    """The board is in the graph's own coordinates, and the same every time.

    `plain_name` is for the corners that have none.
    """
    cells_once = list({cell.id: cell for cell in graph.cells}.values())
    if all(cell.pit for cell in cells_once):
        return Completion(None, [Flaw(BadFileError("The board has no track yet."))])
    mesh = Mesh(cells_once)
    lap = open_lap(mesh)
    lanes = FittedLanes(mesh, lap)
    beside = along.alongside(mesh, lap, lanes)
    worked_out, crossing = along.work_out(mesh, lap, lanes, beside)
    touching = along.touching(mesh, lanes, beside, worked_out)
    if (progress := along.kept_progress(mesh, lanes)) is None:
        loops = along.make_rising(mesh, worked_out, crossing)
        progress = worked_out.round(2)
    else:
        loops = along.make_rising(
            mesh, worked_out, {(a, b) for a, b in mesh.arrows if progress[b] < progress[a]}
        )

    corners = _corners(graph, mesh, lanes, progress, plain_name)
    cells = _cells(mesh, lap, lanes, progress, touching, corners)
    board = {
        **graph.extra,
        "format": 1,
        "name": graph.name,
        "weather": graph.weather.model_dump(),
        "corners": list(corners.values()),
        "grid": _grid(graph, cells, next(iter(corners.values()), {"inside": 0})["inside"]),
        "boxes": _boxes(graph, cells, progress),
        "cells": list(cells.values()),
    }
    ways = corner_ways(board)
    flags = {
        key: corner | dict(zip(("longest", "shortest"), ways[corner["name"]], strict=True))
        for key, corner in corners.items()
    }
    doubts = _one_a_place(_doubts(mesh, lanes), mesh.length)
    if unfinished := [*_unfinished(graph, board), *_bad_arrows(mesh, lanes, loops)]:
        return Completion(None, unfinished, doubts, cells, flags)
    return Completion(board, checks.problems(board), doubts, cells, flags)


def _plain(number: float) -> float:
    """Without ".0": a board is stored with every race."""
    return int(number) if float(number).is_integer() else float(number)


def _cells(
    mesh: Mesh,
    lap: OpenedLap,
    lanes: FittedLanes,
    progress: Floats,
    touching: set[Arrow],
    corners: dict[str, Json],
) -> dict[str, Json]:
    raised = levels(mesh, lap, lanes)
    shapes = outlines(mesh, lap, lanes, raised)
    headings = (np.degrees(np.angle(lanes.heading)).round() % 360).tolist()
    touches = [[name for name in cell.touches or () if name in mesh.number] for cell in mesh.cells]
    for a, b in sorted(touching):
        one, other = mesh.cells[a], mesh.cells[b]
        if (one.touches is None or other.touches is None) and other.id not in touches[a]:
            touches[a].append(other.id)
    return {
        cell.id: {
            **cell.extra,
            "id": cell.id,
            "lane": "pit" if cell.pit else int(lanes.numbers[n]),
            "progress": _plain(progress[n]),
            **({"corner": corners[cell.corner]["name"]} if cell.corner and not cell.pit else {}),
            "next": [name for name in dict.fromkeys(cell.next) if mesh.number.get(name, n) != n],
            **({"touches": touches[n]} if touches[n] else {}),
            "outline": shapes[n],
            "pose": [
                *map(_plain, cell.centre),
                _plain(headings[n] if cell.heading is None else cell.heading),
            ],
            **({"level": 1} if raised[n] else {}),
        }
        for n, cell in enumerate(mesh.cells)
    }


def _corners(
    graph: BareGraph, mesh: Mesh, lanes: FittedLanes, progress: Floats, plain: str
) -> dict[str, Json]:
    """Those that have cells, in driving order."""
    zones: dict[str, list[int]] = {}
    for n in sorted(mesh.track, key=progress.__getitem__):
        if key := mesh.cells[n].corner:
            zones.setdefault(key, []).append(n)
    given = {key: graph.corners.get(key, BareCorner()) for key in zones}
    taken = {corner.name for corner in given.values()}
    found = {}
    for number, (key, corner) in enumerate(given.items(), 1):
        name = corner.name or next(name for n in count(number) if (name := plain.format(n=n)) not in taken)
        taken.add(name)
        right = corner.inside == "right" if corner.inside else _turns_right(lanes, zones[key])
        inside = int(lanes.of.max()) if right else 0
        found[key] = {**corner.extra, "name": name, "stops": corner.stops, "inside": inside}
    return found


def _turns_right(lanes: FittedLanes, zone: list[int]) -> bool:
    """A chicane, which ends as it began, goes by its first bend."""
    bends = np.angle(lanes.heading[lanes.ahead[zone]] / lanes.heading[lanes.behind[zone]]) / 2
    bends *= (lanes.ahead[zone] >= 0) & (lanes.behind[zone] >= 0)
    turned = np.cumsum(bends) / len(set(lanes.of[zone]))
    clear = turned[np.abs(turned) > _CLEAR_TURN]
    return bool((turned[-1] if abs(turned[-1]) > _CLEAR_TURN or not clear.size else clear[0]) > 0)


def _grid(graph: BareGraph, cells: dict[str, Json], inside: int) -> list[str]:
    def place(name: str) -> tuple[float, int]:
        lane = cells[name]["lane"]
        return -cells[name]["progress"], 0 if lane == "pit" else abs(lane - inside)

    slots = [name for name in dict.fromkeys(graph.grid) if name in cells]
    return slots if graph.grid_in_order else sorted(slots, key=place)


def _boxes(graph: BareGraph, cells: dict[str, Json], progress: Floats) -> list[str]:
    """From the way in. Where there are fewer boxes than cars, they are shared."""
    boxes = [name for name in graph.boxes if name in cells]
    if graph.boxes_in_order:
        return boxes
    half_way = (progress.min() + progress.max()) / 2
    boxes = sorted(
        set(boxes), key=lambda name: (cells[name]["progress"] <= half_way, cells[name]["progress"], name)
    )
    return list(islice(cycle(boxes), max(len(boxes), GRID_SLOTS)))


def _at(cell: BareCell, reason: BadFileError) -> Flaw:
    return Flaw(reason, list(cell.centre))


def _unfinished(graph: BareGraph, board: Json) -> Iterator[Flaw]:
    cells = {cell.id: cell for cell in graph.cells}
    for names in (cell.id for cell in graph.cells), (corner["name"] for corner in board["corners"]):
        for name in (name for name, times in Counter(names).items() if times > 1):
            yield Flaw(BadFileError("The board lists “{name}” twice.", name=name))
    for name in dict.fromkeys(name for name in (*graph.grid, *graph.boxes) if name not in cells):
        yield Flaw(BadFileError("The board has no cell “{name}”.", name=name))
    if not any(cell.first for cell in graph.cells):
        yield Flaw(BadFileError("Mark a cell as the first past the line."))
    if not board["grid"]:
        yield Flaw(BadFileError("Mark the cells of the grid."))
    if len(board["corners"]) > MOST_CORNERS:
        yield Flaw(BadFileError("A board can have {limit} corners at most.", limit=MOST_CORNERS))
    for name in dict.fromkeys(name for name in board["boxes"] if not cells[name].pit):
        yield _at(cells[name], BadFileError("The box “{name}” is not in the pit lane.", name=name))


def _bad_arrows(mesh: Mesh, lanes: FittedLanes, loops: list[Arrow]) -> Iterator[Flaw]:
    leads_on = {a for a, _ in mesh.arrows}
    in_lane = Counter(a for a, b in mesh.arrows if lanes.numbers[a] == lanes.numbers[b])
    for n, cell in enumerate(mesh.cells):
        for name in (name for name in cell.next if name not in mesh.number):
            yield _at(cell, BadFileError("The board has no cell “{name}”.", name=name))
        if n not in leads_on:
            yield _at(cell, BadFileError("No step leads on from the cell “{name}”.", name=cell.id))
        if in_lane[n] > 1:
            yield _at(
                cell, BadFileError("The cell “{name}” has two next cells in its own lane.", name=cell.id)
            )
    for start, _ in loops:
        cell = mesh.cells[start]
        yield _at(
            cell, BadFileError("A car could circle at “{name}” without ever crossing the line.", name=cell.id)
        )


def _doubts(mesh: Mesh, lanes: FittedLanes) -> Iterator[Flaw]:
    """Of lanes that were given by hand, only a short hole is doubted: it is most often a slip."""
    guessed = {n: mesh.cells[n] for n in mesh.track if mesh.cells[n].lane is None}
    for cell in (guessed[n] for n in lanes.forks if n in guessed):
        yield _at(
            cell, BadFileError("An arrow from the cell “{name}” jumps a cell of its lane.", name=cell.id)
        )
    for n in (n for n in mesh.track if mesh.onward[n] and lanes.ahead[n] < 0):
        near = spread(mesh.onward, [n], _SHORT_HOLE)
        if any(lanes.of[other] == lanes.of[n] and lanes.behind[other] < 0 for other in near if other != n):
            cell = mesh.cells[n]
            yield _at(
                cell, BadFileError("A cell or an arrow seems to be missing after “{name}”.", name=cell.id)
            )
    for n in lanes.unsure:
        yield _at(guessed[n], BadFileError("The lane of the cell “{name}” is a guess.", name=guessed[n].id))
    for n, cell in guessed.items():
        if any(abs(lanes.of[other] - lanes.of[n]) > 1 for other in mesh.onward[n]):
            yield _at(cell, BadFileError("An arrow from the cell “{name}” skips a lane.", name=cell.id))
        elif mesh.onward[n] and lanes.ahead[n] < 0:
            yield _at(cell, BadFileError("A lane ends at the cell “{name}”.", name=cell.id))
        elif mesh.backward[n] and lanes.behind[n] < 0:
            yield _at(cell, BadFileError("A lane begins at the cell “{name}”.", name=cell.id))


def _one_a_place(flaws: Iterable[Flaw], length: float) -> list[Flaw]:
    told: dict[complex, Flaw] = {}
    for flaw in flaws:
        at = complex(*flaw.at or ())
        if all(abs(at - earlier) > _ONE_PLACE * length for earlier in told):
            told[at] = flaw
    return list(told.values())
