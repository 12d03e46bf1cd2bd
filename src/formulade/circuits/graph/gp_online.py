"""Reads the `.dat` files in which GP Online keeps its boards.

The first line has the picture's name, an unused number and perhaps the percentage of rain. Four sections
follow: cells (number, x, y, kind, and `F` past the line), arrows, marks (which make a pit cell a box), grid.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from formulade.circuits.board_file import MAX_CELLS
from formulade.circuits.graph.bare import BareGraph, WeatherTable, read_graph
from formulade.circuits.graph.mesh import grouped, spread
from formulade.errors import BadFileError
from formulade.reading import check_size, decode

_STOPS = {3: 1, 2: 2, 6: 3}
_BLOCKED, _FIRST, _PIT = 4, 5, 7
_CHANGEABLE_ROLLS = 5
_NEARBY = 5  # steps

_WHOLE, _NUMBER = r"(\d{1,9})", r"([-+]?\d{1,9}(?:\.\d{0,20})?(?:[eE][-+]?\d)?)"
_HEADING = re.compile(r"(.+?\.[A-Za-z]\w{1,4}|.+?)((?: -?\d{1,9}(?:\.\d{1,9})?){1,3})")
_CELL = re.compile(rf"{_WHOLE} {_NUMBER} {_NUMBER} ([1-7])( [Ff])?")
_ARROW = re.compile(rf"{_WHOLE} {_WHOLE}")
_VALUE = re.compile(rf"{_WHOLE} {_NUMBER}")
_PICTURE = re.compile(r"\.(png|jpe?g|gif|bmp|webp)( -?[\d.]+){0,3}$", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str


class _Cell(NamedTuple):
    centre: tuple[float, float]
    kind: int
    first: bool


def is_gp_online(data: bytes) -> bool:
    """By how it begins, so that a damaged one is refused as what it is, and not read as a table of points."""
    try:
        lines = _lines(decode(data[:4096] if data[:4096].isascii() else data)[:4096])
    except BadFileError:
        return False
    rows = [line.text for line in lines if line.text][:4]
    cells = [bool(_CELL.fullmatch(row)) for row in rows]
    if len(rows) > 1 and _PICTURE.search(rows[0]) and cells[1]:
        return True
    return cells[1:] == [True] * 3 and bool(re.search(rb"\n[ \t\r\0]*\n[\d\0]+ [\d\0]+[ \r\0]*\n", data))


def picture_name(data: bytes) -> str:
    """The name of the file that holds the board's picture."""
    return _heading(next(_sections(data))[0])[0]


def read_gp_online(data: bytes, name: str) -> BareGraph:
    """Cells' ids are the file's numbers. Blocked cells are left out, with their arrows."""
    sections = list(_sections(data))
    _, weather = _heading(sections[0].pop(0))
    sections = [section for section in sections if section]
    listed = _cells(sections[0] if sections else [])
    # A board with no corners or boxes has no marks, so that section may be empty.
    if len(sections) == 3 and sections[2][0].number - sections[1][-1].number > 2:
        sections.insert(2, [])
    if len(sections) != 4:
        raise BadFileError(
            "A GP Online board has four sections, with an empty line between them: cells, arrows, marks"
            " and the grid. This file has {count}.",
            count=len(sections),
        )
    cells = {number: cell for number, cell in listed.items() if cell.kind != _BLOCKED}
    onward: dict[int, dict[int, None]] = {number: {} for number in cells}
    for line in sections[1]:
        start, end = (_known(number, listed, line) for number in _fields(_ARROW, line))
        if start != end and start in cells and end in cells:
            onward[end].pop(start, None)
            onward[start][end] = None
    marked = [int(_fields(_VALUE, line)[0]) for line in sections[2]]
    grid = [_known(_fields(_VALUE, line)[0], listed, line) for line in sections[3]]
    corners = _corners(cells, onward)
    return read_graph(
        {
            "name": name,
            "weather": weather,
            "cells": [
                {
                    "id": str(number),
                    "centre": cell.centre,
                    "next": list(map(str, onward[number])),
                    "corner": str(corners[number]) if number in corners else None,
                    "pit": cell.kind == _PIT,
                    "first": cell.first,
                }
                for number, cell in cells.items()
            ],
            "corners": {str(key): {"stops": _STOPS[cells[key].kind]} for key in corners.values()},
            "grid": [str(number) for number in grid if number in cells],
            "boxes": [str(n) for n in dict.fromkeys(marked) if n in cells and cells[n].kind == _PIT],
        }
    )


