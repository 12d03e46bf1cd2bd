"""A person's name and colour."""

from fastapi import APIRouter
from pydantic import BaseModel

from formulade.language import LANGUAGES, language
from formulade.play.rivals import COLOURS
from formulade.play.setup import Colour, TypedName
from formulade.store.people import names_raced_under
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Sent
from formulade.web.gate.limits import MAKING, limited
from formulade.web.routes.club import free_in_club

router = APIRouter(tags=["you"])


class NameAndColour(BaseModel):
    name: TypedName
    colour: Colour | None = None
    """Left out, it stays as it is."""


class OwnProfile(BaseModel):
    known: bool
    """Until they have given a name, `name` is the one that they last raced under, or empty."""
    name: str
    colour: str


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
