"""What Calamine leaves out of a tab, by which a penalty or a team would be lost in silence."""

import io
import zipfile
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring

RowAndColumn = tuple[int, int]
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


class LostCells:
    """Tabs are numbered from 1."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None

    def failed_formulas(self, tab: int) -> Iterator[RowAndColumn]:
        from xlsxwriter.utility import xl_cell_to_rowcol  # type: ignore[import-untyped]

        yield from (place for place, cell in self._ods_cells(tab) if cell.get(_KIND) == "error")
        xml = self._part(f"xl/worksheets/sheet{tab}.xml")
        for cell in fromstring(xml).iterfind(".//{*}c[@r]") if b"<f" in xml else ():
            if cell.get("t") != "str" and cell.find("{*}f") is not None and not cell.findtext("{*}v"):
                yield xl_cell_to_rowcol(cell.get("r"))

    def merged_in_ods(self, tab: int) -> Iterator[tuple[RowAndColumn, RowAndColumn]]:
        """The top and bottom of each merged cell's first column."""
        for (top, left), cell in self._ods_cells(tab):
            if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                yield (top, left), (top + rows - 1, left)

    def _part(self, name: str) -> bytes:
        return self._archive.read(name) if self._archive and name in self._archive.namelist() else b""

    @cached_property
    def _ods_tabs(self) -> list[Element]:
        xml = self._part("content.xml")
        telling = b"number-rows-spanned" in xml or b'"error"' in xml
        return fromstring(xml).findall(f".//{{*}}spreadsheet/{_TABLE}table") if telling else []

    def _ods_cells(self, tab: int) -> Iterator[tuple[RowAndColumn, Element]]:
        top = 0
        for row in self._ods_tabs[tab - 1].iter(f"{_TABLE}table-row") if self._ods_tabs else ():
            left = 0
            for cell in row:
                yield (top, left), cell
                left += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            top += int(row.get(f"{_TABLE}number-rows-repeated", 1))
