"""The backup format: gzipped lines of JSON, the same whichever database they came from.

{"format": "formulade-backup", "version": 1, "schema": "0003", "made": "…"}
{"table": "boards", "columns": ["digest", "document"]}
["9f2c…", "…"]                a row on each line, with bytes as Base64, and then the next table
{"rows": {"boards": 1, …}}    the end
"""

import base64
import gzip
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from formulade.errors import BadFileError, FormuladeError, writing_to
from formulade.store.failures import reason_for

_FORMAT, _VERSION = "formulade-backup", 1
_LONGEST_HEADER = 1000
_CHUNK = 1 << 20

_encode = json.JSONEncoder(separators=(",", ":"), default=lambda data: base64.b64encode(data).decode()).encode


def write(file: Path, schema: str, lines: Iterable[object]) -> None:
    """All or nothing, and for its owner's eyes only: it holds the seeds of races in play."""
    made = datetime.now(UTC).isoformat(timespec="seconds")
    with writing_to(file):
        if file.exists() and not (file.is_file() and (_header(file) or not file.stat().st_size)):
            raise BadFileError("{file} is not a backup, so it was not overwritten.", file=file)
        with _replacing(file) as draft, gzip.open(draft, "wt", 6, encoding="ascii", newline="\n") as text:
            text.write(
                _encode({"format": _FORMAT, "version": _VERSION, "schema": schema, "made": made}) + "\n"
            )
            text.writelines(_encode(line) + "\n" for line in lines)


def check(file: Path) -> str:
    """Reads it all against its checksum, and gives the revision of its schema."""
    with complaints(file):
        if not (header := _header(file)):
            raise BadFileError("{file} is not a Formulade backup.", file=file)
        if header["version"] != _VERSION:
            raise too_new(file)
        with gzip.open(file) as stream:
            while stream.read(_CHUNK):
                pass
        # The migrations' library would take other text, such as "head", as an order.
        if not re.fullmatch("[0-9]{4}", schema := str(header["schema"])):
            raise damaged(file)
        return schema


def read(file: Path) -> Iterator[tuple[Any, int]]:
    """Each line after the header, and its size."""
    with gzip.open(file) as stream:
        stream.readline()
        for line in stream:
            yield json.loads(line), len(line)


def too_new(file: Path) -> BadFileError:
    return BadFileError("{file} was written by a newer Formulade. Update to open it.", file=file)


def damaged(file: Path) -> BadFileError:
    return BadFileError("The backup {file} is cut short or damaged. Nothing was changed.", file=file)


@contextmanager
def complaints(file: Path) -> Iterator[None]:
    """Puts in plain words whatever goes wrong with a file that is not as `write` left it."""
    try:
        yield
    except FormuladeError:
        raise
    except (
        EOFError,
        gzip.BadGzipFile,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        RecursionError,
    ) as error:
        raise damaged(file) from error
    except OSError as error:
        raise BadFileError("Can't read {file}: {reason}.", file=file, reason=reason_for(error)) from error


def _header(file: Path) -> dict[str, Any] | None:
    try:
        with gzip.open(file) as stream:
            header = json.loads(stream.readline(_LONGEST_HEADER))
    except (EOFError, gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        return None
    return header if isinstance(header, dict) and header.get("format") == _FORMAT else None


@contextmanager
def _replacing(file: Path) -> Iterator[Any]:
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
