"""The seats of an online race: inviting, joining, building a car, freeing a seat, and the start."""

from collections.abc import Sequence
from typing import Annotated, cast

from fastapi import APIRouter, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from formulade.bots.roster import LEVELS
from formulade.library.championships import SeasonLink, season_link
from formulade.library.invitations import Invitations
from formulade.live import seats
from formulade.live.race import LiveRace
from formulade.live.second_cars import WhoHasTwo, with_second_cars
from formulade.play.setup import Colour, Driver, SeatChanges, TypedName
from formulade.reading import Json, Whole
from formulade.records.reader import BuildPoints, Part
from formulade.web.cards.differences import differences
from formulade.web.context import Database, Person, Races, Sent, Words
from formulade.web.gate.membership import VIEWER, is_outsider, members_only
from formulade.web.links import address_of, link_to
from formulade.web.previews import race_preview
from formulade.web.render import page
from formulade.web.routes.replies import UpdateReply, changed
from formulade.web.routes.schemas import Invitation, Seen

router = APIRouter(tags=["lobby"])


class SeatForm(Seen):
    """What is left out stays as it is."""

    name: TypedName | None = None
    colour: Colour | None = None
    build: dict[Part, Whole] | None = None

    def changes(self) -> SeatChanges:
        given = self.model_dump(include={"name", "colour", "build", "driver"}, exclude_none=True)
        return cast(SeatChanges, given)


class Join(SeatForm):
    invitation: Annotated[str, Field(max_length=100)] = ""
    seat: Whole | None = None
    """By default the first that is free."""


class Sitting(SeatForm):
    seat: Whole
    driver: Driver | None = None


class FreeSeat(Seen):
    seat: Whole


class SeatPoints(Seen):
    seat: Whole
    points: BuildPoints | None
    """With null, the rules' own."""


class SecondCars(Seen):
    who: WhoHasTwo


class LobbyData(TypedDict):
    id: str
    host: bool
    listed: bool
    """Whether the viewer, as a member, may join it from the club page."""
    season: SeasonLink | None
    rules: Json
    bots: Sequence[str]


def _invitation_path(request: Request, database: Database, race_id: str) -> str:
    return f"/races/{race_id}/lobby#{Invitations(database).issue(race_id, request.state.token)}"


@router.get("/races/{race_id}/lobby", include_in_schema=False)
def lobby_page(
    request: Request, database: Database, races: Races, person: Person, words: Words, race_id: str
) -> Response:
    race = seats.require_online(races.get(race_id))
    setup, host = race.game.weekend.setup, person in race.hosts
    inviting = host and not is_outsider()
    title = words.gettext("The invitation")
    return page(
        words,
        "lobby.html",
        data=LobbyData(
            id=race_id,
            host=host,
            listed=Invitations(database).needless(race_id, person),
            season=season_link(database, setup),
            rules=setup.rules.model_dump(),
            bots=LEVELS,
        ),
        circuit=race.game.weekend.board.name,
        setup=setup,
        differences=differences(setup.rules.rules(), words),
        may_post=inviting and bool(races.webhooks.allowed),
        posts_to=races.webhooks.host_for(race_id) if inviting else None,
        hook_ended=host and races.webhooks.has_ended(race_id),
        invitation=link_to(request, _invitation_path(request, database, race_id), title)
        if inviting
        else None,
        seated=person in race.people or seats.kept_seat(race, person) is not None,
        address=address_of(request, f"/races/{race_id}"),
        preview=race_preview(request, words, race_id, race),
    )


@router.post("/api/races/{race_id}/invitation")
def invite(request: Request, database: Database, races: Races, person: Person, race_id: str) -> Invitation:
    """The host: the link that lets its holder take a free seat. The invitation is the part after the #."""
    seats.require_online(races.get(race_id)).require_owner(person)
    return Invitation(link=address_of(request, _invitation_path(request, database, race_id)))


@router.delete("/api/races/{race_id}/invitation", status_code=204)
def withdraw_invitation(database: Database, races: Races, person: Person, race_id: str) -> None:
    """The host: the invitations given so far stop working. Those who have a seat keep it."""
    races.get(race_id).require_owner(person)
    Invitations(database).withdraw(race_id)


@router.post("/api/races/{race_id}/join")
async def join(
    database: Database, races: Races, person: Person, race_id: str, sent: Sent[Join]
) -> UpdateReply:
    """Anyone with the invitation, or a seat kept for them. After the start, its name and car stay."""
    outsider, removed = is_outsider(), VIEWER.get() == "removed"

    def decide(race: LiveRace) -> LiveRace:
        kept = seats.kept_seat(seats.require_online(race), person)
        theirs = kept is not None and sent.seat in (None, *race.pair_of(kept))
        if removed or (outsider and not theirs):
            raise members_only()
        if not (theirs or person in race.hosts):
            Invitations(database).require(race_id, sent.invitation, person)
        return seats.join(race, person, sent.seat, sent.changes())

    return await changed(races, race_id, person, sent, decide)


@router.post("/api/races/{race_id}/seat")
async def sit(races: Races, person: Person, race_id: str, sent: Sent[Sitting]) -> UpdateReply:
    """A seat's holder, before the start: its name, colour and car. The host may put a bot in a free one."""
    return await changed(
        races, race_id, person, sent, lambda r: seats.sit(r, person, sent.seat, sent.changes())
    )


@router.post("/api/races/{race_id}/points")
async def give_points(races: Races, person: Person, race_id: str, sent: Sent[SeatPoints]) -> UpdateReply:
    """The host, before the start: the points that a seat's car is built with."""
    return await changed(
        races, race_id, person, sent, lambda r: seats.give_points(r, person, sent.seat, sent.points)
    )


@router.post("/api/races/{race_id}/free-seat")
async def free_seat(races: Races, person: Person, race_id: str, sent: Sent[FreeSeat]) -> UpdateReply:
    """The host, or the seat's holder: frees it for someone with the invitation."""
    return await changed(races, race_id, person, sent, lambda race: seats.free(race, sent.seat, person))


@router.post("/api/races/{race_id}/second-cars")
async def second_cars(races: Races, person: Person, race_id: str, sent: Sent[SecondCars]) -> UpdateReply:
    """The host, before the start: who has two cars. The seats are numbered afresh."""
    return await changed(races, race_id, person, sent, lambda race: with_second_cars(race, person, sent.who))


@router.post("/api/races/{race_id}/start")
async def start(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> UpdateReply:
    """The host. Seats that nobody has taken are left out."""
    return await changed(races, race_id, person, sent, lambda race: seats.start(race, person))
