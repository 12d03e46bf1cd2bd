"""Private links: seeing one's own, using one on another device, and the operator's reissue of a lost one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from formulade.errors import NotFoundError, NotYoursError
from formulade.store.keys import OPERATOR, Keys
from formulade.store.people import known_people, owns_anything
from formulade.web.context import Database, Person, Sent, Words
from formulade.web.links import address_of, link_to
from formulade.web.render import page

router = APIRouter(tags=["keys"])


class Key(BaseModel):
    token: Annotated[str, Field(max_length=100)]
    replace: bool = False
    """Needed if the caller already has things of their own, which this device would no longer reach."""


def _path(token: str) -> str:
    # After the #, the token stays out of the logs of the server and of any proxy.
    return f"/key#{token}"


def _require_operator(person: str) -> None:
    if person != OPERATOR:
        raise NotYoursError("Only the server’s operator can do that.")


@router.get("/me", include_in_schema=False)
def own_link(
    request: Request,
    database: Database,
    person: Person,
    words: Words,
    name: Annotated[str, Query(max_length=40)] = "",
) -> Response:
    link = link_to(request, _path(request.state.token), words.gettext("Your private link"))
    others = (
        [known for known in known_people(database, name) if known.person != OPERATOR]
        if person == OPERATOR
        else None
    )
    return page(words, "own_link.html", link=link, others=others, name=name)


@router.get("/key", include_in_schema=False)
def arrive_by_link(words: Words) -> Response:
    return page(words, "key.html")


@router.post("/api/key")
def use_key(request: Request, database: Database, person: Person, key: Sent[Key]) -> dict[str, bool]:
    """Anyone: this browser becomes the token's holder. `used` is false if `replace` is needed first."""
    holder = Keys(database).person(key.token)
    if holder is None:
        raise NotFoundError("This link is incomplete, or has been replaced by a new one.")
    if holder != person and not key.replace and owns_anything(database, person):
        return {"used": False}
    request.state.token = key.token
    return {"used": True}


@router.post("/api/people/{other}/key", status_code=201)
def reissue(request: Request, database: Database, person: Person, other: str) -> dict[str, str]:
    """The operator: a new private link for someone. Their old one stops working."""
    _require_operator(person)
    if other == OPERATOR or not owns_anything(database, other):
        raise NotFoundError("This is not here. It may have been deleted.")
    return {"link": address_of(request, _path(Keys(database).reissue(other)))}
