"""Results as a sheet that reads back the same, and in which no name can run as a formula."""

import csv
import io
from collections.abc import Iterable

from formulade.championship.results import Result
from formulade.championship.sheets.cells import COLUMNS
from formulade.championship.sheets.delimited import guarded

_WIDTHS = (22, 26, 11, 20, 14, 40)


def _row(result: Result) -> tuple[str | float, ...]:
    points = int(result.adjustment) if float(result.adjustment).is_integer() else result.adjustment
    return result.race, result.driver, result.position, result.team, points or "", result.note


def write_csv(results: Iterable[Result]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for result in results:
        writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in _row(result))
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(results: Iterable[Result]) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Results")
        # The text format keeps a name text even when its cell is edited.
        text, centred = book.add_format({"num_format": "@"}), book.add_format({"align": "center"})
        styles = (text, text, centred, text, centred, text)
        for column, width in enumerate(_WIDTHS):
            sheet.set_column(column, column, width, styles[column])
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True, "bottom": 1}))
        sheet.freeze_panes(1, 0)
        for row, result in enumerate(results, 1):
            for column, cell in enumerate(_row(result)):
                if not isinstance(cell, str):
                    sheet.write_number(row, column, cell)
                elif cell.startswith("<r>") and cell.endswith("</r>"):
                    # The library takes such a string for its own markup, and writes it unescaped.
                    sheet.write_rich_string(row, column, cell[0], text, cell[1:], text)
                elif cell:
                    sheet.write_string(row, column, cell)
    return file.getvalue()
