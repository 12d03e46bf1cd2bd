"""Making, downloading and deleting races."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field
from sqlalchemy import Connection

from formulade.circuits.board_file import read_board
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError
from formulade.live import rematch, seats
from formulade.live.races import LiveRaces
from formulade.live.unrating import require_deletable
from formulade.play.game_record import record_of_game
from formulade.play.setup import FEWEST_CARS, MOST_LAPS, Seat, Setup
from formulade.reading import MAX_FILE_BYTES, Whole
from formulade.store.listings import Listings
from formulade.web.context import Circuits, Person, Races, Sent, Upload
from formulade.web.gate.limits import HEAVY, MAKING, limited
from formulade.web.gate.membership import VIEWER
from formulade.web.jobs.record_jobs import opened_record
from formulade.web.render import download, made
from formulade.web.routes.schemas import Made
from formulade.workers.pool import SHORT_JOBS

router = APIRouter(prefix="/api", tags=["races"])


class NewRace(Setup, frozen=True):
    circuit: str
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    seats: Annotated[list[Seat], Field(min_length=FEWEST_CARS, max_length=MAX_CARS)]
    position: None = None
    season: None = None
    trial: Literal[False] = False
    quick: Literal[False] = False
    daily: None = None
    ghost: None = None
    open_seats: Annotated[list[Whole], Field(max_length=MAX_CARS, default_factory=list)]
    """In an online race, those left for guests."""


def _on_the_club_page(db: Connection, race_id: str) -> None:
    Listings(db).set("race", race_id)


@router.post("/races", status_code=201, response_model=Made)
@limited(MAKING)
def new_race(races: Races, person: Person, circuits: Circuits, new: Sent[NewRace]) -> dict[str, str]:
    """Anyone, who becomes its host. A bot that is given no build chooses its own."""
    if (new.open_seats or new.turn_seconds or new.round_clock) and not new.online:
        raise BadFileError("Only an online race has open seats or a turn clock.")
    for number, seat in enumerate(new.seats):
        seats.require_new_name(seat.name, (earlier.name for earlier in new.seats[:number]))
    holders = [None if set(new.pair_of(n)) & set(new.open_seats) else person for n in range(len(new.seats))]
    board, setup = circuits.board(new.circuit), Setup.model_validate(new.model_dump())
    for_the_club = _on_the_club_page if VIEWER.get() and None in holders else None
    return made(races.create(board, setup, owner=person, holders=holders, alongside=for_the_club))


def race_from_record(races: LiveRaces, person: str, record: bytes, on: Board | None = None) -> dict[str, str]:
    """`on` is the record's board with its picture, which no record has."""
    board, setup, actions = SHORT_JOBS.run(opened_record, record)
    return made(races.create(on or read_board(board), setup, actions, owner=person), fresh=False)


@router.post("/records", status_code=201, include_in_schema=False)
@limited(MAKING, HEAVY, body=MAX_FILE_BYTES)
def upload_record(races: Races, person: Person, upload: Upload) -> dict[str, str]:
    return race_from_record(races, person, upload)


@router.post("/races/{race_id}/again", status_code=201, response_model=Made)
@limited(MAKING)
def race_again(races: Races, person: Person, race_id: str) -> dict[str, str]:
    """Anyone: the same set-up as a new race of their own. Those who raced online share one rematch."""
    return made(rematch.race_again(races, race_id, person))


@router.get("/races/{race_id}/record", response_model=dict[str, Any])
def record(races: Races, race_id: str) -> Response:
    """Anyone: the race so far, as the record that `formulade replay` and `verify` read."""
    game = races.game(race_id)
    text = json.dumps(record_of_game(game), separators=(",", ":"))
    return download(text, "application/json", f"{game.weekend.board.name} {race_id[:6]}", "json")


@router.delete("/races/{race_id}", status_code=204)
def delete_race(races: Races, person: Person, race_id: str) -> None:
    """The host, but not while they are racing others for a rating."""
    race = races.fresh(race_id)
    race.require_owner(person)
    require_deletable(race, person)
    races.delete(race_id)
