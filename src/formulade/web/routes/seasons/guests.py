"""A championship's guests: inviting them, joining, and freeing or removing a driver."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from formulade.championship.guests import driven_by, driver_called, freed, with_holder, without_driver
from formulade.championship.model import Championship, Label
from formulade.errors import NotYoursError, StaleError
from formulade.library.championships import Edit
from formulade.library.invitations import Invitations
from formulade.live.race import LiveRace
from formulade.play.setup import PERSON, TypedName
from formulade.reading import validated
from formulade.web.context import Database, Person, Races, Sent, Words
from formulade.web.links import address_of, link_to
from formulade.web.render import page
from formulade.web.routes.seasons.context import Seasons
from formulade.web.schemas import Invitation

router = APIRouter(tags=["championships"])


class JoinSeason(BaseModel):
    name: Label
    """A listed driver's, to claim them, or a new one."""
    invitation: Annotated[str, Field(max_length=100)] = ""


class _Newcomer(BaseModel):
    name: TypedName


def _reseated(moves: dict[str, tuple[str | None, str | None]], race: LiveRace) -> LiveRace:
    """`moves` has the old and new holder of each seat's name. A seat that has changed hands since is left."""
    setup, holders = race.game.weekend.setup, list(race.holders)
    for n, seat in enumerate(setup.seats):
        if seat.name in moves and holders[n] == moves[seat.name][0]:
            holders[n] = moves[seat.name][1]
    return race if race.game.over else race.seated(holders=tuple(holders))


def _change_holders(seasons: Seasons, races: Races, season_id: str, edit: Edit) -> None:
    """Races under way follow suit."""
    before = seasons.get(season_id).season.holders
    season = seasons.change_for_anyone(season_id, edit)
    for round_ in season.rounds:
        moves = {
            name: (before.get(entry.driver), season.holders.get(entry.driver))
            for name, entry in zip(round_.raced_as, round_.line_up, strict=False)
            if before.get(entry.driver) != season.holders.get(entry.driver)
        }
        if round_.race and moves and races.game(round_.race).weekend.setup.online:
            races.change(round_.race, partial(_reseated, moves))


def _invitation_path(request: Request, database: Database, season_id: str) -> str:
    return f"/seasons/{season_id}/drivers#{Invitations(database).issue(season_id, request.state.token)}"


@router.get("/seasons/{season_id}/drivers", include_in_schema=False)
def drivers_page(
    request: Request, database: Database, seasons: Seasons, person: Person, words: Words, season_id: str
) -> Response:
    _, revision, season, owner = seasons.get(season_id)
    path = _invitation_path(request, database, season_id) if owner == person else None
    return page(
        words,
        "season/drivers.html",
        id=season_id,
        season=season,
        people=[driver for driver in season.drivers if driver.driver == PERSON],
        yours=driven_by(season, person),
        organisers=driven_by(season, owner),
        invitation=path and link_to(request, path, words.gettext("The invitation")),
        address=address_of(request, f"/seasons/{season_id}"),
        data={"id": season_id, "revision": revision},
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
    database: Database, seasons: Seasons, races: Races, person: Person, season_id: str, sent: Sent[JoinSeason]
) -> dict[str, str]:
    """Anyone with the invitation, as one driver. The organiser needs none, and may have several."""
    guest = seasons.get(season_id).owner != person
    if guest:
        Invitations(database).require(season_id, sent.invitation)

    def join(season: Championship) -> Championship:
        if guest and driven_by(season, person):
            raise StaleError("You already drive in this championship.")
        if driver_called(season, sent.name) is None:
            # A sheet may list longer names than a race takes, but a new one must fit.
            validated(_Newcomer, {"name": sent.name})
        return with_holder(season, sent.name, person)

    _change_holders(seasons, races, season_id, join)
    return {"id": season_id, "url": f"/seasons/{season_id}"}


@router.delete("/api/seasons/{season_id}/holder", status_code=204)
def free_driver(seasons: Seasons, races: Races, person: Person, season_id: str, name: str) -> None:
    """The organiser, or whoever drives as `name`: frees that driver, and their seat in a race under way."""
    owner = seasons.get(season_id).owner

    def free(season: Championship) -> Championship:
        if person not in (owner, season.holders.get(name)):
            raise NotYoursError("Only the championship’s organiser can do that.")
        return freed(season, name)

    _change_holders(seasons, races, season_id, free)


@router.delete("/api/seasons/{season_id}/driver", status_code=204)
def remove_driver(seasons: Seasons, races: Races, season_id: str, name: str) -> None:
    """The organiser. A driver who has raced is freed and made a reserve."""
    seasons.own(season_id)
    _change_holders(seasons, races, season_id, lambda season: without_driver(season, name))
