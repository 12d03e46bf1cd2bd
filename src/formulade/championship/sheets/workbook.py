"""The rows of each tab of a workbook. A small file can ask for any memory, so call this in a worker."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import fromstring

from formulade.errors import BadFileError

MOST_CELLS = 2_000_000
MOST_MEGABYTES = 400
"""The cap for that worker."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tabs_of(data: bytes) -> dict[str, list[list[str]]]:
    """By name, and empty for a hidden one. A merged cell fills the rows that it spans."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    too_wide = BadFileError("A workbook spans at most {limit} cells.", limit=MOST_CELLS)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs: dict[str, list[list[str]]] = {name: [] for name in book.sheet_names}
        spanned = 0
        for number, about in enumerate(book.sheets_metadata, 1):
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            if (tab := book.get_sheet_by_name(about.name)).end is None:
                continue
            if (spanned := spanned + (tab.end[0] + 1) * (tab.end[1] + 1)) > MOST_CELLS:
                raise too_wide
            rows = tabs[about.name] = [list(map(_text, row)) for row in tab.to_python(skip_empty_area=False)]
            for top, left in _failed_formulas(data, number):
                if top < len(rows) and left < len(rows[0]):
                    rows[top][left] = rows[top][left] or "#FORMULA!"
            for (top, left), (bottom, _) in tab.merged_cell_ranges or ():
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


def _failed_formulas(data: bytes, tab: int) -> Iterator[tuple[int, int]]:
    """Calamine reads these as empty cells, by which a penalty would be lost in silence."""
    part = f"xl/worksheets/sheet{tab}.xml"
    if not data.startswith(b"PK") or part not in (archive := zipfile.ZipFile(io.BytesIO(data))).namelist():
        return
    from xlsxwriter.utility import xl_cell_to_rowcol  # type: ignore[import-untyped]

    xml = archive.read(part)
    for cell in fromstring(xml).iterfind(".//{*}c[@r]") if b"<f" in xml or b't="e"' in xml else ():
        unworked = cell.get("t") != "str" and cell.find("{*}f") is not None and not cell.findtext("{*}v")
        if unworked or cell.get("t") == "e":
            yield xl_cell_to_rowcol(cell.get("r"))
