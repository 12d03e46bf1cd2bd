"""The board format: checks a document from outside before the engine trusts it."""

import json
from collections import Counter, deque
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from formulade.engine.board import Board
from formulade.errors import BadFileError
from formulade.reading import NullsLeftOut, Printable, Whole, validated

MAX_CELLS = 3000
MOST_CORNERS = 100

Name = Annotated[str, Field(min_length=1, max_length=80), Printable]
_Number = Annotated[float, Field(ge=-1e15, le=1e15, allow_inf_nan=False)]
BlackRoll = Annotated[Whole, Field(ge=0, le=20)]


class _Weather(BaseModel):
    rain: BlackRoll
    changeable: BlackRoll


class _Corner(BaseModel):
    model_config = ConfigDict(extra="allow")
    name: Name
    stops: Annotated[Whole, Field(ge=1, le=3)]
    inside: Literal[0, 1, 2, 3]


class _Cell(BaseModel):
    model_config = ConfigDict(extra="allow")
    id: Name
    lane: Literal[0, 1, 2, 3, "pit"]
    progress: _Number
    corner: Name | None = None
    next: Annotated[list[str], Field(max_length=12)]
    touches: Annotated[list[str], Field(max_length=60)] | None = None
    outline: Annotated[list[tuple[_Number, _Number]], Field(min_length=3, max_length=200)] | None = None
    pose: tuple[_Number, _Number, _Number] | None = None
    level: Literal[0, 1] | None = None


class _Board(NullsLeftOut):
    model_config = ConfigDict(extra="allow")
    format: Literal[1] = 1
    name: Name = "Unnamed circuit"
    weather: _Weather = _Weather(rain=0, changeable=0)
    corners: Annotated[list[_Corner], Field(max_length=MOST_CORNERS)] = Field(default_factory=list)
    grid: Annotated[list[str], Field(min_length=1, max_length=100)]
    boxes: Annotated[list[str], Field(max_length=100)] = Field(default_factory=list)
    cells: Annotated[list[_Cell], Field(min_length=2, max_length=MAX_CELLS)]


_recent: deque[tuple[object, Board]] = deque(maxlen=16)


def read_board(document: object) -> Board:
    """Equal documents give the same `Board`, so that races share what the search has learnt."""
    try:
        for seen, board in tuple(_recent):
            if seen == document:
                return board
        # A copy, as the caller may change its document.
        own = json.loads(json.dumps(document))
        checked = validated(_Board, own)
        clean = checked.model_dump(mode="json", exclude_none=True)
        # Added fields are kept unchecked, and they too must be fit to store and send.
        json.dumps(clean, allow_nan=False, ensure_ascii=False).encode()
    except BadFileError:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise BadFileError(
            "The board holds a value that is not plain JSON, or is nested too deeply."
        ) from error
    _check_names(checked)
    _check_steps(checked)
    board = Board(clean)
    _recent.appendleft((own, board))
    return board


def _check_names(board: _Board) -> None:
    for names in ([cell.id for cell in board.cells], [corner.name for corner in board.corners], board.grid):
        if names and (repeated := Counter(names).most_common(1)[0])[1] > 1:
            raise BadFileError("The board lists “{name}” twice.", name=repeated[0])
    lanes = {cell.id: cell.lane for cell in board.cells}
    neighbours = (name for cell in board.cells for name in (*cell.next, *(cell.touches or ())))
    for name in (*board.grid, *board.boxes, *neighbours):
        if name not in lanes:
            raise BadFileError("The board has no cell “{name}”.", name=name[:80])
    corners = {None, *(corner.name for corner in board.corners)}
    for cell in board.cells:
        if cell.corner not in corners:
            raise BadFileError("The board has no corner “{name}”.", name=cell.corner)
    for name in board.boxes:
        if lanes[name] != "pit":
            raise BadFileError("The box “{name}” is not in the pit lane.", name=name)


def _check_steps(board: _Board) -> None:
    """Makes sure that every race on the board can end."""
    cells = {cell.id: cell for cell in board.cells}
    for cell in board.cells:
        if not cell.next:
            raise BadFileError("No step leads on from the cell “{name}”.", name=cell.id)
        if sum(cells[name].lane == cell.lane for name in set(cell.next)) > 1:
            raise BadFileError("The cell “{name}” has two next cells in its own lane.", name=cell.id)
    onwards = {cell.id: [n for n in cell.next if cells[n].progress >= cell.progress] for cell in board.cells}
    try:
        TopologicalSorter(onwards).prepare()
    except CycleError as loop:
        raise BadFileError(
            "A car could circle at “{name}” without ever crossing the line.", name=loop.args[1][0]
        ) from loop
