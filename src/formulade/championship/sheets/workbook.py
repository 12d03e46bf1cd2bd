"""The rows of each tab of a workbook. A small file can ask for any memory, so call this in a worker."""

import io

from formulade.championship.sheets.cells import FAILED_FORMULA
from formulade.championship.sheets.lost_cells import LostCells
from formulade.errors import BadFileError

MOST_CELLS = 2_000_000
MOST_MEGABYTES = 400
"""The cap for that worker."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tabs_of(data: bytes) -> dict[str, list[list[str]]]:
    """By name, and empty for a hidden one. A merged cell fills the rows that it spans."""
    from python_calamine import (
        CalamineWorkbook,
        CellError,
        MergedCellsNotSupported,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    too_wide = BadFileError("A workbook spans at most {limit} cells.", limit=MOST_CELLS)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs: dict[str, list[list[str]]] = {name: [] for name in book.sheet_names}
        lost, spanned = LostCells(data), 0
        for number, about in enumerate(book.sheets_metadata, 1):
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            try:
                tab = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merged = tab.merged_cell_ranges
            except MergedCellsNotSupported:
                tab = book.get_sheet_by_name(about.name, load_merged_cells=False)
                merged = list(lost.merged_in_ods(number))
            if tab.end is None:
                continue
            if (spanned := spanned + (tab.end[0] + 1) * (tab.end[1] + 1)) > MOST_CELLS:
                raise too_wide
            rows = tabs[about.name] = [
                [FAILED_FORMULA if isinstance(value, CellError) else _text(value) for value in row]
                for row in tab.to_python(skip_empty_area=False, preserve_errors=True)
            ]
            for top, left in lost.failed_formulas(number):
                if top < len(rows) and left < len(rows[0]):
                    rows[top][left] = rows[top][left] or FAILED_FORMULA
            for (top, left), (bottom, _) in merged:
                for row in rows[top : bottom + 1] if left < len(rows[0]) else ():
                    row[left] = rows[top][left]
    except (BadFileError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise BadFileError("This workbook has a password. Save it again without one.") from error
    except BaseException as error:  # A panic in the library is no `Exception`.
        if "limit exceeded" in str(error):
            raise too_wide from error
        raise BadFileError("This workbook is damaged, or is not xlsx, xls or ods. Save it again.") from error
    return tabs


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, str) else str(value).removesuffix(" 00:00:00")
