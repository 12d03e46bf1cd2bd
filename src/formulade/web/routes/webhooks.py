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


class Mention(BaseModel):
    id: Annotated[str, Field(max_length=100)]
    """A Discord user's or a Slack member's. Empty, not to be mentioned."""


class OwnMention(Mention):
    format: Format | None
    """That of the race's webhook, if it has one and the caller has a seat."""


@router.put("/webhook", status_code=204)
def connect(
    request: Request, races: Races, person: Person, words: Words, race_id: str, hook: Sent[Webhook]
) -> None:
    """The host: posts each turn, each round and the result there, in the caller's language."""
    races.get(race_id).require_owner(person)
    link = address_of(request, f"/races/{race_id}")
    races.webhooks.connect(race_id, hook.url.strip(), hook.format, link, words)


@router.delete("/webhook", status_code=204)
def disconnect(races: Races, person: Person, race_id: str) -> None:
    """The host."""
    races.get(race_id).require_owner(person)
    races.webhooks.disconnect(race_id)


@router.get("/mention")
def own_mention(races: Races, person: Person, race_id: str) -> OwnMention:
    """Anyone: the id that they have given in this race."""
    hook = races.webhooks.live_hook(race_id) if races.fresh(race_id).seats_of(person) else None
    return OwnMention(
        id=races.webhooks.mentions(race_id).get(person, ""), format=hook["format"] if hook else None
    )


@router.put("/mention", status_code=204)
def mention(races: Races, person: Person, race_id: str, sent: Sent[Mention]) -> None:
    """A seat's holder: the race's webhook mentions this id when they are needed."""
    races.fresh(race_id).require_holder(person)
    races.webhooks.mention(race_id, person, sent.id)
