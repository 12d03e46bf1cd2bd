"""The cell editor's page, and what it asks about a graph that is not saved."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse, RedirectResponse

from formulade.circuits.graph.bare import BareGraph, read_graph
from formulade.circuits.soundness.flaw import Flaw
from formulade.language import Language
from formulade.library.cell_boards import CellBoards
from formulade.reading import MAX_FILE_BYTES, Json
from formulade.web.context import Body, OwnBoards, Words
from formulade.web.gate.limits import PREVIEWS, limited
from formulade.web.render import page
from formulade.workers.pool import SHORT_JOBS

router = APIRouter(include_in_schema=False)


def opened(boards: CellBoards, words: Language, name: str) -> Json:
    """What the pages begin from. "new" is a board with nothing on it."""
    if name == "new":
        found = {"graph": {"name": words.gettext("My circuit")}, "revision": None, "picture": None}
    else:
        found = boards.opened(name)
    graph = BareGraph.model_validate(found["graph"]).model_dump(mode="json", exclude_none=True)
    # Saving cells over a layout would lose its centre line, so they are saved as a copy.
    revision = None if found.get("has_layout") else found["revision"]
    return {"source": name, "graph": graph, "revision": revision, "picture": found["picture"]}


@router.get("/circuits/{name}/cells")
def cell_editor(boards: OwnBoards, words: Words, name: str, draft: str | None = None) -> Response:
    data = opened(boards, words, name)
    if data["picture"] and data["revision"] and not data["graph"]["cells"] and draft is None:
        return RedirectResponse(f"/circuits/{name}/trace")
    return page(words, "circuits/cells.html", data=data)


@router.post("/api/boards/check")
@limited(PREVIEWS, body=MAX_FILE_BYTES)
def check(words: Words, body: Body) -> Response:
    from formulade.circuits.graph.complete import complete

    def told(flaws: list[Flaw]) -> list[Json]:
        return [{"text": words.explain(flaw.reason), "at": flaw.at} for flaw in flaws]

    done = SHORT_JOBS.run(complete, read_graph(body), words.gettext("Turn {n}", n="{n}"))
    cells = {
        name: {"lane": cell["lane"], "centre": cell["pose"][:2], "outline": cell["outline"]}
        for name, cell in done.cells.items()
    }
    return JSONResponse(
        {
            "cells": cells,
            "corners": done.corners,
            "order": list(done.corners),
            "grid": done.board["grid"] if done.board else [],
            "problems": told(done.problems),
            "doubts": told(done.doubts),
        }
    )
