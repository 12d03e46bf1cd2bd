"""A season as a sheet that reads back the same, and in which no name can run as a formula."""

import csv
import io

from formulade.championship.results import Sheet
from formulade.championship.sheets.delimited import guarded
from formulade.championship.sheets.listing import ABSENT

_WIDTHS = {
    "race": 22, "driver": 26, "position": 11, "team": 20, "adjustment": 14, "note": 40,
    "pole": 8, "points": 9, "points table": 32, "out points": 12,
}  # fmt: skip
_TEXT = ("race", "driver", "team", "note", "points table")


def _figure(number: float) -> str:
    return f"{number:f}".rstrip("0").rstrip(".")


def _with_comma(number: float) -> str:
    """“1,125” could be a thousand and more, so it is written “1,1250”."""
    whole, _, decimals = _figure(number).partition(".")
    return f"{whole},{decimals}{'0' * (len(decimals) == 3)}" if decimals else whole


def _rows(sheet: Sheet) -> list[list[str | float]]:
    """The scoring is on the first row. A result has points only where the points table would give others."""
    rows: list[list[str | float]] = []
    for race, driver, position, team, adjustment, note, points, _ in sheet.results:
        pole = "yes" if sheet.poles.get(race) == driver else ""
        rows.append(
            [race, driver, position, team, adjustment or "", note, pole, "" if points is None else points]
        )
    rows += [["", driver, ABSENT, team, "", "", "", ""] for driver, team in sheet.yet_to_race.items()]
    scoring: list[str | float] = [", ".join(map(_figure, sheet.scoring.points)), sheet.scoring.out_points]
    return [row + (["", ""] if n else scoring) for n, row in enumerate(rows)]


def write_csv(sheet: Sheet, decimal_comma: bool = False) -> bytes:
    """Where numbers have a decimal comma, Excel parts the columns of a CSV file only at semicolons."""
    text, figure = io.StringIO(), _with_comma if decimal_comma else _figure
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerow(_WIDTHS)
    for row in _rows(sheet):
        writer.writerow(guarded(c) if isinstance(c, str) else figure(c) for c in row)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheet: Sheet) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        tab = book.add_worksheet("Results")
        # The text format keeps a name text even when its cell is edited.
        text, centred = book.add_format({"num_format": "@"}), book.add_format({"align": "center"})
        for column, (name, width) in enumerate(_WIDTHS.items()):
            tab.set_column(column, column, width, text if name in _TEXT else centred)
        tab.write_row(0, 0, list(_WIDTHS), book.add_format({"bold": True, "bottom": 1}))
        tab.freeze_panes(1, 0)
        for row, cells in enumerate(_rows(sheet), 1):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    tab.write_number(row, column, cell)
                elif cell.startswith("<r>") and cell.endswith("</r>"):
                    # The library takes such a string for its own markup, and writes it unescaped.
                    tab.write_rich_string(row, column, cell[0], text, cell[1:], text)
                elif cell:
                    tab.write_string(row, column, cell)
    return file.getvalue()
