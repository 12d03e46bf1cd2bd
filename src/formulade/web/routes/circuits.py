"""The gallery of circuits: saving, sharing, bringing in and deleting them."""

import json
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from formulade.circuits.layout import Layout, RoughLayout, read_layout
from formulade.errors import BadFileError
from formulade.library.circuits import built, sound
from formulade.reading import parse_json, validated
from formulade.store.documents import Document
from formulade.web.catalogue import Circuits
from formulade.web.context import Body, Upload, Words
from formulade.web.gate.limits import DOCUMENT_BYTES, HEAVY, MAKING, limited
from formulade.web.jobs.circuit_jobs import named_in
from formulade.web.links import address_of
from formulade.web.render import download, page
from formulade.workers.pool import LONG_JOBS

router = APIRouter(include_in_schema=False)


class _Options(BaseModel):
    direction: Literal["clockwise", "anticlockwise"] | None = None
    lap: int | None = Field(default=None, ge=50, le=300)
    start: float | None = Field(default=None, ge=0, le=1)


def _saved(own: Document) -> dict[str, Any]:
    url = f"/circuits/{own.id}/edit" if own.content["layout"] else "/circuits"
    return {"id": own.id, "revision": own.revision, "title": own.content["card"]["title"], "url": url}


@router.get("/circuits")
def gallery(circuits: Circuits, words: Words) -> Response:
    return page(words, "circuits/gallery.html", circuits=circuits.cards())


@router.get("/circuits/{name}/view")
def circuit_page(request: Request, circuits: Circuits, words: Words, name: str) -> Response:
    card = circuits.card(name)
    address = address_of(request, f"/circuits/{card['name']}/view")
    return page(words, "circuits/circuit.html", circuit=card, address=address)


@router.post("/api/circuits", status_code=201)
@limited(MAKING, HEAVY, body=DOCUMENT_BYTES)
def save_new(circuits: Circuits, words: Words, body: Body, copy: bool = False) -> dict[str, Any]:
    layout = read_layout(body)
    if copy and any(card["title"] == layout.name for card in circuits.cards()):
        layout = layout.model_copy(update={"name": circuits.title_for_copy(layout.name, words)})
    return _saved(circuits.add(built(layout), layout))


@router.put("/api/circuits/{name}")
@limited(HEAVY, body=DOCUMENT_BYTES)
def save(circuits: Circuits, name: str, body: Body, revision: int | None = None) -> dict[str, Any]:
    return _saved(circuits.replace(name, read_layout(body), revision))


@router.delete("/api/circuits/{name}", status_code=204)
def delete(circuits: Circuits, name: str) -> None:
    circuits.delete(name)


@router.get("/api/circuits/{name}/file")
def share(circuits: Circuits, name: str) -> Response:
    layout = circuits.layout(name)
    document = layout.model_dump(mode="json", exclude_none=True) if layout else circuits.board(name).document
    return download(json.dumps(document, separators=(",", ":")), "application/json", document["name"], "json")


@router.post("/api/circuits/file", status_code=201)
@limited(MAKING, HEAVY, body=10_000_000)
def bring_in(
    circuits: Circuits,
    words: Words,
    upload: Upload,
    name: str = "",
    direction: str = "",
    lap: str = "",
    start: str = "",
) -> dict[str, Any]:
    """A board, a shared layout, or else an outline, which the options are for."""
    document: object = None
    with suppress(BadFileError):
        document = parse_json(upload)
    if isinstance(document, dict) and "cells" in document:
        return _saved(circuits.add(sound(document), None))
    if isinstance(document, dict) and "points" in document and "format" in document:
        rough = validated(RoughLayout, document)
        try:
            layout = read_layout(document)
            board = built(layout)
        except BadFileError as problem:
            return {
                "layout": rough.model_dump(mode="json", exclude_none=True),
                "problem": words.explain(problem),
            }
        return _saved(circuits.add(board, layout))
    title = " ".join(name.split())[:40].strip() or words.gettext("My circuit")
    layout, order_guessed = _imported(upload, title, {"direction": direction, "lap": lap, "start": start})
    layout = named_in(words, layout)
    saved = _saved(circuits.add(built(layout), layout))
    return {**saved, "url": f"{saved['url']}?order_guessed=true"} if order_guessed else saved


def _imported(outline: bytes, title: str, typed: dict[str, str]) -> tuple[Layout, bool]:
    from formulade.circuits.importing import import_outline

    options = validated(_Options, {option: text for option, text in typed.items() if text})
    return LONG_JOBS.run(partial(import_outline, outline, title, **options.model_dump(exclude_none=True)))
