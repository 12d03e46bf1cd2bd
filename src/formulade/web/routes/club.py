"""The club: its page, its invitation, its members, and what they list on it."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from formulade.championship.guests import driven_by
from formulade.championship.results import name_key
from formulade.errors import BadFileError, NotFoundError
from formulade.library.companions import Companions
from formulade.library.invitations import CLUB, Invitations
from formulade.live import seats
from formulade.play.rivals import COLOURS
from formulade.play.setup import TypedName
from formulade.store.database import writing
from formulade.store.keys import OPERATOR
from formulade.store.listings import Listings
from formulade.store.people import known_people
from formulade.store.profiles import Profile, Profiles
from formulade.web.context import Cardboard, Database, Person, Races, Sent, Words
from formulade.web.gate.membership import members_only
from formulade.web.links import address_of, link_to
from formulade.web.render import page
from formulade.web.routes.keys import require_operator
from formulade.web.routes.results_rating import club_table
from formulade.web.routes.schemas import Invitation
from formulade.web.routes.seasons.context import Seasons

router = APIRouter(tags=["club"])

MOST_MEMBERS = 1000


class MemberName(BaseModel):
    name: TypedName


class JoinClub(MemberName):
    invitation: Annotated[str, Field(max_length=100)] = ""


class ListingChoice(BaseModel):
    listed: bool

    def needs_a_host(self, person: str) -> bool:
        """The operator may take anything off the club page."""
        return self.listed or person != OPERATOR


def _require_member(database: Database, person: str) -> None:
    """On a server that is open to all, the gate has not asked."""
    if Profiles(database).standing(person) != "member":
        raise members_only()


def _non_members(database: Database) -> list[Profile]:
    """The guests, by the name that they last used, and then those who were removed."""
    profiles = {each.person: each for each in Profiles(database).all() if each.standing}
    guests = (known for known in known_people(database) if known.person not in (OPERATOR, *profiles))
    removed = (each for each in profiles.values() if each.standing == "removed")
    return [*(Profile(person, names[0][:36] if names else "", "guest") for person, names in guests), *removed]


def _name_of(database: Database, person: str) -> str:
    names = Profiles(database).members() | {each.person: each.name for each in _non_members(database)}
    if person == OPERATOR or person not in names:
        raise NotFoundError("This is not here. It may have been deleted.")
    return names[person]


def free_in_club(name: str) -> Callable[[Collection[str]], str]:
    def checked(others: Collection[str]) -> str:
        if len(others) >= MOST_MEMBERS:
            raise BadFileError("The club is full: it has room for {most} members.", most=MOST_MEMBERS)
        if name_key(name) in map(name_key, others):
            raise BadFileError(
                "A member is already called {name}. If that is you, open your private link here, "
                "or ask the operator for a new one.",
                name=name,
                field="name",
            )
        return name

    return checked


@router.get("/club", include_in_schema=False)
def club_page(
    request: Request, database: Database, seasons: Seasons, person: Person, words: Words
) -> Response:
    _require_member(database, person)
    operator, listings = person == OPERATOR, Listings(database)
    title, members = words.gettext("The invitation"), Profiles(database).members()
    companions = Companions(database).among(listings.ids_of("companion"))
    return page(
        words,
        "club/club.html",
        person=person,
        operator=OPERATOR,
        members=members,
        colours={each.person: each.colour for each in Profiles(database).all()},
        ratings=club_table(database, members),
        races=listings.races(),
        on_cardboard=[each for each in companions if each.file.stage != "over"],
        seasons=[(each, driven_by(each.season, person)) for each in seasons.among(listings.ids_of("season"))],
        invitation=link_to(request, Invitations(database).club_path(), title) if operator else None,
        backups=request.app.state.settings.backups if operator else None,
        others=_non_members(database) if operator else [],
    )


@router.get("/club/join", include_in_schema=False)
def join_page(database: Database, person: Person, words: Words) -> Response:
    if Profiles(database).standing(person) == "member":
        # The empty fragment keeps the browser from carrying the invitation along.
        return RedirectResponse("/club#", 303)
    worn = Counter(each.colour for each in Profiles(database).all() if each.standing == "member")
    # The operator may not have chosen yet, and is offered the first.
    return page(words, "club/join.html", colour=min((*COLOURS[1:], COLOURS[0]), key=worn.__getitem__))


@router.post("/api/club/invitation")
def invite_to_club(request: Request, database: Database, person: Person) -> Invitation:
    """The operator: the link that makes a member. The invitation is the part after the #."""
    require_operator(person)
    return Invitation(link=address_of(request, Invitations(database).club_path()))


@router.delete("/api/club/invitation", status_code=204)
def withdraw_club_invitation(database: Database, person: Person) -> None:
    """The operator: the invitation stops working, and the next is another. The members stay."""
    require_operator(person)
    Invitations(database).withdraw(CLUB)


@router.post("/api/club/join")
def join_club(database: Database, person: Person, sent: Sent[JoinClub]) -> dict[str, str]:
    """Anyone with the club's invitation, under a name that no other member has."""
    Invitations(database).require(CLUB, sent.invitation)
    Profiles(database).admit(person, free_in_club(sent.name))
    return {"url": "/club"}


@router.put("/api/club/name", status_code=204)
def rename_member(database: Database, person: Person, sent: Sent[MemberName]) -> None:
    """A member, of themselves."""
    _require_member(database, person)
    Profiles(database).admit(person, free_in_club(sent.name))


@router.put("/api/club/members/{other}", status_code=204)
def admit_member(database: Database, person: Person, words: Words, other: str) -> None:
    """The operator: makes a member of a guest, or of someone who was removed."""
    require_operator(person)
    name = _name_of(database, other) or words.gettext("Player")

    def numbered(others: Collection[str]) -> str:
        taken = set(map(name_key, others))
        return next(each for n in count(1) if name_key(each := f"{name} {n}" if n > 1 else name) not in taken)

    Profiles(database).admit(other, numbered)


@router.delete("/api/club/members/{other}", status_code=204)
def remove_member(database: Database, person: Person, other: str) -> None:
    """The operator: that member or guest can only watch. A member’s removal renews the invitation."""
    require_operator(person)
    name = _name_of(database, other)
    with writing(database) as db:
        if Profiles(db).standing(other) == "member":
            Invitations(db).withdraw(CLUB)
        Profiles(db).remove(other, name)


@router.put("/api/races/{race_id}/listing", status_code=204)
def list_race(
    database: Database, races: Races, person: Person, race_id: str, sent: Sent[ListingChoice]
) -> None:
    """The host: whether it is on the club page, for any member to join. The operator may take it off."""
    race = seats.require_online(races.get(race_id))
    if sent.needs_a_host(person):
        race.require_owner(person)
    Listings(database).set("race", race_id, sent.listed)


@router.put("/api/cardboard/{companion_id}/listing", status_code=204)
def list_companion(
    database: Database, tables: Cardboard, person: Person, companion_id: str, sent: Sent[ListingChoice]
) -> None:
    """A host: as for a race on screen."""
    table = tables.get(companion_id)
    if sent.needs_a_host(person):
        table.require_host(person)
    Listings(database).set("companion", companion_id, sent.listed)


@router.put("/api/seasons/{season_id}/listing", status_code=204)
def list_season(
    database: Database, seasons: Seasons, person: Person, season_id: str, sent: Sent[ListingChoice]
) -> None:
    """An organiser: as for a race."""
    (seasons.own if sent.needs_a_host(person) else seasons.get)(season_id)
    Listings(database).set("season", season_id, sent.listed)
