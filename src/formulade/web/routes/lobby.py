"""The seats of an online race: inviting, joining, building a car, freeing a seat, and the start."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from formulade.bots.roster import LEVELS
from formulade.errors import IllegalAnswerError, NotFoundError, StaleError
from formulade.library.invitations import Invitations
from formulade.live.race import LiveRace
from formulade.live.races import Change
from formulade.live.updates import reply
from formulade.play.game import Action
from formulade.play.setup import FEWEST_CARS, PERSON, Colour, Driver, TypedName
from formulade.reading import Whole
from formulade.records.reader import Part
from formulade.web.context import Database, Person, Races, Sent, Words
from formulade.web.differences import differences
from formulade.web.links import address_of, link_to
from formulade.web.render import page
from formulade.web.schemas import Invitation, Seen, Update

router = APIRouter(tags=["lobby"])


class Entry(Seen):
    """What is left out stays as it is."""

    name: TypedName | None = None
    colour: Colour | None = None
    build: dict[Part, Whole] | None = None


class Join(Entry):
    invitation: Annotated[str, Field(max_length=100)] = ""
    seat: Whole | None = None
    """By default the first that is free."""


class Sit(Entry):
    seat: Whole
    driver: Driver | None = None


class FreeSeat(Seen):
    seat: Whole


def _online(race: LiveRace) -> LiveRace:
    if not race.game.weekend.setup.online:
        raise NotFoundError("This race is played at one screen, so it has no invitation.")
    return race


def _sitting(race: LiveRace, seat: int, entry: Entry, driver: str | None) -> Action:
    changes = entry.model_dump(include={"name", "colour", "build"}, exclude_none=True)
    if race.game.weekend.setup.season:
        # The championship knows its drivers by name.
        changes.pop("name", None)
    return {"sit": seat, "as": {**changes, **({"driver": driver} if driver else {})}}


def _invitation_path(request: Request, database: Database, race_id: str) -> str:
    return f"/races/{race_id}/lobby#{Invitations(database).issue(race_id, request.state.token)}"


@router.get("/races/{race_id}/lobby", include_in_schema=False)
def lobby_page(
    request: Request, database: Database, races: Races, person: Person, words: Words, race_id: str
) -> Response:
    race = _online(races.get(race_id))
    setup, host = race.game.weekend.setup, race.owner == person
    title = words.gettext("The invitation")
    return page(
        words,
        "lobby.html",
        data={
            "id": race_id,
            "host": host,
            "season": setup.season and setup.season.model_dump(),
            "rules": setup.rules.model_dump(),
            "bots": LEVELS,
        },
        circuit=race.game.weekend.board.name,
        setup=setup,
        differences=differences(setup.rules.rules(), words),
        may_post=host and bool(request.app.state.webhooks.allowed),
        posts_to=request.app.state.webhooks.host_for(race_id) if host else None,
        invitation=link_to(request, _invitation_path(request, database, race_id), title) if host else None,
        address=address_of(request, f"/races/{race_id}"),
    )


@router.post("/api/races/{race_id}/invitation")
def invite(request: Request, database: Database, races: Races, person: Person, race_id: str) -> Invitation:
    """The host: the link that lets its holder take a free seat. The invitation is the part after the #."""
    _online(races.get(race_id)).require_owner(person)
    return Invitation(link=address_of(request, _invitation_path(request, database, race_id)))


@router.delete("/api/races/{race_id}/invitation", status_code=204)
def withdraw_invitation(database: Database, races: Races, person: Person, race_id: str) -> None:
    """The host: the invitations given so far stop working. Those who have a seat keep it."""
    races.get(race_id).require_owner(person)
    Invitations(database).withdraw(race_id)


@router.post("/api/races/{race_id}/join", response_model=Update)
def join(database: Database, races: Races, person: Person, race_id: str, sent: Sent[Join]) -> Response:
    """Anyone with the invitation: takes a free seat. After the start, its name and car stay as they are."""
    if _online(races.get(race_id)).owner != person:
        Invitations(database).require(race_id, sent.invitation)

    def decide(race: LiveRace) -> Change:
        if race.owner != person and race.seats_of(person):
            raise StaleError("You already have a seat in this race.")
        free = [seat for seat in race.seats_of(None) if sent.seat in (None, seat)]
        if not free or race.game.over:
            raise StaleError("There is no such seat free any more.")
        actions = [_sitting(race, free[0], sent, PERSON)] if race.game.in_lobby else []
        if not race.game.in_lobby and race.game.drivers[free[0]] != PERSON:
            actions.append({"seat": free[0], "driver": PERSON})
        return Change(actions, race.holders_with(free[0], person))

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/api/races/{race_id}/seat", response_model=Update)
def sit(races: Races, person: Person, race_id: str, sent: Sent[Sit]) -> Response:
    """A seat's holder, before the start: its name, colour and car. The host may put a bot in a free one."""

    def decide(race: LiveRace) -> Change:
        race.require_charge_of(person, sent.seat)
        return Change([_sitting(race, sent.seat, sent, sent.driver)], race.holders_with(sent.seat, person))

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/api/races/{race_id}/free-seat", response_model=Update)
def free_seat(races: Races, person: Person, race_id: str, sent: Sent[FreeSeat]) -> Response:
    """The host, or the seat's holder: frees it for someone with the invitation."""

    def decide(race: LiveRace) -> Change:
        if person != race.owner:
            race.require_holder(person, sent.seat)
        _online(race).game.require_seat(sent.seat)
        emptied = [{"sit": sent.seat, "as": {"driver": PERSON, "build": None}}] if race.game.in_lobby else []
        return Change(emptied, race.holders_with(sent.seat, None))

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/api/races/{race_id}/start", response_model=Update)
def start(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> Response:
    """The host. Seats that nobody has taken are left out."""

    def decide(race: LiveRace) -> Change:
        race.require_owner(person)
        taken = [seat for seat, holder in enumerate(race.holders) if holder]
        if len(taken) < FEWEST_CARS:
            raise IllegalAnswerError("A race needs two cars at least. Wait for a guest, or add a bot.")
        return Change([{"start": taken}], tuple(race.holders[seat] for seat in taken))

    return reply(races.change(race_id, decide), person, sent.seen)
