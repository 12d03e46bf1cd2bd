"""Driving in a race, and running it. Each route says who may call it."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BeforeValidator, Field
from starlette.concurrency import run_in_threadpool

from formulade.errors import StaleError
from formulade.live import driving, early, proposals
from formulade.live.race import LiveRace
from formulade.live.runner import with_its_dice
from formulade.live.seating import Motion, Unrate
from formulade.play import actions
from formulade.play.clocks import RoundClock
from formulade.play.setup import Driver, TurnSeconds, TypedName
from formulade.reading import Printable, Whole
from formulade.web.context import Person, Races, Sent
from formulade.web.gate.limits import CHAT, limited
from formulade.web.routes.replies import UpdateReply, changed
from formulade.web.routes.schemas import Seen

router = APIRouter(prefix="/api/races/{race_id}", tags=["playing"])

LONGEST_MESSAGE = 300


class Answering(Seen):
    answer: dict[str, Any]


class NewDriver(Seen):
    seat: Whole
    driver: Driver


class Message(Seen):
    text: Annotated[
        str,
        Field(max_length=LONGEST_MESSAGE),
        Printable,
        BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text),
    ]
    name: TypedName | None = None
    """For someone who does not drive. A driver speaks under the seat's name."""


class Pausing(Seen):
    on: bool


class Rewinding(Seen):
    to: Whole


class NewClock(Seen):
    seconds: TurnSeconds | None
    round_clock: RoundClock | None = None


class Vote(Seen):
    proposal: Whole
    agree: bool


@router.post("/answer")
async def answer(races: Races, person: Person, race_id: str, sent: Sent[Answering]) -> UpdateReply:
    """The holder of the seat that is asked."""
    return await changed(
        races,
        race_id,
        person,
        sent,
        lambda race: with_its_dice(driving.answer(race, person, sent.seen, sent.answer)),
    )


@router.post("/orders")
async def give_orders(races: Races, person: Person, race_id: str, sent: Sent[Answering]) -> UpdateReply:
    """A seat's holder: answers the `early` question with a `gear`, or with `moves` in order of preference."""
    return await changed(
        races, race_id, person, sent, lambda r: early.give(r, person, sent.seen, sent.answer)
    )


@router.get("")
def catch_up(
    races: Races, person: Person, race_id: str, seen: Annotated[int, Query(ge=0)] = 0, tv: bool = False
) -> UpdateReply:
    """Anyone: the frames after the first `seen`, and the caller's question if it is their turn."""
    return UpdateReply(races.fresh(race_id), person, seen, tv)


@router.post("/play-on")
async def play_on(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> UpdateReply:
    """The host: more of the bots' turns, when no person is waited for."""
    race = await run_in_threadpool(races.fresh, race_id)
    race.require_owner(person)
    # Slow bots may have gone on meanwhile. That is what was asked for, so it is no conflict.
    with suppress(StaleError):
        race.require_seen(sent.seen)
        if fault := await asyncio.wrap_future(races.runner.wake(race_id)):
            raise fault
    return UpdateReply(races.memory.race(race_id) or race, person, sent.seen)


@router.post("/shown")
def question_shown(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> dict[str, int | None]:
    """A seat's holder: the question is on screen, so the qualifying stopwatch may run."""
    return {"milliseconds": races.question_shown(race_id, person, sent.seen)}


@router.post("/take-back")
async def take_back(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> UpdateReply:
    """Whoever made the last move. Online, only before any die is rolled, and once in a turn."""
    return await changed(
        races, race_id, person, sent, lambda race: driving.take_back(race, person, sent.seen)
    )


@router.post("/chat")
@limited(CHAT)
async def chat(races: Races, person: Person, race_id: str, sent: Sent[Message]) -> UpdateReply:
    """Anyone with the link to an online race. A spectator's words are shown as a spectator's."""
    return await changed(
        races, race_id, person, sent, lambda r: driving.chat(r, person, sent.text, sent.name)
    )


async def _moved(races: Races, race_id: str, person: str, sent: Seen, motion: Motion) -> UpdateReply:
    def decide(race: LiveRace) -> LiveRace:
        proposed = proposals.propose(race, person, motion)
        if isinstance(motion, actions.Rewind):
            race.require_seen(sent.seen)
        return proposed

    return await changed(races, race_id, person, sent, decide)


@router.post("/driver")
async def hand_over(races: Races, person: Person, race_id: str, sent: Sent[NewDriver]) -> UpdateReply:
    """A seat's holder, or the host: hands the car to a bot, or back. From anyone else it is a proposal."""
    return await _moved(races, race_id, person, sent, actions.HandOver(sent.seat, sent.driver))


@router.post("/pause")
async def pause(races: Races, person: Person, race_id: str, sent: Sent[Pausing]) -> UpdateReply:
    """The host. Each turn clock starts afresh when the race goes on, which drivers may also propose."""
    return await _moved(races, race_id, person, sent, actions.Pause(sent.on))


@router.post("/clock")
async def set_clock(races: Races, person: Person, race_id: str, sent: Sent[NewClock]) -> UpdateReply:
    """The host: the time for each turn and each round from now on. From a driver it is a proposal."""
    return await _moved(races, race_id, person, sent, actions.SetClock(sent.seconds, sent.round_clock))


@router.post("/rewind")
async def rewind(races: Races, person: Person, race_id: str, sent: Sent[Rewinding]) -> UpdateReply:
    """The host: back to the start of a recent turn, once everyone else who was racing then has agreed."""
    return await _moved(races, race_id, person, sent, actions.Rewind(sent.to))


@router.post("/unrate")
async def unrate(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> UpdateReply:
    """A driver: the race counts for no rating. After its third round, the other drivers must all agree."""
    return await _moved(races, race_id, person, sent, Unrate())


@router.post("/vote")
async def vote(races: Races, person: Person, race_id: str, sent: Sent[Vote]) -> UpdateReply:
    """Whoever has a say in that proposal. Its proposer withdraws it by not agreeing."""
    return await changed(
        races, race_id, person, sent, lambda r: proposals.vote(r, person, sent.proposal, sent.agree)
    )
