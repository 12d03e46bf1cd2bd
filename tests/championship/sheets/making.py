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
