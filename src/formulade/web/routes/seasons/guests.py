"""A championship's guests: inviting them, joining, and freeing or removing a driver."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from formulade.championship.guests import driven_by, freed, with_holder, without_driver
from formulade.championship.model import Championship, Label
from formulade.championship.results import MOST_DRIVERS
from formulade.errors import StaleError
from formulade.library.championships import Stored
from formulade.library.invitations import Invitations
from formulade.live.season_races import change_season
from formulade.play.setup import PERSON
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Races, Sent, Words, You
from formulade.web.gate.membership import is_outsider
from formulade.web.links import address_of, link_to
from formulade.web.previews import season_preview
from formulade.web.routes.schemas import Invitation
from formulade.web.routes.seasons.context import PageNumber, Seasons, at, season_template, window

router = APIRouter(tags=["championships"])


class JoinSeason(BaseModel):
    name: Label
    """A listed driver's, to claim them, or a new one."""
    invitation: Annotated[str, Field(max_length=100)] = ""


def _invitation_path(request: Request, database: Database, season_id: str) -> str:
    return f"/seasons/{season_id}/drivers#{Invitations(database).issue(season_id, request.state.token)}"


def _candidates(database: Database, stored: Stored) -> dict[str, list[str]]:
    """The names of those who could be made co-organisers: the guests, and then the club's other members."""
    guests = {person: name for name, person in reversed(stored.season.holders.items())}
    members = Profiles(database).members_seen_by(stored.owner)
    return {
        "drivers": sorted(name for person, name in guests.items() if person not in stored.organisers),
        "members": [name for person, name in members.items() if person not in (*guests, *stored.organisers)],
    }


@router.get("/seasons/{season_id}/drivers", include_in_schema=False)
def drivers_page(
    request: Request,
    database: Database,
    seasons: Seasons,
    person: Person,
    words: Words,
    season_id: str,
    rows: PageNumber = None,
) -> Response:
    _, revision, season, owner = stored = seasons.get(season_id)
    organiser = person in stored.organisers and not is_outsider()
    path = _invitation_path(request, database, season_id) if organiser else None
    people = [driver for driver in season.drivers if driver.driver == PERSON]
    return season_template(
        words,
        "drivers",
        id=season_id,
        season=season,
        people=people,
        rows=window(rows, len(people), MOST_DRIVERS),
        yours=driven_by(season, person),
        owner=owner == person,
        owners=driven_by(season, owner),
        candidates=_candidates(database, stored) if owner == person else {},
        invitation=path and link_to(request, path, words.gettext("The invitation")),
        address=address_of(request, f"/seasons/{season_id}"),
        preview=season_preview(request, words, season_id, revision, season),
        data={
            "id": season_id,
            "revision": revision,
            "listed": Invitations(database).needless(season_id, person),
        },
    )


@router.get("/api/seasons/{season_id}/revision")
def latest_revision(seasons: Seasons, season_id: str) -> dict[str, int]:
    """Anyone with the link: a number that goes up with each change."""
    return {"revision": seasons.revision(season_id)}


@router.post("/api/seasons/{season_id}/invitation")
def invite_to_season(request: Request, database: Database, seasons: Seasons, season_id: str) -> Invitation:
    """The organiser: the link that lets its holder join. The invitation is the part after the #."""
    seasons.own(season_id)
    return Invitation(link=address_of(request, _invitation_path(request, database, season_id)))


@router.delete("/api/seasons/{season_id}/invitation", status_code=204)
def withdraw_season_invitation(database: Database, seasons: Seasons, season_id: str) -> None:
    """The organiser: the invitations given so far stop working. Those who have joined stay."""
    seasons.own(season_id)
    Invitations(database).withdraw(season_id)


@router.post("/api/seasons/{season_id}/join")
def join_season(
    database: Database,
    seasons: Seasons,
    races: Races,
    person: Person,
    you: You,
    season_id: str,
    sent: Sent[JoinSeason],
) -> dict[str, str]:
    """Anyone with the invitation, as one driver or pair. The organiser needs none, and may have several."""
    organiser = person in seasons.get(season_id).organisers
    if not organiser:
        Invitations(database).require(season_id, sent.invitation, person)

    def join(season: Championship) -> Championship:
        joined = with_holder(season, sent.name, person, you.colour)
        if not organiser and len(set(map(joined.person_of, driven_by(joined, person)))) > 1:
            raise StaleError("You already drive in this championship.")
        return joined

    change_season(races, seasons, season_id, join)
    return at(season_id)


@router.delete("/api/seasons/{season_id}/holder", status_code=204)
def free_driver(seasons: Seasons, races: Races, person: Person, season_id: str, name: str) -> None:
    """The organiser, or whoever drives as `name`: frees that driver, and their seat in a race under way."""
    stored = seasons.get(season_id)

    def free(season: Championship) -> Championship:
        if person != season.holders.get(name):
            seasons.require_organiser(stored)
        return freed(season, name)

    change_season(races, seasons, season_id, free)


@router.delete("/api/seasons/{season_id}/driver", status_code=204)
def remove_driver(seasons: Seasons, races: Races, season_id: str, name: str) -> None:
    """The organiser. A driver who has raced is freed and made a reserve."""
    seasons.own(season_id)
    change_season(races, seasons, season_id, lambda old: without_driver(old, name))
