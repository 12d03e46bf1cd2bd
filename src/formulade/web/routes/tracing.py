"""The page that takes a picture to its cells, and the tracing itself, which reports as it goes."""

import asyncio
import json
from collections.abc import AsyncIterator
from concurrent.futures import Future
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse, StreamingResponse
from pydantic import BaseModel, Field

from formulade.circuits.graph.bare import Point
from formulade.circuits.tracing import Tracing, trace
from formulade.errors import FormuladeError
from formulade.language import Language
from formulade.web.context import OwnBoards, Sent, Words
from formulade.web.gate.limits import HEAVY, limited
from formulade.web.render import page
from formulade.web.routes.cell_editor import opened
from formulade.workers.gauge import Gauge
from formulade.workers.pool import LONG_JOBS

router = APIRouter(include_in_schema=False)

_REPORT_EVERY_SECONDS = 0.2


class _Taps(BaseModel):
    start: Point
    towards: Point
    via: Annotated[list[Point], Field(max_length=30)] = []


@router.get("/circuits/trace")
def blank_page(boards: OwnBoards, words: Words) -> Response:
    return page(words, "circuits/trace.html", data=opened(boards, words, "new"))


@router.get("/circuits/{name}/trace")
def tracing_page(boards: OwnBoards, words: Words, name: str) -> Response:
    data = opened(boards, words, name)
    if data["revision"] is None:
        return RedirectResponse(f"/circuits/{name}/cells")
    return page(words, "circuits/trace.html", data=data)


@router.post("/api/boards/{name}/trace")
@limited(HEAVY)
def find_cells(boards: OwnBoards, words: Words, name: str, taps: Sent[_Taps]) -> Response:
    """Events of `progress`, from 0 to 1, and then the `lap` or an `error`. Nothing is stored."""
    picture, gauge = boards.traceable(name), Gauge()
    job = LONG_JOBS.submit(
        partial(trace, picture, taps.start, taps.towards, via=taps.via, progress=gauge.set)
    )
    # Proxies and our own compression pass this type on as it comes.
    return StreamingResponse(_events(job, gauge, words), media_type="text/event-stream")


async def _events(job: Future[Tracing], gauge: Gauge, words: Language) -> AsyncIterator[str]:
    def event(**content: object) -> str:
        return f"data: {json.dumps(content)}\n\n"

    try:
        while not job.done():
            yield event(progress=gauge.read())
            await asyncio.sleep(_REPORT_EVERY_SECONDS)
        yield event(lap=job.result().model_dump(mode="json", exclude_none=True))
    except FormuladeError as error:
        yield event(error=words.explain(error))
    finally:
        job.cancel()
