"""Private links: seeing one's own, using one on another device, and the operator's reissue of a lost one."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from formulade.errors import NotFoundError, NotYoursError
from formulade.store.keys import LINK_MINUTES, OPERATOR, Keys, is_operator_link
from formulade.store.people import known_people, owns_anything
from formulade.web.context import Database, Person, Sent, Words
from formulade.web.gate.membership import is_outsider
from formulade.web.links import address_of, link_to
from formulade.web.render import page
from formulade.web.routes import daily

router = APIRouter(tags=["keys"])


class Key(BaseModel):
    token: Annotated[str, Field(max_length=100)]
    replace: bool = False
    """Needed if the caller already has things of their own, which this device would no longer reach."""


def _path(token: str) -> str:
    # After the #, the token stays out of the logs of the server and of any proxy.
    return f"/key#{token}"


def require_operator(person: str) -> None:
    if person != OPERATOR:
        raise NotYoursError("Only the server’s operator can do that.")


def _sections(database: Database, person: str) -> dict[str, object]:
    """By the template that shows each."""
    return {"daily/yours.html": daily.home_card(database, person)}


@router.get("/me", include_in_schema=False)
def your_page(
    request: Request,
    database: Database,
    person: Person,
    words: Words,
    name: Annotated[str | None, Query(max_length=40)] = None,
    signed_out: bool = False,
) -> Response:
    token, others = request.state.token, None
    if person == OPERATOR:
        token = Keys(database).operator_link()
        others = [known for known in known_people(database, name or "") if known.person != OPERATOR]
    link = link_to(request, _path(token), words.gettext("Your private link"))
    return page(
        words,
        "you/page.html",
        sections={} if is_outsider() else _sections(database, person),
        link=link,
        others=others,
        name=name,
        minutes=LINK_MINUTES,
        signed_out=signed_out,
        backups=request.app.state.settings.backups,
    )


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
    return {"link": address_of(request, _path(Keys(database).reissue(other)))}
