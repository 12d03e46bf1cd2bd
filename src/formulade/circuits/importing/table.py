"""Outlines as CSV: x and y with y upwards, or latitude and longitude."""

import csv
import math
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np

from formulade.circuits.importing.lines import FARTHEST, Line, check_count, could_be_degrees, from_degrees
from formulade.errors import BadFileError

_LONGITUDE = {"lon", "lng", "long", "longitude", "longitudine", "londd", "longdd", "londeg", "longdeg"}
_LATITUDE = {"lat", "latitude", "latitudine", "latdd", "latdeg"}
_HEADINGS = ((_LONGITUDE, _LATITUDE), ({"x", "easting", "east"}, {"y", "northing", "north"}))
_NOT_A_PLACE = {"a", "acc", "accel", "acceleration", "g", "speed", "velocity", "error"}
_DECORATION = str.maketrans({",": ".", "−": "-", "°": None, "'": None, " ": None})
_WIDEST_IN_DEGREES = 0.3
_NO_FIX = {"", "nan", "na", "n/a", "null"}

_Rows = list[tuple[int, list[str]]]
"""Each with its line's number in the file."""


class Table(NamedTuple):
    line: Line
    order_guessed: bool = False
    """Whether it was read as latitude then longitude, with nothing to rule out the other order."""


def read_table(text: str) -> Table:
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = {number: line.strip(" ") for number, line in numbered if line.strip()}
    check_count(len(lines))
    rows = list(zip(lines, _rows(list(lines.values())), strict=True))
    for index, (_, row) in enumerate(rows[:200]):
        if columns := _named_columns(row):
            return Table(_line(_numbers(rows[index + 1 :], *columns)))
    return _without_header(rows)


def _rows(lines: list[str]) -> list[list[str]]:
    sample = lines[len(lines) // 2 :][:20]

    def split(lines: list[str], mark: str) -> list[list[str]]:
        # A line at a time, so that a stray quote in a comment can't swallow the rest.
        return [
            next(csv.reader([line], delimiter=mark, skipinitialspace=True))
            if '"' in line
            else line.split(None if mark == " " else mark)
            for line in lines
        ]

    try:
        for mark in ";\t|, ":
            pairs = sum(sum(math.isfinite(_number(c)) for c in row[:99]) >= 2 for row in split(sample, mark))
            if 3 * pairs >= len(sample):
                return split(lines, mark)
    except csv.Error as error:
        raise _no_points() from error
    raise _no_points()


def _no_points() -> BadFileError:
    return BadFileError("The file holds no loop: it is not GeoJSON, GPX, SVG or a table of points.")


def _number(cell: str) -> float:
    cell = cell.strip()
    if "," in cell and "." in cell:
        cell = cell.replace("," if cell.rfind(",") < cell.rfind(".") else ".", "")
    sign = -1 if cell.endswith(("S", "W")) else 1
    try:
        return sign * float(cell.rstrip("NSEW").translate(_DECORATION))
    except ValueError:
        return math.nan


def _named_columns(row: list[str]) -> tuple[int, int] | None:
    """The columns that run east and north, if this row is the header."""
    cells = [cell for cell in row[:200] if cell.strip() != "#"]
    words = [set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", c[:99]).lower())) for c in cells]
    for headings in _HEADINGS:
        east, north = (
            next((i for i, own in enumerate(words) if own & names and not own & _NOT_A_PLACE), None)
            for names in headings
        )
        if east is not None and north is not None and east != north:
            return east, north
    return None


def _numbers(rows: _Rows, east: int, north: int) -> Line:
    """Anything may come before the first point or after the last, but one lost between them matters."""
    widest = max(east, north)
    line = np.array(
        [
            complex(_number(row[east]), _number(row[north])) if len(row) > widest else math.nan
            for _, row in rows
        ],
        dtype=complex,
    )
    readable = (np.abs(line.real) < FARTHEST) & (np.abs(line.imag) < FARTHEST)
    if len(places := np.flatnonzero(readable)) < 2:
        raise _no_points()
    for place in places[0] + np.flatnonzero(~readable[places[0] : places[-1]]):
        number, row = rows[place]
        if not _is_no_point(row, east, north):
            raise BadFileError(
                "Line {line} of the table has no pair of numbers. Correct it or delete it.", line=number
            )
    return np.asarray(line[readable])


def _is_no_point(row: list[str], east: int, north: int) -> bool:
    """A comment, the header again, or a receiver's row for a moment without a fix."""
    if row[0].lstrip().startswith("#") or not "".join(row).strip():
        return True
    if len(row) > max(east, north) and {row[east].strip().lower(), row[north].strip().lower()} <= _NO_FIX:
        return True
    return _named_columns(row) == (east, north)


def _without_header(numbered: _Rows) -> Table:
    """The first two columns that go up and down: counters and clocks only go up."""
    width = Counter(len(row) for _, row in numbered).most_common(1)[0][0]
    usual = [place for place, (_, row) in enumerate(numbered) if len(row) == width]
    rows = [numbered[place][1] for place in usual]
    columns = []
    for column in range(min(width, 12)):
        values = np.array([_number(row[column]) for row in rows[:: len(rows) // 2000 + 1]])
        steps = np.diff(values[np.abs(values) < FARTHEST])
        if (steps > 0).any() and (steps < 0).any():
            columns.append(column)
    if len(columns) < 2:
        columns = [0, 1]
    line = _numbers(numbered[usual[0] : usual[-1] + 1], columns[0], columns[1])
    latitude_first = np.asarray(1j * line.conj())
    if _in_degrees(latitude_first):
        return Table(from_degrees(latitude_first), order_guessed=could_be_degrees(line))
    return Table(_line(line))


def _in_degrees(line: Line) -> bool:
    """Told by the numbers, as map programs call longitude and latitude x and y."""
    middle = complex(np.median(line.real), np.median(line.imag))
    reach = np.median(np.abs(line - middle))
    return bool(could_be_degrees(line) and reach < min(_WIDEST_IN_DEGREES, abs(middle) / 20))


def _line(line: Line) -> Line:
    return from_degrees(line) if _in_degrees(line) else line.conj()
