"""The rows of each worksheet in an xlsx file."""

import datetime
import io
import re
import zipfile
import zlib

from formulade.errors import BadFileError
from formulade.season.sheets.cells import MOST_ROWS

MOST_UNPACKED_BYTES = 40_000_000
MOST_PARTS = 1_000
MOST_CELLS = 2_000_000

_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*?(?<=\s)r\s*=\s*[\"']([^\"'<>]*)[\"'][^<>]*(?<!/)>")
_ADDRESS = re.compile(rb"([A-Za-z]{1,3})([0-9]{1,7})")
_UNCALCULATED = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_STRING_COUNT = re.compile(rb"uniqueCount\s*=\s*[\"'][^\"'<>]*[\"']")


def worksheets(data: bytes) -> dict[str, list[list[str]]]:
    """By name, leaving out hidden ones. Rows start at row 1, and a merged cell fills the rows that it spans."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_repacked(data))
        sheets, cells = {}, 0
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end is None:
                continue
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            _check_extent(sheet.end[0] + 1, cells)
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                spanned = rows[top : bottom + 1] if left < len(rows[0]) else []
                cells += len(spanned)
                _check_extent(len(rows), cells)
                for row in spanned:
                    row[left] = rows[top][left]
            sheets[about.name] = rows
    except BadFileError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadFileError("This xlsx file is damaged. Save it again as xlsx or CSV.") from error
    return sheets


def _repacked(data: bytes) -> io.BytesIO:
    """The workbook's XML alone, checked first: the library takes whatever memory a file asks for."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        parts = {p.filename: p for p in source.infolist() if p.filename.lower().endswith((".xml", ".rels"))}
        if "xl/workbook.xml" not in parts:
            raise BadFileError("This is not a CSV or xlsx file.")
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED_BYTES:
            raise BadFileError(
                "The workbook unpacks to more than {limit} MB or {parts} parts.",
                limit=MOST_UNPACKED_BYTES // 1_000_000,
                parts=MOST_PARTS,
            )
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with source.open(part) as file:
                xml = file.read(part.file_size)
            _check_addresses(xml)
            copy.writestr(name, _STRING_COUNT.sub(b"", _with_errors_shown(xml)))
    packed.seek(0)
    return packed


def _check_addresses(xml: bytes) -> None:
    """One value in a far corner makes a worksheet of every cell up to it."""
    height, columns = 0, set()
    for address in _CELL.findall(xml):
        if not (match := _ADDRESS.fullmatch(address)):
            raise zipfile.BadZipFile(address)
        columns.add(match[1])
        height = max(height, int(match[2]))
    _check_extent(height, height * max(map(_column_number, columns), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1]))


def _check_extent(rows: int, cells: int) -> None:
    if rows > MOST_ROWS:
        raise BadFileError("A sheet has at most {limit} rows.", limit=MOST_ROWS)
    if cells > MOST_CELLS:
        raise BadFileError("A workbook spans at most {limit} cells.", limit=MOST_CELLS)


def _with_errors_shown(xml: bytes) -> bytes:
    """The library reads a formula that failed, or was never worked out, as an empty cell."""
    if b"<f" in xml:
        xml = _UNCALCULATED.sub(rb'<c \1 t="str"><v>#FORMULA!</v></c>', xml)
    return re.sub(rb'(<c [^<>]*)t="e"', rb'\1t="str"', xml) if b't="e"' in xml else xml


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
