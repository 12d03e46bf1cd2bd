"""A seat's link, for a guest who has lost their private one.

It moves what that guest holds in one race or championship to whoever opens it, once. It is no token:
nothing else of the guest's goes with it, and the organiser who has seen it can never pass for them.
"""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from formulade.championship.guests import driven_by, handed_on
from formulade.championship.model import Label, ListedDriver
from formulade.errors import BadFileError, StaleError
from formulade.library.invitations import SEAT_LINK_DAYS, Invitations, spent
from formulade.live import seats
from formulade.live.race import LiveRace
from formulade.live.season_races import change_season
from formulade.play.setup import Seat
from formulade.reading import Whole
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Races, Sent, Words
from formulade.web.gate.membership import VIEWER, members_only
from formulade.web.links import link_to
from formulade.web.render import page
from formulade.web.routes.seasons.context import Seasons, at

router = APIRouter(tags=["keys"])


class LostDriver(BaseModel):
    name: Label


class LostSeat(BaseModel):
    seat: Whole


class SeatLink(BaseModel):
    link: str
    qr: str
    """As SVG."""
    member: bool
    """Whether the seat is a club member's, to whom the operator can give back more."""
    days: int = SEAT_LINK_DAYS


class TakeOver(BaseModel):
    secret: Annotated[str, Field(max_length=100)]
    """The part of the link after the #."""


def _guest(holder: str | None, *organisers: str) -> str:
    if holder is None or holder in organisers:
        raise BadFileError("Only a guest’s seat can be given a new link.")
    return holder


def _link(
    request: Request, database: Database, words: Words, path: str, holder: str, secret: str
) -> SeatLink:
    link = link_to(request, f"{path}/seat#{secret}", words.gettext("New link"))
    return SeatLink(link=link.address, qr=link.qr, member=Profiles(database).standing(holder) == "member")


def _lost_holder(database: Database, event_id: str, secret: str, person: str, hosts: tuple[str, ...]) -> str:
    link = Invitations(database).seat_link(event_id, secret)
    if VIEWER.get() == "removed":
        raise members_only()
    if link.by not in hosts or (VIEWER.get() and Profiles(database).standing(link.by) == "removed"):
        raise spent()
    if person == link.by:
        raise StaleError("This link is for your guest. Send it to them.")
    return link.holder


def _name_after(database: Database, person: str, car: ListedDriver | Seat) -> None:
    """A new browser is called as its car is, and so is not asked who it is."""
    if not Profiles(database).of(person) and Profiles(database).standing(person) == "guest":
        name = car.name[:40].strip()
        Profiles(database).change(person, name, car.colour, lambda _: name)


@router.post("/api/seasons/{season_id}/seat-link", status_code=201)
def link_for_driver(
    request: Request,
    database: Database,
    seasons: Seasons,
    person: Person,
    words: Words,
    season_id: str,
    sent: Sent[LostDriver],
) -> SeatLink:
    """An organiser: a link that gives its opener a guest's driver, and their seat in the races under way."""
    stored = seasons.own(season_id)
    holder = _guest(stored.season.holders.get(sent.name), stored.owner, person)
    secret = Invitations(database).issue_seat_link(season_id, holder, person)
    return _link(request, database, words, f"/seasons/{season_id}", holder, secret)


@router.post("/api/races/{race_id}/seat-link", status_code=201)
def link_for_seat(
    request: Request,
    database: Database,
    races: Races,
    person: Person,
    words: Words,
    race_id: str,
    sent: Sent[LostSeat],
) -> SeatLink:
    """The host: a link that gives its opener a guest's seat in this race."""
    race = races.fresh(race_id)
    race.require_owner(person)
    race.game.require_seat(sent.seat)
    holder = _guest(race.holders[sent.seat], race.owner, person)
    secret = Invitations(database).issue_seat_link(race_id, holder, person)
    return _link(request, database, words, f"/races/{race_id}", holder, secret)


@router.get("/seasons/{season_id}/seat", include_in_schema=False)
def driver_link_page(seasons: Seasons, words: Words, season_id: str) -> Response:
    return page(words, "club/seat.html", name=seasons.get(season_id).season.name)


@router.get("/races/{race_id}/seat", include_in_schema=False)
def seat_link_page(races: Races, words: Words, race_id: str) -> Response:
    return page(words, "club/seat.html", name=races.game(race_id).weekend.board.name)


@router.post("/api/seasons/{season_id}/take-over")
def take_over_driver(
    database: Database, seasons: Seasons, races: Races, person: Person, season_id: str, sent: Sent[TakeOver]
) -> dict[str, str]:
    """Anyone with a driver's link, who has no other driver there."""
    old = _lost_holder(database, season_id, sent.secret, person, seasons.get(season_id).organisers)
    change_season(races, seasons, season_id, lambda season: handed_on(season, old, person))
    Invitations(database).withdraw_seat_link(season_id, old)
    season = seasons.get(season_id).season
    _name_after(database, person, season.cars_of(driven_by(season, person)[0])[0])
    return at(season_id)


@router.post("/api/races/{race_id}/take-over")
def take_over_seat(
    database: Database, races: Races, person: Person, race_id: str, sent: Sent[TakeOver]
) -> dict[str, str]:
    """Anyone with a seat's link, who has no other seat there."""
    old = _lost_holder(database, race_id, sent.secret, person, races.fresh(race_id).hosts)

    def take_over(race: LiveRace) -> LiveRace:
        if race.game.over or not race.seats_of(old):
            raise spent()
        if old != person and race.seats_of(person):
            raise StaleError("You already have a seat in this race.")
        return race if old == person else seats.relink(race, old, person)

    race = races.change(race_id, take_over)
    Invitations(database).withdraw_seat_link(race_id, old)
    _name_after(database, person, race.game.weekend.setup.seats[race.seats_of(person)[0]])
    return {"id": race_id, "url": f"/races/{race_id}"}
