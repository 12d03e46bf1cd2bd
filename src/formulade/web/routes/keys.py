"""Private links: using one on another device, and the operator's reissue of a lost one."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from formulade.errors import NotFoundError, NotYoursError
from formulade.store.keys import OPERATOR, Keys, is_operator_link
from formulade.store.people import owns_anything
from formulade.web.context import Database, Person, Sent, Words
from formulade.web.links import address_of
from formulade.web.render import page

router = APIRouter(tags=["keys"])


class Key(BaseModel):
    token: Annotated[str, Field(max_length=100)]
    replace: bool = False
    """Needed if the caller already has things of their own, which this device would no longer reach."""


def key_path(token: str) -> str:
    # After the #, the token stays out of the logs of the server and of any proxy.
    return f"/key#{token}"


def require_operator(person: str) -> None:
    if person != OPERATOR:
        raise NotYoursError("Only the server’s operator can do that.")


@router.get("/key", include_in_schema=False)
def arrive_by_link(words: Words) -> Response:
    return page(words, "key.html")


@router.post("/api/key")
def use_key(request: Request, database: Database, person: Person, key: Sent[Key]) -> dict[str, bool]:
    """Anyone: this browser becomes the token's holder. `used` is false if `replace` is needed first."""
    holder = Keys(database).person(key.token)
    # This device is the operator's already, whatever has become of the link.
    if person == OPERATOR and (holder == OPERATOR or is_operator_link(key.token)):
        return {"used": True}
    if (holder == OPERATOR) != is_operator_link(key.token):
        raise NotFoundError(
            "This operator’s link has expired. For a new one, start the server again, "
            "or run: formulade operator-link"
        )
    if holder is None:
        raise NotFoundError("This link is incomplete, or has been replaced by a new one.")
    if holder != person and not key.replace and owns_anything(database, person):
        return {"used": False}
    request.state.token = Keys(database).for_operator() if holder == OPERATOR else key.token
    return {"used": True}


@router.delete("/api/operator/devices", status_code=204)
def sign_out_other_devices(request: Request, database: Database, person: Person) -> None:
    """The operator: all their links and tokens stop working. The reply's cookie is the caller's new token."""
    require_operator(person)
    request.state.token = Keys(database).reissue(OPERATOR)


@router.post("/api/people/{other}/key", status_code=201)
def reissue(request: Request, database: Database, person: Person, other: str) -> dict[str, str]:
    """The operator: a new private link for someone. Their old one stops working."""
    require_operator(person)
    if other == OPERATOR or not owns_anything(database, other):
        raise NotFoundError("This is not here. It may have been deleted.")
    return {"link": address_of(request, key_path(Keys(database).reissue(other)))}
