"""The rows of each worksheet in an xlsx file."""

import datetime
import zipfile
import zlib

from formulade.championship.sheets.archive import check_extent, repacked
from formulade.errors import BadFileError


def worksheets(data: bytes) -> dict[str, list[list[str]]]:
    """The visible ones, by name. Rows start at row 1, and a merged cell fills the rows that it spans."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(repacked(data))
        sheets, cells = {}, 0
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end is None:
                continue
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            check_extent(sheet.end[0] + 1, cells)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                spanned = rows[top : bottom + 1] if left < len(rows[0]) else []
                cells += len(spanned)
                check_extent(len(rows), cells)
                for row in spanned:
                    row[left] = rows[top][left]
            sheets[about.name] = rows
    except BadFileError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadFileError("This xlsx file is damaged. Save it again as xlsx or CSV.") from error
    return sheets


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
