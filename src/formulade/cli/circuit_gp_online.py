"""`formulade circuit import`, for a board from GP Online."""

from pathlib import Path
from typing import NamedTuple

from formulade.circuits import pictures
from formulade.circuits.board_file import read_board
from formulade.circuits.graph.bare import BareGraph
from formulade.circuits.graph.complete import complete
from formulade.circuits.graph.gp_online import picture_name, read_gp_online
from formulade.circuits.pictures.embedding import embedded
from formulade.errors import BadFileError
from formulade.reading import Json, read_bytes


class ImportedBoard(NamedTuple):
    document: Json
    facts: Json
    notes: list[str]


def import_board(data: bytes, title: str, picture: Path | None) -> ImportedBoard:
    """An unsound board is still given, so long as a race on it can end."""
    graph = read_gp_online(data, title)
    done = complete(graph)
    if done.board is None:
        raise BadFileError(
            "{reason} Drop the file on the gallery of circuits to mend it.", reason=done.problems[0].reason
        )
    board = read_board(done.board)
    facts = {
        "title": board.name,
        "lap": sum(cell.lane == 1 for cell in board.cells_in(board.track)),
        "corners": len(board.corners),
        "stops": sum(corner.stops for corner in board.corners.values()),
        "doubts": [str(flaw.reason) for flaw in done.doubts],
        "problems": [str(flaw.reason) for flaw in done.problems],
    }
    notes = [f"Check it. {flaw.reason}" for flaw in done.doubts]
    notes += [f"It is not sound. {flaw.reason}" for flaw in done.problems]
    if picture:
        return ImportedBoard({**board.document, "picture": _picture(picture, graph)}, facts, notes)
    notes.append(f"The cells are drawn. To race on its picture, add --picture with {picture_name(data)}.")
    return ImportedBoard(dict(board.document), facts, notes)


def _picture(file: Path, graph: BareGraph) -> Json:
    from formulade.circuits.pictures.reading import read_picture

    picture = read_picture(read_bytes(file, pictures.MOST_BYTES))
    right, bottom = (max(cell.centre[axis] for cell in graph.cells) for axis in (0, 1))
    if right > picture.width or bottom > picture.height:
        raise BadFileError(
            "The board’s cells reach past the edge of {file}. Is it this board’s picture, at its full size?",
            file=file,
        )
    return embedded(picture)
