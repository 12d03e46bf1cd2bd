"""The rows of a CSV file, whatever its encoding and separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from formulade.championship.sheets.cells import MOST_ROWS
from formulade.errors import BadFileError
from formulade.reading import decode, separator_of

MOST_COLUMNS = 1_000

_SEP_LINE = re.compile(r'"?sep=([^"\r\n ])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run, or before what would be unguarded."""
    return f"'{text}" if _FORMULA.match(text) or _FORCED_TEXT.fullmatch(text) else text


def unguarded(text: str) -> str:
    if text[0] == "'":
        return text[1:] if _FORMULA.match(text) else text
    return match[1] if (match := _FORCED_TEXT.fullmatch(text)) else text


def csv_rows(data: bytes) -> list[list[str]]:
    text = decode(data)
    if not text.strip():
        raise BadFileError("The file is empty.")
    if hint := _SEP_LINE.match(text):
        # Excel hides this line, so the rows are numbered from the next.
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = separator_of(text)
    rows: list[list[str]] = []
    try:
        for row in islice(_reader(text, separator, strict=True), MOST_ROWS + 1):
            rows.append(row)
    except csv.Error:
        rows = _loosely_quoted(text, separator, sound=len(rows))
    if max(map(len, rows), default=0) > MOST_COLUMNS:
        raise BadFileError("A sheet has at most {limit} columns.", limit=MOST_COLUMNS)
    return [[unguarded(cell) if cell.startswith(("'", "=")) else cell for cell in row] for row in rows]


def _reader(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )


def _loosely_quoted(text: str, separator: str, sound: int) -> list[list[str]]:
    """Text after a closing quote does no harm. A quote left open would swallow the rows below it.

    The first `sound` rows are known to be well quoted.
    """
    rows: list[list[str]] = []
    with suppress(csv.Error):
        for row in islice(_reader(text + "\n", separator), MOST_ROWS + 1):
            if len(rows) >= sound and any("\n" in cell or "\r" in cell for cell in row):
                break
            rows.append(row)
        else:
            return rows
    raise BadFileError("Row {row} has a quotation mark left open, or a cell too long.", row=len(rows) + 1)
