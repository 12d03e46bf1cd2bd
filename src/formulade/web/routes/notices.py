"""The site as an app, and push: the service worker, subscribing a device, and having a race in view."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from formulade.live.notices.courier import Courier
from formulade.live.notices.push import Device, Subscription
from formulade.live.race import now
from formulade.reading import Whole
from formulade.web.context import Person, Sent, Words
from formulade.web.gate.limits import DEVICES, limited
from formulade.web.links import address_of
from formulade.web.render import page

router = APIRouter(include_in_schema=False)

_WORKER = Path(__file__).parents[1] / "static/js/service-worker.js"
_RENEW_SECONDS, _UNHEEDED_RENEW_SECONDS = 20, 120
_IN_VIEW_MS, _RELOAD_MS = 45_000, 3000


async def _courier(request: Request) -> Courier:
    courier: Courier = request.app.state.courier
    return courier


Post = Annotated[Courier, Depends(_courier)]


class Attention(BaseModel):
    in_view: bool
    idle: Annotated[Whole, Field(ge=0, le=10**12)]
    """Milliseconds since the person last touched the page."""


@router.get("/service-worker.js")
def service_worker() -> Response:
    """A worker serves only the pages below its own address."""
    return FileResponse(_WORKER, media_type="text/javascript")


@router.get("/offline")
def offline(words: Words) -> Response:
    return page(words, "offline.html")


@router.post("/api/push/key")
def push_key(courier: Post) -> dict[str, str]:
    """Anyone: the key that a browser subscribes with. The first call makes it."""
    return {"key": courier.push.public_key}


@router.put("/api/push/device", status_code=204)
@limited(DEVICES)
def subscribe(
    request: Request, courier: Post, person: Person, words: Words, sent: Sent[Subscription]
) -> None:
    """Anyone: this browser is told of all their online races, in the language that it has now."""
    courier.push.subscribe(person, sent, words, address_of(request, "/"))


@router.delete("/api/push/device", status_code=204)
def unsubscribe(courier: Post, person: Person, sent: Sent[Device]) -> None:
    courier.listeners.unsubscribe(person, sent.endpoint)


@router.put("/api/races/{race_id}/attention")
def attention(courier: Post, person: Person, race_id: str, sent: Sent[Attention]) -> dict[str, float]:
    """Anyone, of themselves: no device of theirs is told of a race while they have it in view."""
    until = now() + (_IN_VIEW_MS if sent.in_view else _RELOAD_MS)
    heeded = courier.listeners.note_in_view(race_id, person, now() - sent.idle, until)
    return {"renew_seconds": _RENEW_SECONDS if heeded else _UNHEEDED_RENEW_SECONDS}
