"""Makes a race from a few arguments, with the same checks as a record."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from formulade.circuits.lookup import load_board
from formulade.engine.board import Board
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.reading import validated
from formulade.records.reader import RecordFile, start_of
from formulade.records.upgrade import FORMAT


def new_race(
    board: str | Path | Board,
    cars: Sequence[str | Mapping[str, Any]],
    *,
    laps: int = 2,
    weather: Weather = "sun",
    rules: Mapping[str, Any] | None = None,
) -> Race:
    """A race on the grid, the first car on pole.

    `board` is a built-in circuit's name, a file or a `Board`. Each car is a name, or a car as a record
    has it, and `rules` too is as in a record. Raises `BadFileError` if any of it is impossible.
    """
    entries = [{"name": car} if isinstance(car, str) else dict(car) for car in cars]
    setting = {"format": FORMAT, "board": None, "laps": laps, "weather": weather, "rules": rules or {}}
    record = validated(RecordFile, {**setting, "cars": entries})
    return Race(start_of(record, board if isinstance(board, Board) else load_board(board)))
