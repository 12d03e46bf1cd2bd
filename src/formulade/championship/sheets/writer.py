"""A season as a sheet that reads back the same, and in which no name can run as a formula."""

import csv
import io
from collections.abc import Sequence

from formulade.championship.results import Sheet, SheetRound, points_text
from formulade.championship.sheets.delimited import guarded
from formulade.championship.sheets.listing import ABSENT

_WIDTHS = {
    "race": 22, "driver": 26, "position": 11, "team": 20, "adjustment": 14, "note": 40,
    "pole": 8, "points": 9, "points table": 32, "out points": 12,
    "points for pole": 15, "best rounds": 13, "table": 8, "session": 10, "round points table": 32,
    "starts at": 32, "second car of": 26, "build points": 13, "race set-up": 40,
}  # fmt: skip
_ALWAYS = list(_WIDTHS)[:10]
"""The other columns are there only in a season that uses them."""
_TEXT = (
    "race",
    "driver",
    "team",
    "note",
    "points table",
    "table",
    "round points table",
    "starts at",
    "second car of",
    "race set-up",
)
_Row = dict[str, str | float | None]


def _figure(number: float) -> str:
    return f"{number:f}".rstrip("0").rstrip(".")


def _with_comma(number: float) -> str:
    """“1,125” could be a thousand and more, so it is written “1,1250”."""
    whole, _, decimals = _figure(number).partition(".")
    return f"{whole},{decimals}{'0' * (len(decimals) == 3)}" if decimals else whole


def _with_starts(rows: list[_Row], calendar: Sequence[SheetRound]) -> list[_Row]:
    """Each on its round's first row. A round that has no result gets a row for it."""
    dated: list[_Row] = []
    for race, start, table, sprint in calendar:
        empty: _Row = {
            "race": race,
            "session": "sprint" * sprint,
            "round points table": points_text(table or ()),
        }
        first, *others = [row for row in rows if row["race"] == race] or [empty]
        dated += [first | {"starts at": str(start or "")}, *others]
    return dated or rows


def _rows(sheet: Sheet) -> tuple[list[str], list[list[str | float]]]:
    """The headings and the rows. The scoring is on the first row, and a round's own on that round's first.

    A result has points only where the points table would give others.
    """
    rows: list[_Row] = []
    for result in sheet.results:
        first = not rows or rows[-1]["race"] != result.race
        own: _Row = {
            "adjustment": result.adjustment or None,
            "pole": "yes" if result.pole else None,
            "session": "sprint" if result.sprint else None,
            "round points table": points_text(result.points_table or ()) if first else None,
        }
        rows.append(result._asdict() | own)
    rows = _with_starts(rows, sheet.calendar)
    rows += [{"driver": name, "position": ABSENT, "team": team} for name, team in sheet.yet_to_race.items()]
    for column, values in (("second car of", sheet.second_cars), ("build points", sheet.build_points)):
        for driver, value in values.items():
            next(row for row in rows if row.get("driver") == driver)[column] = value
    for row in rows[:1]:
        row["race set-up"] = sheet.set_up
        row["points table"], row["out points"] = points_text(sheet.scoring.points), sheet.scoring.out_points
        row["points for pole"], row["best rounds"] = sheet.scoring.pole_points, sheet.scoring.best
    headings = [name for name in _WIDTHS if name in _ALWAYS or any(row.get(name) for row in rows)]
    return headings, [["" if (cell := row.get(name)) is None else cell for name in headings] for row in rows]


def write_csv(sheet: Sheet, decimal_comma: bool = False) -> bytes:
    """Where numbers have a decimal comma, Excel parts the columns of a CSV file only at semicolons."""
    text, figure = io.StringIO(), _with_comma if decimal_comma else _figure
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    headings, rows = _rows(sheet)
    writer.writerow(headings)
    for row in rows:
        writer.writerow(guarded(c) if isinstance(c, str) else figure(c) for c in row)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheet: Sheet) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file, (headings, rows) = io.BytesIO(), _rows(sheet)
    with Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet("Results")
        # The text format keeps a name text even when its cell is edited.
        text, centred = book.add_format({"num_format": "@"}), book.add_format({"align": "center"})
        for column, name in enumerate(headings):
            tab.set_column(column, column, _WIDTHS[name], text if name in _TEXT else centred)
        tab.write_row(0, 0, headings, book.add_format({"bold": True, "bottom": 1}))
        tab.freeze_panes(1, 0)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    tab.write_number(row, column, cell)
                elif cell.startswith("<r>") and cell.endswith("</r>"):
                    # The library takes such a string for its own markup, and writes it unescaped.
                    tab.write_rich_string(row, column, cell[0], text, cell[1:], text)
                elif cell:
                    tab.write_string(row, column, cell)
    return file.getvalue()
