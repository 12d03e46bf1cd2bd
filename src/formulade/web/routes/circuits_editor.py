"""The editor's page, and what it asks about a layout that is not saved."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from typing_extensions import TypedDict

from formulade.bots.report import LAPS, RACES, bot_laps
from formulade.circuits.layout import MOST_POINTS, USUAL_CORNER_CELLS, read_layout
from formulade.circuits.measures import CELL_LENGTH, HALF_TRACK
from formulade.errors import BadFileError, NotFoundError
from formulade.library.circuits import built
from formulade.play.setup import Seat, Setup
from formulade.reading import Json
from formulade.web.context import Body, Circuits, Person, Races, Words, You
from formulade.web.gate.limits import DOCUMENT_BYTES, HEAVY, MAKING, PREVIEWS, limited
from formulade.web.render import made, page
from formulade.workers.pool import LONG_JOBS, SHORT_JOBS

router = APIRouter(include_in_schema=False)


class DraftProblem(TypedDict):
    text: str
    at: Sequence[float] | None


class LayoutDraft(TypedDict):
    """The picture of a layout, in board units: the layout's, times `scale`."""

    scale: float
    centre: Sequence[Sequence[float]]
    places: Sequence[float]
    layers: list[tuple[str, str]]
    problems: list[DraftProblem]


class BotLaps(TypedDict):
    races: int
    laps: int
    starters: int
    rounds: float | None
    corners: list[tuple[str, int]]
    overshoots: list[list[float]]
    outs: list[list[float]]


class EditorData(TypedDict):
    source: str
    revision: int | None
    layout: Json | None
    cell: float
    track: float
    usual_cells: dict[int, int]
    most_points: int


def _editor(words: Words, source: str, revision: int | None, layout: Json | None) -> Response:
    data = EditorData(
        source=source,
        revision=revision,
        layout=layout,
        cell=CELL_LENGTH,
        track=2 * HALF_TRACK,
        usual_cells=USUAL_CORNER_CELLS,
        most_points=MOST_POINTS,
    )
    return page(words, "circuits/editor.html", data=data)


@router.get("/circuits/new")
def blank_editor(words: Words) -> Response:
    return _editor(words, "new", None, None)


@router.get("/circuits/{name}/edit")
def editor(circuits: Circuits, words: Words, name: str) -> Response:
    """A built-in circuit, or someone else's, has no revision, and is saved as a copy."""
    revision, layout = circuits.revision(name), circuits.layout(name)
    if layout is None:
        raise BadFileError("This circuit came as a finished board, so it has no centre line to edit.")
    document = layout.document()
    if revision is None:
        document["name"] = circuits.title_for_copy(layout.name, words)
    return _editor(words, name, revision, document)


def _path(cells: Iterable[Json]) -> str:
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in cell["outline"]) + "Z" for cell in cells)


def _layers(board: Json) -> list[tuple[str, str]]:
    """One path for each kind of cell, from the ground up: a few elements repaint faster than hundreds."""
    layers: dict[tuple[bool, str], list[Json]] = {}
    for cell in board["cells"]:
        kind = "bend" if "corner" in cell else "grid" if cell["id"] in board["grid"] else "straight"
        layers.setdefault((bool(cell.get("level")), "pit" if cell["lane"] == "pit" else kind), []).append(
            cell
        )
    return [(kind + " raised" * raised, _path(cells)) for (raised, kind), cells in sorted(layers.items())]


@router.post("/api/circuits/draft")
@limited(PREVIEWS, body=DOCUMENT_BYTES)
def redraw(words: Words, body: Body) -> Response:
    from formulade.circuits.builder import draft

    drafted = SHORT_JOBS.run(draft, read_layout(body))
    shown = LayoutDraft(
        scale=drafted.scale,
        centre=drafted.centre,
        places=drafted.places,
        layers=_layers(drafted.board) if drafted.board else [],
        problems=[{"text": words.explain(problem.reason), "at": problem.at} for problem in drafted.problems],
    )
    return JSONResponse(shown)


@router.post("/api/circuits/test-drive", status_code=201)
@limited(MAKING, HEAVY, body=DOCUMENT_BYTES)
def start_test_drive(races: Races, person: Person, you: You, body: Body, last: str = "") -> dict[str, str]:
    """It takes the place of the visitor's `last` one, so that they don't pile up in the list of races."""
    board, alone = built(read_layout(body)), [Seat(name=you.name, colour=you.colour)]
    with suppress(NotFoundError):
        race = races.get(last) if last.isalnum() else None
        if race and race.owner == person and (old := race.game.weekend.setup).alone and not old.trial:
            races.delete(last)
    return made(races.create(board, Setup(seats=alone, laps=1, grid="given"), owner=person))


@router.post("/api/circuits/report")
@limited(HEAVY, body=DOCUMENT_BYTES)
def report(body: Body) -> BotLaps:
    board = built(read_layout(body))
    laps = LONG_JOBS.run(bot_laps, board)
    at = {cell["id"]: cell["pose"][:2] for cell in board.document["cells"]}
    return {
        "races": RACES,
        "laps": LAPS,
        "starters": laps.starters,
        "rounds": laps.rounds_a_lap,
        "corners": [(name, laps.corners[name]) for name in board.corners],
        "overshoots": [[*at[cell], count] for cell, count in laps.overshoots.items()],
        "outs": [[*at[cell], count] for cell, count in laps.outs.items()],
    }
