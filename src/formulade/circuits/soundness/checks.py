"""Whether a board is fit to race on. The board format asks less: only that a race on it can end."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from formulade.circuits.board_file import read_board
from formulade.circuits.drawing.corner_lengths import corner_ways
from formulade.circuits.measures import GRID_SLOTS
from formulade.circuits.soundness.cell_shapes import outline_problems
from formulade.circuits.soundness.flaw import Flaw, spot
from formulade.errors import BadFileError

__all__ = ["Flaw", "check", "problems"]

CellData = Mapping[str, Any]
Cells = Mapping[str, CellData]


def check(document: object) -> None:
    """Raise `BadFileError` with the first thing wrong, unless this is a valid and sound board."""
    if found := problems(read_board(document).document):
        raise found[0].reason


def problems(document: Mapping[str, Any]) -> list[Flaw]:
    """All that is unsound in a valid board document."""
    cells = {cell["id"]: cell for cell in document["cells"]}
    progress = [cell["progress"] for cell in cells.values()]
    first, last = min(progress), max(progress)
    falls = [
        (cell, cells[step])
        for cell in cells.values()
        for step in cell["next"]
        if cells[step]["progress"] < cell["progress"]
    ]
    line = [(cell, step) for cell, step in falls if cell["progress"] - step["progress"] > (last - first) / 2]
    return [
        *_steps_back(falls, line),
        *_cut_off(cells, document["grid"], [cell["id"] for cell, _ in line]),
        *_corners(cells, document.get("corners") or (), line),
        *_grid(cells, document["grid"], half_way=(first + last) / 2),
        *_boxes(cells, document.get("boxes") or (), cars=min(len(document["grid"]), GRID_SLOTS)),
        *outline_problems(document["cells"]),
    ]


def _at(cell: CellData, reason: BadFileError) -> Flaw:
    return Flaw(reason, spot(cell["outline"]) if cell.get("outline") else None)


def _steps_back(
    falls: Iterable[tuple[CellData, CellData]], line: Iterable[tuple[CellData, CellData]]
) -> Iterator[Flaw]:
    crossing = {(cell["id"], step["id"]) for cell, step in line}
    for cell, step in falls:
        if (cell["id"], step["id"]) not in crossing:
            yield _at(
                cell,
                BadFileError(
                    "The step from “{name}” to “{other}” goes backwards, and would count as a lap.",
                    name=cell["id"],
                    other=step["id"],
                ),
            )


def _cut_off(cells: Cells, grid: Iterable[str], at_the_line: Iterable[str]) -> Iterator[Flaw]:
    """One problem for each run of cells, at the end where the step is missing."""
    onwards = {name: cell["next"] for name, cell in cells.items()}
    backwards: dict[str, list[str]] = {name: [] for name in cells}
    for name, steps in onwards.items():
        for step in steps:
            backwards[step].append(name)
    in_order = sorted(cells, key=lambda name: cells[name]["progress"])
    for name in _heads(onwards, grid, in_order):
        yield _at(cells[name], BadFileError("No car can reach the cell “{name}”.", name=name))
    for name in _heads(backwards, at_the_line, in_order[::-1]):
        yield _at(cells[name], BadFileError("No way leads from the cell “{name}” to the line.", name=name))


def _heads(steps: Mapping[str, Sequence[str]], start: Iterable[str], order: Iterable[str]) -> Iterator[str]:
    """The first cell of each run that `steps` do not lead to from `start`."""
    reached: set[str] = set()

    def spread(waiting: list[str]) -> None:
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += steps[name]

    spread(list(start))
    for name in order:
        if name not in reached:
            yield name
            spread([name])


def _corners(
    cells: Cells, corners: Sequence[CellData], line: Sequence[tuple[CellData, CellData]]
) -> Iterator[Flaw]:
    ways = corner_ways({"corners": corners, "cells": list(cells.values())})
    met = _corners_met(cells, (step for cell, step in line if "pit" not in (cell["lane"], step["lane"])))
    on_every_lap = set(ways).intersection(*(met[cell["id"]] for cell, _ in line if cell["id"] in met))
    for corner in corners:
        name, stops = corner["name"], corner["stops"]
        zone = [cell for cell in cells.values() if cell.get("corner") == name]
        if not zone:
            yield Flaw(BadFileError("The corner {corner} has no cells.", corner=name))
            continue
        middle = zone[len(zone) // 2]
        if name not in on_every_lap:
            yield _at(middle, BadFileError("A car can drive a lap without entering {corner}.", corner=name))
        if ways[name][0] < stops:
            yield _at(
                middle,
                BadFileError("No way through {corner} has enough cells for its stops.", corner=name),
            )


def _corners_met(cells: Cells, past_the_line: Iterable[CellData]) -> dict[str, frozenset[str | None]]:
    """For each track cell, the corners that every way to it from the line goes through, the pits aside."""
    met = {cell["id"]: frozenset([cell.get("corner")]) for cell in past_the_line}
    waiting = sorted((cells[name]["progress"], name) for name in met)
    while waiting:
        progress, name = heapq.heappop(waiting)
        for step in cells[name]["next"]:
            cell = cells[step]
            if cell["progress"] >= progress and cell["lane"] != "pit":
                corners = met[name] | {cell.get("corner")}
                if step not in met or not met[step] <= corners:
                    met[step] = met.get(step, corners) & corners
                    heapq.heappush(waiting, (cell["progress"], step))
    return met


def _grid(cells: Cells, grid: Iterable[str], half_way: float) -> Iterator[Flaw]:
    for name in grid:
        cell = cells[name]
        if cell["lane"] == "pit":
            yield _at(cell, BadFileError("The grid slot “{name}” is not on the track.", name=name))
        elif cell["progress"] <= half_way:
            yield _at(cell, BadFileError("The grid slot “{name}” is not behind the line.", name=name))


def _boxes(cells: Cells, boxes: Sequence[str], cars: int) -> Iterator[Flaw]:
    """A board may have no pits at all. That each box is in the pit lane is part of the format."""
    if 0 < len(boxes) < cars:
        yield _at(
            cells[boxes[-1]],
            BadFileError("The grid takes {cars} cars, but not all of them have a box.", cars=cars),
        )
