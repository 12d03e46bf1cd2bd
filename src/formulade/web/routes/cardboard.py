"""The companion for a race on a real board. Each route says who may call it."""

from contextlib import suppress
from time import monotonic
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from formulade.cardboard.actions import Count, TableAction
from formulade.cardboard.messages import CardboardView, LogLine
from formulade.championship.model import Label
from formulade.circuits.layout import Climate
from formulade.engine.car import MAX_CARS
from formulade.engine.dice import Weather
from formulade.errors import NotFoundError
from formulade.library.companions import Companions
from formulade.library.invitations import Invitations
from formulade.live import seats
from formulade.live.audience import Viewer
from formulade.live.cardboard import CardboardListing, CardboardTables
from formulade.play.setup import FEWEST_CARS, MOST_LAPS, Seat, Setup, TurnSeconds
from formulade.reading import Whole, validated
from formulade.records.reader import RulesFile
from formulade.store.failures import DATABASE_REFUSALS
from formulade.store.listings import Listings
from formulade.web.context import Cardboard, Database, Person, Sent
from formulade.web.gate.limits import MAKING, limited
from formulade.web.gate.membership import VIEWER
from formulade.web.links import address_of
from formulade.web.routes import sockets
from formulade.web.routes.schemas import Invitation, Made

router = APIRouter(prefix="/api/cardboard", tags=["cardboard"])


class NewCompanion(BaseModel, use_attribute_docstrings=True):
    name: Label = ""
    seats: Annotated[list[Seat], Field(min_length=FEWEST_CARS, max_length=MAX_CARS)]
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    rules: RulesFile = RulesFile()
    weather: Weather | None = "sun"
    """None to roll for it."""
    climate: Climate = Climate()
    """The weather table that is printed on the board."""
    grid: Literal["die", "given"] = "die"
    own_dice: bool = True
    turn_seconds: TurnSeconds | None = None


class Tap(BaseModel, use_attribute_docstrings=True):
    seen: Annotated[Whole, Field(ge=0)]
    """From the view. If anything has been said since that bears on this action, it gets 409."""
    action: TableAction


class WhichSeat(BaseModel):
    seat: Count


class SeatWanted(WhichSeat):
    invitation: Annotated[str, Field(max_length=100)] = ""


class HostSeat(WhichSeat):
    on: bool = True


def _reply(content: object) -> Response:
    return Response(to_json(content), media_type="application/json")


@router.post("", status_code=201)
@limited(MAKING)
def new_companion(database: Database, person: Person, new: Sent[NewCompanion]) -> Made:
    """Anyone, who becomes its host and may act for every seat."""
    for number, seat in enumerate(new.seats):
        seats.require_new_name(seat.name, (earlier.name for earlier in new.seats[:number]))
    setup = validated(Setup, new.model_dump(exclude={"name", "climate"}))
    made = Companions(database).add(setup, person, [None] * len(new.seats), new.name, new.climate)
    if VIEWER.get():
        Listings(database).set("companion", made)
    return Made(id=made, url=f"/cardboard/{made}")


@router.get("")
def own_companions(tables: Cardboard, person: Person) -> list[CardboardListing]:
    """Anyone: those that they made or drive in, the latest first."""
    return tables.listed(person)


@router.get("/{companion_id}", response_model=CardboardView)
def look(tables: Cardboard, person: Person, companion_id: str) -> Response:
    """Anyone with the link."""
    return _reply(tables.get(companion_id).view(person))


@router.get("/{companion_id}/log", response_model=list[LogLine])
def whole_log(tables: Cardboard, companion_id: str) -> Response:
    """Anyone with the link."""
    return _reply(tables.get(companion_id).companion.lines)


@router.post("/{companion_id}/actions", response_model=CardboardView)
def act(tables: Cardboard, person: Person, companion_id: str, sent: Sent[Tap]) -> Response:
    """A host. Or a driver: for their own car, to order the cars that race, or to undo their last action."""
    return _reply(tables.act(companion_id, person, sent.seen, sent.action).view(person))


@router.post("/{companion_id}/invitation")
def invite_to_table(
    request: Request, database: Database, tables: Cardboard, person: Person, companion_id: str
) -> Invitation:
    """A host: the link that lets its holder take free seats. The invitation is the part after the #."""
    tables.get(companion_id).require_host(person)
    invitation = Invitations(database).issue(companion_id, request.state.token)
    return Invitation(link=address_of(request, f"/cardboard/{companion_id}#{invitation}"))


@router.delete("/{companion_id}/invitation", status_code=204)
def withdraw_table_invitation(
    database: Database, tables: Cardboard, person: Person, companion_id: str
) -> None:
    """A host: the invitations given so far stop working. Those who have a seat keep it."""
    tables.get(companion_id).require_host(person)
    Invitations(database).withdraw(companion_id)


@router.post("/{companion_id}/join", response_model=CardboardView)
def join_table(tables: Cardboard, person: Person, companion_id: str, sent: Sent[SeatWanted]) -> Response:
    """A host, or anyone with the invitation. One person may take several seats."""
    return _reply(tables.join(companion_id, person, sent.seat, sent.invitation).view(person))


@router.post("/{companion_id}/free-seat", response_model=CardboardView)
def free_table_seat(tables: Cardboard, person: Person, companion_id: str, sent: Sent[WhichSeat]) -> Response:
    """A host, or the seat's holder. The car races on."""
    return _reply(tables.free_seat(companion_id, person, sent.seat).view(person))


@router.post("/{companion_id}/host", response_model=CardboardView)
def make_host(tables: Cardboard, person: Person, companion_id: str, sent: Sent[HostSeat]) -> Response:
    """A host: the seat's holder becomes a host too, for as long as they hold a seat, or stops being one."""
    return _reply(tables.make_host(companion_id, person, sent.seat, sent.on).view(person))


@router.delete("/{companion_id}", status_code=204)
def delete_companion(tables: Cardboard, person: Person, companion_id: str) -> None:
    """Whoever made it, or an organiser of its championship, which keeps the result."""
    tables.delete(companion_id, person)


@router.websocket("/{companion_id}/live")
async def live(socket: WebSocket, companion_id: str) -> None:
    """Anyone with the link. Each message is the view, as from `GET`."""
    tables: CardboardTables = socket.app.state.cardboard
    taking_part: set[str] = set()
    with suppress(NotFoundError, *DATABASE_REFUSALS):
        taking_part = (await run_in_threadpool(tables.get, companion_id)).people

    def news(person: str, known: int | None) -> tuple[int, str | None]:
        table = tables.get(companion_id)
        return table.version, None if table.version == known else to_json(table.view(person)).decode()

    async def tell(viewer: Viewer) -> None:
        version, heartbeat = None, 0.0
        while True:
            viewer.woken.clear()
            # It is also woken when someone comes or goes, which changes nothing in the view.
            known = version if monotonic() < heartbeat else None
            version, text = await run_in_threadpool(news, viewer.person, known)
            if text:
                await socket.send_text(text)
                heartbeat = monotonic() + sockets.HEARTBEAT_SECONDS
            await sockets.woken_within(viewer, heartbeat - monotonic())

    await sockets.attend(socket, tables.audience, companion_id, taking_part, tell)
