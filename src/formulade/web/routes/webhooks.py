"""Connecting a race to a chat webhook."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from formulade.live.webhooks import Format
from formulade.web.context import Person, Races, Sent, Words
from formulade.web.links import address_of

router = APIRouter(prefix="/api/races/{race_id}", tags=["lobby"])


class Webhook(BaseModel):
    url: Annotated[str, Field(max_length=500)]
    format: Format = "discord"


@router.put("/webhook", status_code=204)
def connect(
    request: Request, races: Races, person: Person, words: Words, race_id: str, hook: Sent[Webhook]
) -> None:
    """The host: posts each turn and the result there, in the caller's language."""
    races.get(race_id).require_owner(person)
    link = address_of(request, f"/races/{race_id}")
    races.webhooks.connect(race_id, hook.url.strip(), hook.format, link, words)


@router.delete("/webhook", status_code=204)
def disconnect(races: Races, person: Person, race_id: str) -> None:
    """The host."""
    races.get(race_id).require_owner(person)
    races.webhooks.disconnect(race_id)
