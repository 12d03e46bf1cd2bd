"""The pages of the companion for cardboard: its set-up, the dashboard and the television."""

from fastapi import APIRouter, Request, Response
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from formulade.cardboard.messages import CardboardView
from formulade.circuits.layout import Climate
from formulade.engine.car import mechanics_for
from formulade.library.championships import season_link
from formulade.library.invitations import Invitations
from formulade.play.rivals import COLOURS
from formulade.play.setup import MOST_LAPS, Seat
from formulade.web.context import Cardboard, Database, Person, Words
from formulade.web.gate.membership import is_outsider
from formulade.web.links import address_of, link_to
from formulade.web.render import page

router = APIRouter(prefix="/cardboard", include_in_schema=False)


class CardboardData(TypedDict):
    id: str
    seats: list[Seat]
    compounds: bool
    mechanics: int
    """The mechanic points that a car starts with."""
    listed: bool
    """Whether the viewer, as a member, may join it from the club page."""
    view: CardboardView


@router.get("/new")
def set_up_cardboard(words: Words) -> Response:
    seats = [
        Seat(name=words.gettext("Player {n}", n=n), colour=colour).model_dump()
        for n, colour in enumerate(COLOURS, 1)
    ]
    data = {"seats": seats, "bots": []}
    return page(words, "cardboard/setup.html", most_laps=MOST_LAPS, climate=Climate(), data=data)


@router.get("/{companion_id}")
def companion_page(
    request: Request,
    database: Database,
    cardboard: Cardboard,
    person: Person,
    words: Words,
    companion_id: str,
) -> Response:
    kept, path = cardboard.get(companion_id), f"/cardboard/{companion_id}"
    setup, view = kept.companion.setup, kept.view(person)
    rules, invitation = setup.rules.rules(), None
    if view["host"] and not is_outsider():
        secret = Invitations(database).issue(companion_id, request.state.token)
        invitation = link_to(request, f"{path}#{secret}", words.gettext("The invitation"))
    data: CardboardData = {
        "id": companion_id,
        "seats": setup.seats,
        "compounds": rules.compounds,
        "mechanics": mechanics_for(setup.laps, rules),
        "listed": Invitations(database).needless(companion_id, person),
        "view": view,
    }
    return page(
        words,
        "cardboard/television.html"
        if request.query_params.get("view") == "tv"
        else "cardboard/dashboard.html",
        data=to_jsonable_python(data),
        title=view["name"] or words.gettext("On cardboard"),
        season=season_link(database, setup),
        invitation=invitation,
        television=address_of(request, f"{path}?view=tv"),
        owner=person in (kept.owner, *kept.organisers),
        turn_seconds=view["timer"] and view["timer"]["seconds"],
        has_weather=rules.has_weather,
        chosen_rules={
            name: str(value).lower() for name, value in setup.rules.model_dump(exclude_defaults=True).items()
        },
    )
