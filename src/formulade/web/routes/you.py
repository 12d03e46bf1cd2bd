"""A person's own page, and their name and colour."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from formulade.language import LANGUAGES, language
from formulade.play.rivals import COLOURS
from formulade.play.setup import Colour, TypedName
from formulade.store.keys import LINK_MINUTES, OPERATOR, Keys
from formulade.store.people import known_people, names_raced_under
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Sent, Words
from formulade.web.gate.limits import MAKING, limited
from formulade.web.gate.membership import is_outsider
from formulade.web.links import link_to
from formulade.web.render import page
from formulade.web.routes import daily, puzzles
from formulade.web.routes.career import career_card
from formulade.web.routes.club import free_in_club
from formulade.web.routes.driving_rating import driving_section
from formulade.web.routes.keys import key_path
from formulade.web.routes.results_rating import results_section

router = APIRouter(include_in_schema=False)


class NameAndColour(BaseModel):
    name: TypedName
    colour: Colour | None = None
    """Left out, it stays as it is."""


class OwnProfile(BaseModel):
    known: bool
    """Until they have given a name, `name` is the one that they last raced under, or empty."""
    name: str
    colour: str


def _sections(database: Database, person: str, words: Words) -> dict[str, object]:
    """What each feature's template reads."""
    return {
        "driving": driving_section(database, person),
        "career": career_card(database, person, words),
        "daily": daily.home_card(database, person),
        "puzzles": puzzles.home_card(database, person),
        "results": results_section(database, person),
    }


@router.get("/me")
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
    link = link_to(request, key_path(token), words.gettext("Your private link"))
    return page(
        words,
        "you/page.html",
        **({} if is_outsider() else _sections(database, person, words)),
        link=link,
        others=others,
        name=name,
        minutes=LINK_MINUTES,
        signed_out=signed_out,
        backups=request.app.state.settings.backups,
    )


@router.get("/api/me")
def own_profile(database: Database, person: Person) -> OwnProfile:
    """Anyone: their own name and colour."""
    if profile := Profiles(database).of(person):
        return OwnProfile(known=True, name=profile.name, colour=profile.colour)
    unnamed = {language(code).gettext("Player") for code in LANGUAGES}
    earlier = (name for name in names_raced_under(database, person) if name not in unnamed)
    return OwnProfile(known=False, name=next(earlier, ""), colour=COLOURS[0])


@router.put("/api/me", status_code=204)
@limited(MAKING)
def change_profile(database: Database, person: Person, sent: Sent[NameAndColour]) -> None:
    """Anyone, of themselves. No two members of the club have one name."""
    Profiles(database).change(person, sent.name, sent.colour, free_in_club(sent.name))
