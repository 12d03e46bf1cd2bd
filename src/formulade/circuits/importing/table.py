"""Outlines as CSV: x and y with y upwards, or latitude and longitude."""

import csv
import math
import re
import unicodedata
from collections import Counter

import numpy as np

from formulade.circuits.importing.lines import Line, as_line, check_count, could_be_degrees, from_degrees
from formulade.errors import BadFileError

_LONGITUDE = {"lon", "lng", "long", "longitude", "longitudine"}
_LATITUDE = {"lat", "latitude", "latitudine"}
_HEADINGS = ((_LONGITUDE, _LATITUDE), ({"x", "easting", "east"}, {"y", "northing", "north"}))
_NOT_A_PLACE = {"acc", "accel", "acceleration", "g", "speed", "velocity", "error"}
_DECORATION = str.maketrans({",": ".", "−": "-", "°": None, "'": None, " ": None})
_WIDEST_IN_DEGREES = 0.3


def read_table(text: str) -> Line:
    lines = [line.strip(" ") for line in unicodedata.normalize("NFKC", text).splitlines() if line.strip()]
    check_count(len(lines))
    rows = _rows(lines)
    for index, row in enumerate(rows[:200]):
        if columns := _named_columns(row):
            return _line(_numbers(rows[index + 1 :], *columns))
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


def _numbers(rows: list[list[str]], east: int, north: int) -> Line:
    wide = (row for row in rows if len(row) > max(east, north))
    line = as_line([(_number(row[east]), _number(row[north])) for row in wide])
    if len(line) < 2:
        raise _no_points()
    return line


def _without_header(rows: list[list[str]]) -> Line:
    """The first two columns that go up and down: counters and clocks only go up."""
    width = Counter(len(row) for row in rows).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == width]
    columns = []
    for column in range(min(width, 12)):
        values = np.array([_number(row[column]) for row in rows[:: len(rows) // 2000 + 1]])
        steps = np.diff(values[np.isfinite(values)])
        if (steps > 0).any() and (steps < 0).any():
            columns.append(column)
    if len(columns) < 2:
        columns = [0, 1]
    line = _numbers(rows, columns[0], columns[1])
    latitude_first = np.asarray(1j * line.conj())
    return _line(latitude_first if _in_degrees(latitude_first) else line)


def _in_degrees(line: Line) -> bool:
    """Told by the numbers, as map programs call longitude and latitude x and y."""
    middle = complex(np.median(line.real), np.median(line.imag))
    reach = np.median(np.abs(line - middle))
    return bool(could_be_degrees(line) and reach < min(_WIDEST_IN_DEGREES, abs(middle) / 20))


def _line(line: Line) -> Line:
    return from_degrees(line) if _in_degrees(line) else line.conj()
