"""What a series leaves on disk: records, a sheet, and the race that a bot failed in."""

import csv
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import TextIO

from formulade.errors import FormuladeError, writing_to
from formulade.study.series import CarRow, Failure


def _write_new(path: Path, text: str) -> None:
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)


class RecordFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        with writing_to(path):
            if next(path.glob("race-*.json"), None):
                raise FormuladeError(
                    "{path} already holds saved races. Choose another folder, or move them away.", path=path
                )

    def add(self, number: int, record: str) -> None:
        _write_new(self._path / f"race-{number:04}.json", record)


class RowFile:
    """A CSV file. It is opened by the first race, so a run that can't start spoils no earlier one's rows."""

    def __init__(self, path: Path, guarded: Callable[[str], str]) -> None:
        """`guarded` makes a text safe for a spreadsheet."""
        self._path, self._guarded = path, guarded
        self._file: TextIO | None = None

    def add(self, rows: Sequence[CarRow]) -> None:
        lines = [_columns(row) for row in rows]
        with writing_to(self._path):
            if self._file is None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._file = self._path.open("w", encoding="utf-8", newline="")
                csv.writer(self._file).writerow(lines[0])
            csv.writer(self._file).writerows(
                [
                    [self._guarded(cell) if isinstance(cell, str) else cell for cell in line.values()]
                    for line in lines
                ]
            )
            self._file.flush()

    def close(self) -> None:
        if self._file:
            with writing_to(self._path):
                self._file.close()


def _columns(row: CarRow) -> dict[str, object]:
    columns = row._asdict()
    for gauge in ("build", "left"):
        points = columns.pop(gauge)
        columns |= {f"{gauge}_{part}": points[part] for part in sorted(points)}
    return columns


def reported(failure: Failure, folder: Path | None) -> FormuladeError:
    """Saves the record so far, under a name that is not taken, and gives the error to raise."""
    lines = [f"In race {failure.number}, {failure.what}.", failure.traceback]
    if failure.record:
        stem = f"failed-race-{failure.number:04}"
        paths = ((folder or Path()) / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            _write_new(path, failure.record)
            lines.append(f"The race up to that question is saved: formulade replay {path}")
        except FormuladeError as error:
            lines.append(f"The record is not saved. {error}")
    return FormuladeError("{report}", report="\n".join(lines))
