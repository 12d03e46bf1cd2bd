"""Making, downloading and deleting races."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError
from formulade.reading import Whole, parse_json, validated
from formulade.season.game_record import open_record, record_of_game
from formulade.season.setup import FEWEST_CARS, MOST_LAPS, Seat, Setup, default_seats
from formulade.web.catalogue import Circuits
from formulade.web.context import Body, Database, Person, Races, Upload, Words
from formulade.web.invitations import Invitations
from formulade.web.render import download, made

router = APIRouter(prefix="/api", tags=["races"])


class _NewRace(Setup, frozen=True):
    circuit: str
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    seats: Annotated[list[Seat], Field(min_length=FEWEST_CARS, max_length=MAX_CARS)]
    position: None = None
    season: None = None
    trial: Literal[False] = False
    ghost: None = None
    open_seats: Annotated[list[Whole], Field(max_length=MAX_CARS, default_factory=list)]
    """In an online race, those left for guests."""


@router.post("/races", status_code=201)
def new_race(races: Races, person: Person, circuits: Circuits, body: Body) -> dict[str, str]:
    new = validated(_NewRace, body)
    if (new.open_seats or new.turn_seconds) and not new.online:
        raise BadFileError("Only an online race has open seats or a turn clock.")
    holders = [None if seat in new.open_seats else person for seat in range(len(new.seats))]
    return made(
        races.create(
            circuits.board(new.circuit), Setup.model_validate(new.model_dump()), owner=person, holders=holders
        )
    )


@router.post("/quick-race", status_code=201)
def quick_race(races: Races, person: Person, circuits: Circuits, words: Words) -> dict[str, str]:
    return made(
        races.create(
            circuits.board("monza"), Setup(seats=default_seats(words.gettext("Player"))), owner=person
        )
    )


@router.post("/records", status_code=201)
def upload_record(races: Races, person: Person, upload: Upload) -> dict[str, str]:
    return made(races.create(*open_record(parse_json(upload)), owner=person), fresh=False)


@router.post("/races/{race_id}/again", status_code=201)
def race_again(races: Races, person: Person, race_id: str) -> dict[str, str]:
    """Anyone: the same set-up as a new race of their own. An online one's host keeps the same drivers."""
    race = races.get(race_id)
    board, setup = race.game.weekend.board, race.game.weekend.setup
    setup = setup.model_copy(update={"position": None, "season": None})
    others = race.holders if person == race.owner else [person if h == person else None for h in race.holders]
    return made(races.create(board, setup, owner=person, holders=others if setup.online else None))


@router.get("/races/{race_id}/record")
def record(races: Races, race_id: str) -> Response:
    game = races.game(race_id)
    text = json.dumps(record_of_game(game), separators=(",", ":"))
    return download(text, "application/json", f"{game.weekend.board.name} {race_id[:6]}", "json")


@router.delete("/races/{race_id}", status_code=204)
def delete_race(database: Database, races: Races, person: Person, race_id: str) -> None:
    races.get(race_id).require_owner(person)
    races.delete(race_id)
    Invitations(database).withdraw(race_id)
