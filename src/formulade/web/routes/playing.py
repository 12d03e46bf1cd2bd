"""Playing a race: answers, seats, chat, and what only the host may do. Each route says who may call it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import BeforeValidator, Field

from formulade.errors import IllegalAnswerError, NotYoursError, StaleError
from formulade.live.race import LiveRace
from formulade.live.races import Change, now
from formulade.live.updates import reply
from formulade.play.game import MOST_MESSAGES
from formulade.play.setup import Driver, TypedName
from formulade.reading import Printable, Whole
from formulade.store.races import moved_on
from formulade.web.context import Person, Races, Sent, Waited
from formulade.web.gate.limits import CHAT, limited
from formulade.web.schemas import Seen, Update

router = APIRouter(prefix="/api/races/{race_id}", tags=["playing"])

LONGEST_MESSAGE = 300


class Answer(Seen):
    answer: dict[str, Any]


class HandOver(Seen):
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
    """A spectator's. A driver speaks under the seat's name."""


class Pause(Seen):
    on: bool


class Rewind(Seen):
    to: Whole


@router.get("", response_model=Update)
def catch_up(races: Races, person: Person, race_id: str, seen: Annotated[int, Query(ge=0)] = 0) -> Response:
    """Anyone: the frames after the first `seen`, and the caller's question if it is their turn."""
    return reply(races.fresh(race_id), person, seen)


@router.post("/answer", response_model=Update)
def answer(races: Races, person: Person, race_id: str, sent: Sent[Answer], waited: Waited) -> Response:
    """The holder of the seat that is asked."""

    def decide(race: LiveRace) -> Change:
        race.require_holder(person)
        if race.game.paused:
            raise StaleError("The race is paused.")
        if not (asked := race.question_for(person)):
            race.require_seen(sent.seen)
            if race.questions:
                raise NotYoursError("It is not your turn.")
            raise IllegalAnswerError("The race is not waiting for a person’s answer.")
        race.require_seen(sent.seen, asked[0])
        return Change([asked[1].by_person(sent.answer, now() - waited)])

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/play-on", response_model=Update)
def play_on(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> Response:
    """The host: more of the bots' turns, when no person is waited for."""

    def decide(race: LiveRace) -> Change:
        race.require_owner(person)
        race.require_seen(sent.seen)
        return Change()

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/shown")
def question_shown(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> dict[str, int | None]:
    """A seat's holder: the question is on screen, so the qualifying stopwatch may run."""
    return {"milliseconds": races.question_shown(race_id, person, sent.seen)}


@router.post("/take-back", response_model=Update)
def take_back(races: Races, person: Person, race_id: str, sent: Sent[Seen]) -> Response:
    """Whoever made the last move."""

    def decide(race: LiveRace) -> Change:
        race.require_holder(person, race.game.undo.last_mover)
        race.require_seen(sent.seen)
        if race.game.paused:
            raise StaleError("The race is paused.")
        if any(deadline.at <= now() for deadline in race.undo_by.values()):
            raise IllegalAnswerError("That turn’s time is up, so its move stands.")
        return Change([{"take_back": True}])

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/driver", response_model=Update)
def hand_over(races: Races, person: Person, race_id: str, sent: Sent[HandOver]) -> Response:
    """A seat's holder, or the host for a free seat: hands the car to a bot, or takes it back."""

    def decide(race: LiveRace) -> Change:
        race.require_charge_of(person, sent.seat)
        if race.game.drivers[sent.seat] == sent.driver and not race.game.over:
            raise moved_on()
        return Change([{"seat": sent.seat, "driver": sent.driver}])

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/chat", response_model=Update)
@limited(CHAT)
def chat(races: Races, person: Person, race_id: str, sent: Sent[Message]) -> Response:
    """Anyone with the link to an online race. A spectator's words are shown as a spectator's."""

    def decide(race: LiveRace) -> Change:
        setup, seat = race.game.weekend.setup, next(iter(race.seats_of(person)), None)
        if not setup.online:
            raise NotYoursError("Only an online race has a chat.")
        if seat is None and person != race.owner and race.game.messages >= MOST_MESSAGES // 2:
            raise NotYoursError("The rest of this race’s chat is kept for its drivers.")
        name = sent.name if seat is None else setup.seats[seat].name
        return Change([{"chat": sent.text, "name": name, "seat": seat}])

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/pause", response_model=Update)
def pause(races: Races, person: Person, race_id: str, sent: Sent[Pause]) -> Response:
    """The host. Each turn clock starts afresh when the race goes on."""

    def decide(race: LiveRace) -> Change:
        race.require_owner(person)
        return Change([{"pause": sent.on, "at": now()}] if sent.on != race.game.paused else [])

    return reply(races.change(race_id, decide), person, sent.seen)


@router.post("/rewind", response_model=Update)
def rewind(races: Races, person: Person, race_id: str, sent: Sent[Rewind]) -> Response:
    """The host: back to the start of a recent turn. Everyone is told, and the record says so."""

    def decide(race: LiveRace) -> Change:
        race.require_owner(person)
        race.require_seen(sent.seen)
        return Change([{"rewind": sent.to}])

    return reply(races.change(race_id, decide), person, sent.seen)
