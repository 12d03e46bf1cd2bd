"""The gallery of circuits: saving, sharing, bringing in and deleting them."""

import json
import re
from typing import Any

from fastapi import APIRouter, Request, Response

from formulade.circuits.importing import MOST_BYTES
from formulade.circuits.layout import RoughLayout, read_layout
from formulade.circuits.pictures import is_picture
from formulade.errors import BadFileError
from formulade.library.circuits import built
from formulade.reading import parse_json, validated
from formulade.store.documents import Document
from formulade.web.context import Body, Circuits, OwnBoards, Upload, Words
from formulade.web.gate.limits import DOCUMENT_BYTES, HEAVY, MAKING, limited
from formulade.web.links import address_of
from formulade.web.previews import circuit_preview
from formulade.web.render import download, page
from formulade.web.routes.own_boards import saved, title_from
from formulade.workers.pool import SHORT_JOBS

router = APIRouter(include_in_schema=False)


def _saved(own: Document) -> dict[str, Any]:
    url = f"/circuits/{own.id}/edit"
    return {"id": own.id, "revision": own.revision, "title": own.content["card"]["title"], "url": url}


@router.get("/circuits")
def gallery(circuits: Circuits, words: Words) -> Response:
    return page(words, "circuits/gallery.html", circuits=circuits.cards(), unfinished=circuits.unfinished())


@router.get("/circuits/{name}/view")
def circuit_page(request: Request, circuits: Circuits, words: Words, name: str) -> Response:
    card = circuits.card(name)
    address = address_of(request, f"/circuits/{card['name']}/view")
    preview = circuit_preview(request, words, card)
    return page(words, "circuits/circuit.html", circuit=card, address=address, preview=preview)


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
def share(circuits: Circuits, boards: OwnBoards, name: str) -> Response:
    layout = circuits.layout(name)
    document = layout.document() if layout else boards.as_file(name)
    return download(json.dumps(document, separators=(",", ":")), "application/json", document["name"], "json")


@router.post("/api/circuits/file")
@limited(MAKING, HEAVY, body=MOST_BYTES)
def bring_in(
    circuits: Circuits, boards: OwnBoards, words: Words, upload: Upload, name: str = ""
) -> dict[str, Any]:
    """Saves a board or a sound layout. A layout with a fault comes back, to be mended."""
    from formulade.circuits.graph import gp_online

    if is_picture(upload):
        return {"is_picture": True}
    if gp_online.is_gp_online(upload):
        graph = SHORT_JOBS.run(gp_online.read_gp_online, upload, title_from(name, words))
        return {**saved(boards.add(graph)), "picture_name": gp_online.picture_name(upload)}
    document: object = None
    try:
        document = parse_json(upload)
    except BadFileError:
        # A damaged board must not be told that it is a poor outline.
        if re.search(rb'"cells"\s*:\s*\[', upload):
            raise
    match document:
        case {"cells": _} if isinstance(document, dict):
            return saved(boards.add_file(document))
        case {"points": _, "format": _}:
            rough = validated(RoughLayout, document).document()
            try:
                layout = read_layout(document)
                board = built(layout)
            except BadFileError as fault:
                return {"layout": rough, "problem": words.explain(fault)}
            return _saved(circuits.add(board, layout))
    return {"outline": True}
