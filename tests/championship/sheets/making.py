import io
import zipfile
from pathlib import Path

import pytest
from xlsxwriter import Workbook

from formulade.championship.sheets import SheetOptions, read_sheet
from formulade.errors import BadFileError

FILES = Path(__file__).with_name("files")
WORKSHEET = "xl/worksheets/sheet1.xml"


def results_in(data):
    return read_sheet(data)[0].results


def workbook(edit=lambda book: None, **sheets):
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        edit(book)
    return file.getvalue()


def ods(*rows):
    """A tab of these rows, after an empty tab. A row is its cells' XML, or a count of empty rows."""
    data = (FILES / "club.ods").read_bytes()
    old = zipfile.ZipFile(io.BytesIO(data)).read("content.xml").partition(b"<office:spreadsheet>")[2]
    xml = "".join(
        f"<table:table-row>{row}</table:table-row>"
        if isinstance(row, str)
        else f'<table:table-row table:number-rows-repeated="{row}"><table:table-cell/></table:table-row>'
        for row in rows
    )
    new = (
        '<table:table table:name="Empty"></table:table><table:table table:name="A" '
        f'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0">{xml}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return patched(data, old, new.encode(), "content.xml")


def ods_cells(*texts, attributes=""):
    opening = f'<table:table-cell office:value-type="string" {attributes}>'
    return "".join(f"{opening}<text:p>{text}</text:p></table:table-cell>" for text in texts)


def patched(data, old, new, part=WORKSHEET):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return file.getvalue()


def refusal(data, **choices):
    with pytest.raises(BadFileError) as caught:
        read_sheet(data, SheetOptions(**choices))
    return str(caught.value)
