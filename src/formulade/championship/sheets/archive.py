"""Checks an xlsx archive before the library sees it, as that takes whatever memory a file asks for."""

import io
import re
import zipfile
from collections.abc import Mapping

from formulade.championship.sheets.cells import MOST_ROWS
from formulade.errors import BadFileError

MOST_UNPACKED_BYTES = 40_000_000
MOST_PARTS = 1_000
MOST_CELLS = 2_000_000

# Tags that are not self-closing: spreadsheets write empty, styled cells and rows down to the last one.
_ATTRIBUTES = rb"""(?=[\s>])((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)(?<!/)>"""
_CELL = re.compile(rb"<(?:\w++:)?c" + _ATTRIBUTES)
_ROW = re.compile(rb"<(?:\w++:)?row" + _ATTRIBUTES)
_ADDRESS = re.compile(rb"""\sr\s*+=\s*+["']([A-Za-z]*+)([0-9]*+)""")
_SHARED = re.compile(rb"<(?:\w++:)?si\b")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]{0,200}+>\s*+<(?:\w++:)?v>([0-9]++)""")
_STRING_COUNT = re.compile(rb"""uniqueCount\s*+=\s*+["'][^"'<>]*+["']""")
_UNCALCULATED = re.compile(
    rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*+><f\b[^<>]*(?:/>|>[^<]*+</f>)(?:<v ?/>|<v></v>)?</c>'
)
_FAILED = re.compile(rb'(<c [^<>]*)t="e"')


def repacked(data: bytes) -> io.BytesIO:
    """The workbook's XML alone, within the limits."""
    parts = _unpacked(data)
    _check_shared_text(parts)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for name, xml in parts.items():
            if b"sheetData" in xml:
                _check_addresses(xml)
            copy.writestr(name, _STRING_COUNT.sub(b"", _with_errors_shown(xml)))
    packed.seek(0)
    return packed


def check_extent(rows: int, cells: int) -> None:
    if rows > MOST_ROWS:
        raise BadFileError("A sheet has at most {limit} rows.", limit=MOST_ROWS)
    if cells > MOST_CELLS:
        raise BadFileError("A workbook spans at most {limit} cells.", limit=MOST_CELLS)


def _too_large() -> BadFileError:
    return BadFileError(
        "The workbook unpacks to more than {limit} MB or {parts} parts.",
        limit=MOST_UNPACKED_BYTES // 1_000_000,
        parts=MOST_PARTS,
    )


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {p.filename: p for p in source.infolist() if p.filename.lower().endswith((".xml", ".rels"))}
        if not any(name.lower().endswith("workbook.xml") for name in parts):
            raise BadFileError("This is not a CSV or xlsx file.")
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED_BYTES:
            raise _too_large()
        unpacked = {}
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(name)
            with source.open(part) as file:
                unpacked[name] = file.read(part.file_size)
    return unpacked


def _check_shared_text(parts: Mapping[str, bytes]) -> None:
    """A text is stored once, and copied for each cell that holds it."""
    shared = b"".join(xml for name, xml in parts.items() if "sharedstrings" in name.lower())
    sizes = [len(entry) for entry in _SHARED.split(shared, MOST_CELLS)[1:]]
    uses = (number for xml in parts.values() for number in map(int, _SHARED_USE.findall(xml)))
    if sum(sizes[number] for number in uses if number < len(sizes)) > MOST_UNPACKED_BYTES:
        raise _too_large()


def _check_addresses(xml: bytes) -> None:
    """One value in a far corner makes a worksheet of every cell up to it."""
    check_extent(0, xml.count(b"</c>"))
    cells = _CELL.findall(xml)
    addresses = _ADDRESS.findall(b"".join(cells))
    height = max((int(row) for row in {row for _, row in addresses}), default=0)
    width = max(map(_column_number, {column for column, _ in addresses}), default=0)
    if len(addresses) != len(cells):
        # A cell or a row with no address follows the one before it.
        _, *pieces = _ROW.split(xml)
        numbers = [int(row) for _, row in _ADDRESS.findall(b"".join(pieces[::2]))]
        height = max([height, *numbers]) + len(pieces) // 2 - len(numbers)
        width += max((row.count(b"<c") + row.count(b":c") for row in pieces[1::2]), default=0)
    check_extent(height, height * width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[:8].upper()[::-1]))


def _with_errors_shown(xml: bytes) -> bytes:
    """The library reads a formula that failed, or was never worked out, as an empty cell."""
    if b"<f" in xml:
        xml = _UNCALCULATED.sub(rb'<c \1 t="str"><v>#FORMULA!</v></c>', xml)
    return _FAILED.sub(rb'\1t="str"', xml) if b't="e"' in xml else xml
