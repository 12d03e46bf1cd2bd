"""Shows what an outline's file holds, and fits a layout to a loop. Neither stores anything."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from formulade.circuits.importing import MOST_BYTES, Direction, fit_loop
from formulade.circuits.layout import Coordinate
from formulade.reading import Json
from formulade.web.context import Sent, Upload, Words
from formulade.web.gate.limits import DOCUMENT_BYTES, HEAVY, limited
from formulade.workers.pool import LONG_JOBS, SHORT_JOBS

router = APIRouter(include_in_schema=False)


class _Loop(BaseModel):
    name: str
    points: Annotated[list[tuple[Coordinate, Coordinate]], Field(min_length=3, max_length=20_000)]
    direction: Direction | None = None
    lap: int | None = None
    start: float | None = None


@router.post("/api/outlines/read")
@limited(HEAVY, body=MOST_BYTES)
def read(words: Words, upload: Upload) -> Response:
    from formulade.circuits.importing.preview import readings

    found = LONG_JOBS.run(readings, upload)
    for reading in found:
        for lap in reading["laps"]:
            lap["doubts"] = list(map(words.explain, lap["doubts"]))
    return JSONResponse(found)


@router.post("/api/outlines/fit")
@limited(HEAVY, body=DOCUMENT_BYTES)
def fit(words: Words, loop: Sent[_Loop]) -> Json:
    """For a lap that was read, or a line drawn freehand."""
    layout = SHORT_JOBS.run(partial(fit_loop, **dict(loop)))
    document = layout.document()
    for n, corner in enumerate(document["corners"], 1):
        corner["name"] = words.gettext("Turn {n}", n=n)
    return document
