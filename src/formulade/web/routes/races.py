"""Making, playing, downloading and deleting races."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from formulade.engine.car import MAX_CARS
from formulade.reading import Whole, parse_json, validated
from formulade.season.game_record import open_record, record_of_game
from formulade.season.setup import MOST_LAPS, Driver, Seat, Setup, default_seats
from formulade.web.catalogue import Circuits
from formulade.web.context import Body, Races, Upload, Words
from formulade.web.live import now
from formulade.web.render import download, made

router = APIRouter(prefix="/api")


class _NewRace(Setup, frozen=True):
    circuit: str
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    seats: Annotated[list[Seat], Field(min_length=2, max_length=MAX_CARS)]
    position: None = None
    season: None = None
    trial: Literal[False] = False
    ghost: None = None


class _Seen(BaseModel):
    seen: Whole
    """How many frames the sender has had. A stale or repeated request has too few."""


class _Answer(_Seen):
    answer: dict[str, Any]


class _HandOver(_Seen):
    seat: Whole
    driver: Driver


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")


@router.post("/races", status_code=201)
def new_race(races: Races, circuits: Circuits, body: Body) -> dict[str, str]:
    new = validated(_NewRace, body)
    return made(races.create(circuits.board(new.circuit), Setup.model_validate(new.model_dump())))


@router.post("/quick-race", status_code=201)
def quick_race(races: Races, circuits: Circuits, words: Words) -> dict[str, str]:
    return made(races.create(circuits.board("monza"), Setup(seats=default_seats(words.gettext("Player")))))


@router.post("/records", status_code=201)
def upload_record(races: Races, upload: Upload) -> dict[str, str]:
    return made(races.create(*open_record(parse_json(upload))), fresh=False)


@router.post("/races/{race_id}/again", status_code=201)
def race_again(races: Races, race_id: str) -> dict[str, str]:
    weekend = races.game(race_id).weekend
    return made(
        races.create(weekend.board, weekend.setup.model_copy(update={"position": None, "season": None}))
    )


@router.get("/races/{race_id}")
def catch_up(races: Races, race_id: str, seen: Annotated[int, Query(ge=0)] = 0) -> Response:
    return _json(races.update(race_id, seen))


@router.post("/races/{race_id}/answer")
def answer(races: Races, race_id: str, body: Body) -> Response:
    sent = validated(_Answer, body)
    return _json(races.act(race_id, sent.seen, lambda game: game.by_person(sent.answer, now())))


@router.post("/races/{race_id}/play-on")
def play_on(races: Races, race_id: str, body: Body) -> Response:
    return _json(races.act(race_id, validated(_Seen, body).seen, lambda _: None))


@router.post("/races/{race_id}/shown")
def question_shown(races: Races, race_id: str, body: Body) -> dict[str, int | None]:
    return {"milliseconds": races.question_shown(race_id, validated(_Seen, body).seen)}


@router.post("/races/{race_id}/take-back")
def take_back(races: Races, race_id: str, body: Body) -> Response:
    return _json(races.act(race_id, validated(_Seen, body).seen, lambda _: {"take_back": True}))


@router.post("/races/{race_id}/driver")
def hand_over(races: Races, race_id: str, body: Body) -> Response:
    sent = validated(_HandOver, body)
    return _json(races.act(race_id, sent.seen, lambda _: {"seat": sent.seat, "driver": sent.driver}))


@router.get("/races/{race_id}/record")
def record(races: Races, race_id: str) -> Response:
    game = races.game(race_id)
    text = json.dumps(record_of_game(game), separators=(",", ":"))
    return download(text, "application/json", f"{game.weekend.board.name} {race_id[:6]}", "json")


@router.delete("/races/{race_id}", status_code=204)
def delete_race(races: Races, race_id: str) -> None:
    races.delete(race_id)
