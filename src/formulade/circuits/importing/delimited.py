"""Outlines as CSV: x and y with y upwards, or latitude and longitude."""

import csv
import math
import re
import unicodedata
from collections import Counter

import numpy as np

from formulade.circuits.importing import ColumnOrder
from formulade.circuits.importing.lines import FARTHEST, Line, check_count, could_be_degrees
from formulade.errors import BadFileError
from formulade.reading import separator_of

_LONGITUDE = {"lon", "lng", "long", "longitude", "longitudine", "londd", "longdd", "londeg", "longdeg"}
_LATITUDE = {"lat", "latitude", "latitudine", "latdd", "latdeg"}
_HEADINGS = ((_LONGITUDE, _LATITUDE), ({"x", "easting", "east"}, {"y", "northing", "north"}))
_NOT_A_PLACE = {"a", "acc", "accel", "acceleration", "g", "speed", "velocity", "error"}
_DECORATION = str.maketrans({",": ".", "−": "-", "°": None, "'": None, " ": None})
_WIDEST_IN_DEGREES = 0.3
_FAILED_FORMULA = re.compile(r"#([A-Z/0]+[!?]|N/[AD])$")
_NO_FIX = {"", "nan", "na", "n/a", "null"}

_Rows = list[tuple[int, list[str]]]
"""Each with its line's number in the file."""


class OrderError(BadFileError):
    """A table has no header, and its latitude and longitude could be either way round."""


def read_table(text: str, order: ColumnOrder | None) -> tuple[Line, bool]:
    """Its points as east + i north, and whether they are degrees."""
    numbered = enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1)
    lines = {number: line.strip(" ") for number, line in numbered if line.strip()}
    check_count(len(lines))
    mark = separator_of("\n".join(lines.values()), ",;\t| ")
    try:
        # A line at a time, so that a stray quote in a comment can't swallow the rest.
        rows = [
            (n, next(csv.reader([line], delimiter=mark, skipinitialspace=True))) for n, line in lines.items()
        ]
    except csv.Error as error:
        raise _no_points() from error
    for index, (_, row) in enumerate(rows[:200]):
        if columns := _named_columns(row):
            line = _numbers(rows[index + 1 :], *columns)
            return line, _in_degrees(line)
    line = _without_header(rows)
    swapped = np.asarray(1j * line.conj())
    if not _in_degrees(swapped):
        return line, _in_degrees(line)
    if not could_be_degrees(line) or order == "lat,lon":
        return swapped, True
    if order is None:
        raise OrderError("The table has no header, and either column could be the latitude.")
    return line, True


def _no_points() -> BadFileError:
    return BadFileError("The file holds no loop: it is not GeoJSON, GPX, KML, SVG or a table of points.")


def _number(cell: str) -> float:
    cell = cell.strip()
    if "," in cell and "." in cell:
        cell = cell.replace("," if cell.rfind(",") < cell.rfind(".") else ".", "")
    sign = -1 if cell.endswith(("S", "W")) else 1
    try:
        return sign * float(cell.rstrip("NSEWm").translate(_DECORATION))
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
    """A title, units or a total may come before the points or after them, but no point may be lost."""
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
    first, last = places[0], places[-1]
    for place in np.flatnonzero(~readable):
        number, row = rows[place]
        beside = {first - 1: first, last + 1: last}.get(place)
        lost = first < place < last or (beside is not None and _is_like(row, rows[beside][1], east, north))
        if lost and not _is_no_point(row, east, north):
            raise BadFileError(
                "Line {line} of the table has no pair of numbers. Correct it or delete it.", line=number
            )
    return np.asarray(line[readable])


def _is_like(row: list[str], point: list[str], *columns: int) -> bool:
    """Whether it is a mistyped point: it has digits in both cells, or one cell that begins as the point's."""
    pairs = [(row[column].strip(), point[column].strip()) for column in columns if column < len(row)]
    digits = len(row) == len(point) and all(re.search(r"\d", c) or _FAILED_FORMULA.match(c) for c, _ in pairs)
    return digits or any(math.isfinite(_number(cell)) and cell[:2] == usual[:2] for cell, usual in pairs)


def _is_no_point(row: list[str], east: int, north: int) -> bool:
    """A comment, the header again, or a receiver's row for a moment without a fix."""
    if (row[0].lstrip().startswith("#") and not _FAILED_FORMULA.match(row[0])) or not "".join(row).strip():
        return True
    if len(row) > max(east, north) and {row[east].strip().lower(), row[north].strip().lower()} <= _NO_FIX:
        return True
    return _named_columns(row) == (east, north)


def _without_header(numbered: _Rows) -> Line:
    """The first two columns that go up and down: counters and clocks only go up."""
    width = Counter(len(row) for _, row in numbered).most_common(1)[0][0]
    rows = [row for _, row in numbered if len(row) == width]
    columns = []
    for column in range(min(width, 12)):
        values = np.array([_number(row[column]) for row in rows[:: len(rows) // 2000 + 1]])
        steps = np.diff(values[np.abs(values) < FARTHEST])
        if (steps > 0).any() and (steps < 0).any():
            columns.append(column)
    if len(columns) < 2:
        columns = [0, 1]
    return _numbers(numbered, columns[0], columns[1])


def _in_degrees(line: Line) -> bool:
    """Told by the numbers, as map programs call longitude and latitude x and y."""
    middle = complex(np.median(line.real), np.median(line.imag))
    reach = np.median(np.abs(line - middle))
    return bool(could_be_degrees(line) and reach < min(_WIDEST_IN_DEGREES, abs(middle) / 20))
