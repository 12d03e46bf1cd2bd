"""From a sheet's rows to checked results."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from operator import itemgetter

from formulade.championship.results import Classification, Result, name_key, total
from formulade.championship.sheets import cells
from formulade.championship.sheets.delimited import HEADER_WITHIN, csv_rows
from formulade.championship.sheets.workbook import worksheets
from formulade.errors import BadFileError
from formulade.reading import check_size

_Rows = Sequence[list[str]]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOTALS = ("total", "totals", "totale", "totali", "grandtotal", "subtotal", "sum", "somma")
_UNIT = re.compile(r"[(\[].*[)\]]|[-–=_]+")


def read_sheet(data: bytes) -> list[Result]:
    """The results in a CSV or xlsx file, in the order of its rows."""
    check_size(len(data))
    if data.startswith(_OLD_EXCEL):
        raise BadFileError("This is an old xls file, or has a password. Save it as plain xlsx or CSV.")
    sheets = worksheets(data) if data.startswith(_ZIP) else {"": csv_rows(data)}
    headers = {name: at for name, rows in sheets.items() if (at := _header_row(rows)) is not None}
    if not headers:
        raise _no_header(sheets.values())
    if sum(len(sheets[name]) for name in headers) > cells.MOST_ROWS:
        raise BadFileError("A sheet has at most {limit} rows.", limit=cells.MOST_ROWS)
    reader = _Reader()
    for name, header in headers.items():
        rows = sheets[name]
        for index in range(header, len(rows)):
            try:
                if index == header:
                    reader.begin(rows[index])
                else:
                    reader.take(rows[index], apart=not any(rows[index - 1]))
            except BadFileError as error:
                if len(sheets) > 1:
                    raise BadFileError(
                        "Worksheet “{sheet}”, row {row}: {cause}", sheet=name, row=index + 1, cause=error
                    ) from error
                raise BadFileError("Row {row}: {cause}", row=index + 1, cause=error) from error
    return reader.results()


def _header_row(rows: _Rows) -> int | None:
    return next((n for n, row in enumerate(islice(rows, HEADER_WITHIN)) if cells.is_header(row)), None)


def _no_header(sheets: Iterable[_Rows]) -> BadFileError:
    found = (cells.headings_in(row).keys() for rows in sheets for row in islice(rows, HEADER_WITHIN))
    missing = min(([c for c in cells.REQUIRED if c not in named] for named in found), key=len, default=[])
    if len(missing) == 1:
        return BadFileError("The sheet has no “{column}” column.", column=missing[0])
    if missing == ["race", "position"]:
        return BadFileError(
            "The sheet has no “race” or “position” column. "
            "In place of a column for each race, it needs a row for each driver in each race."
        )
    return BadFileError("The sheet needs a row with the headings “race”, “driver” and “position”.")


class _Names:
    """Knows a name again in another spelling, and gives the first."""

    def __init__(self) -> None:
        self._by_key: dict[str, str] = {}
        self._by_cell: dict[str, tuple[str, str]] = {}
        self._uses: list[str] = []

    def __call__(self, cell: str) -> str:
        if cell not in self._by_cell:
            name = cells.name_in(cell)
            self._by_cell[cell] = self._by_key.setdefault(name_key(name), name), name
        self._uses.append(cell)
        return self._by_cell[cell][0]

    def usual(self) -> dict[str, str]:
        """For each first spelling, the commonest; at a tie, the first that is not all in one case."""
        counts: Counter[tuple[str, str]] = Counter(map(self._by_cell.__getitem__, self._uses))
        ranked = sorted(counts, key=lambda pair: (-counts[pair], pair[1].isupper() or pair[1].islower()))
        return dict(reversed(ranked))


class _Reader:
    def __init__(self) -> None:
        self._results: list[Result] = []
        self._classification = Classification()
        self._races, self._drivers, self._teams = _Names(), _Names(), _Names()
        self._position, self._adjustment = cache(cells.position_in), cache(cells.adjustment_in)

    def begin(self, header: list[str]) -> None:
        columns = cells.headings_in(header)
        if "adjustment" in columns:
            columns.pop("bonus", None)
            columns.pop("penalty", None)
        elif "bonus" in columns:
            columns["adjustment"] = columns.pop("bonus")
        for first, *others in columns.values():
            if others:
                raise BadFileError(
                    "Two columns have the heading “{heading}”.", heading=cells.tidy(header[first])
                )
        self._width, self._race = len(header), ""
        # A column that the sheet lacks reads the empty cell that `take` adds to each row.
        self._pick = itemgetter(*(columns.get(name, [-1])[0] for name in (*cells.COLUMNS, "penalty")))

    def take(self, row: list[str], apart: bool) -> None:
        """`apart` is whether an empty row stands above this one."""
        if not any(row):
            return
        if row.count("") == len(row) - 1 and _is_unparted("".join(row)):
            raise BadFileError("The whole row is in one cell. Use the same separator as in the headings.")
        try:
            self._add(row)
        except BadFileError:
            if cells.is_header(row):
                self.begin(row)
            elif not _is_remark(row, apart):
                raise

    def _add(self, row: list[str]) -> None:
        padded = row + [""] * max(1, self._width + 1 - len(row))
        race, driver, position, team, adjustment, note, penalty = self._pick(padded)
        if not race and cells.letters(driver[:40]) in _TOTALS and _is_remark(row, apart=False):
            return
        race, driver = self._races(race), self._drivers(driver)
        if not driver and not cells.tidy(position + adjustment + penalty):
            # A race's name on a row of its own heads the rows below.
            self._race = race or self._race
            return
        # A decimal comma in a comma-separated row pushes the decimals into the note.
        if len(row) > self._width and (
            "".join(row[self._width :]).strip() or (adjustment and note.isdigit())
        ):
            raise BadFileError(
                "There are more cells than headings. Put quotes round a value with a separator in it."
            )
        if not driver:
            raise BadFileError("The driver is missing.")
        place, points = self._position(position), self._adjustment(adjustment)
        if penalty:
            points = total((points, cells.penalty_in(penalty)))
        race = self._race = race or self._race
        if not race:
            raise BadFileError("The race is missing.")
        if place is not None:
            self._classification.add(race, driver, place)
            self._results.append(
                Result(race, driver, place, self._teams(team), points, note and cells.note_in(note))
            )
        elif points:
            raise BadFileError("An absent driver can't have an adjustment. Give DNS as the position.")

    def results(self) -> list[Result]:
        races, drivers, teams = self._races.usual(), self._drivers.usual(), self._teams.usual()
        return [
            Result(races[race], drivers[driver], position, teams[team], adjustment, note)
            for race, driver, position, team, adjustment, note, _ in self._results
        ]


def _is_remark(row: list[str], apart: bool) -> bool:
    """Whether a row that is no result is a total, a comment, units, or text set apart from the table."""
    first, *others = [cell.strip() for cell in row if cell.strip()] or [""]
    if cells.letters(first[:40]) in _TOTALS:
        return not any(letter.isalpha() for cell in others if cell != "#FORMULA!" for letter in cell)
    if all(map(_UNIT.fullmatch, (first, *others))):
        return True
    return not others and (apart or first.startswith("#"))


def _is_unparted(cell: str) -> bool:
    """Whether a row's only cell is a whole result, as when pasted from a file with another separator."""
    for separator in ",;\t|":
        if len(parts := cell.split(separator, 20)) >= len(cells.REQUIRED):
            for part in parts:
                with suppress(BadFileError):
                    position = cells.position_in(part)
                    # A larger number is more likely the year in a title.
                    if isinstance(position, str) or (position and position < 100):
                        return True
    return False