def _lines(text: str) -> list[_Line]:
    return [_Line(number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1)]


def _sections(data: bytes) -> Iterator[list[_Line]]:
    check_size(len(data))
    if not (text := decode(data)).strip():
        raise BadFileError("The file is empty.")
    for filled, lines in groupby(_lines(text), key=lambda line: bool(line.text)):
        if filled:
            yield list(lines)


def _heading(line: _Line) -> tuple[str, WeatherTable]:
    """The file gives only the share of rain. Printed tables have about five more rolls for changeable."""
    if len(line.text) > 300 or _CELL.fullmatch(line.text) or not (found := _HEADING.fullmatch(line.text)):
        raise BadFileError("A GP Online board begins with the name of its picture and a number.")
    share = [float(number) for number in found[2].split()[1:2]]
    if not share:
        return found[1], WeatherTable()
    if not 0 <= share[0] <= 100:
        raise BadFileError("The share of rain on the first line must be from 0 to 100.")
    rain = round(share[0] / 5)
    return found[1], WeatherTable(rain=rain, changeable=min(rain + _CHANGEABLE_ROLLS, 20) if share[0] else 0)


def _cells(lines: list[_Line]) -> dict[int, _Cell]:
    if len(lines) > MAX_CELLS:
        raise BadFileError("A board can have {limit} cells at most.", limit=MAX_CELLS)
    cells = {}
    for line in lines:
        number, x, y, kind, first = _fields(_CELL, line)
        if int(number) in cells:
            raise BadFileError("The board lists “{name}” twice.", name=number)
        cells[int(number)] = _Cell((float(x), float(y)), int(kind), bool(first) or int(kind) == _FIRST)
    return cells


def _fields(form: re.Pattern[str], line: _Line) -> tuple[str, ...]:
    if not (found := form.fullmatch(line.text)):
        raise BadFileError(
            "Line {line} does not fit its section of a GP Online board: “{text}”.",
            line=line.number,
            text="".join(filter(str.isprintable, line.text[:40])),
        )
    return found.groups()


def _known(number: str, cells: dict[int, _Cell], line: _Line) -> int:
    if int(number) not in cells:
        raise BadFileError(
            "Line {line} names the cell {name}, which is not listed.", line=line.number, name=number
        )
    return int(number)


def _corners(cells: dict[int, _Cell], onward: dict[int, dict[int, None]]) -> dict[int, int]:
    """For each cell of a corner, one cell that stands for its whole group."""
    numbers = [number for number, cell in cells.items() if cell.kind != _PIT]
    index = {number: n for n, number in enumerate(numbers)}
    kinds = [cells[number].kind for number in numbers]
    arrows = [(index[a], index[b]) for a in numbers for b in onward[a] if b in index]
    back = [(b, a) for a, b in arrows]
    ahead, behind, around = (grouped(len(numbers), pairs) for pairs in (arrows, back, arrows + back))
    alike = grouped(len(numbers), ((a, b) for a, b in arrows + back if kinds[a] == kinds[b]))
    found: dict[int, int] = {}
    for n, number in enumerate(numbers):
        if kinds[n] in _STOPS and number not in found:
            group = spread(alike, [n])
            # A lane may go through a corner with no arrow to the others. It is neither before nor after them.
            in_line = spread(ahead, group, 2 * _NEARBY).keys() | spread(behind, group, 2 * _NEARBY)
            near = (other for other in spread(around, group, _NEARBY) if kinds[other] == kinds[n])
            abreast = [other for other in near if in_line.isdisjoint(spread(alike, [other]))]
            whole = [numbers[other] for other in spread(alike, [n, *abreast])]
            found |= dict.fromkeys(whole, next((found[other] for other in whole if other in found), number))
    return found
