"""The review of a race: its page, its figures, and playing on from one of its moments."""

from functools import lru_cache
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from formulade.bots.appraisal import Appraiser
from formulade.bots.reasons import facts_of
from formulade.bots.review import Decision, review
from formulade.engine.race import Race
from formulade.errors import FormuladeError
from formulade.reading import Whole, validated
from formulade.season.game import Game
from formulade.season.game_record import open_record, record_of_game
from formulade.season.setup import PERSON
from formulade.web import boards
from formulade.web.context import Body, Person, Races, Words
from formulade.web.render import made, page

router = APIRouter()

Json = dict[str, Any]

_ONE_AT_A_TIME = Lock()
"""A reload then finds the figures ready, and reviews never crowd out the races in play."""


class _Moment(BaseModel):
    entry: Annotated[Whole, Field(ge=0)]


def _game(races: Races, race_id: str) -> Game:
    return races.game(race_id)


StudiedGame = Annotated[Game, Depends(_game)]


def _race(game: StudiedGame) -> Race:
    if not (game.weekend.setup.coach or game.over):
        raise FormuladeError("This race is driven without the coach, so its review opens when it is over.")
    if game.weekend.race is None:
        raise FormuladeError("Only a race that has started has a review.")
    return game.weekend.race


OpenToReview = Annotated[Race, Depends(_race)]


@router.get("/races/{race_id}/review", include_in_schema=False)
def review_page(game: StudiedGame, race: OpenToReview, words: Words, race_id: str) -> Response:
    seats = zip(game.weekend.setup.seats, game.drivers, strict=True)
    data = {
        "id": race_id,
        "circuit": race.board.name,
        "seats": [
            {"name": seat.name, "colour": seat.colour, "person": PERSON in (seat.driver, driver)}
            for seat, driver in seats
        ],
        "cells": boards.geometry(race.board),
    }
    return page(words, "review.html", data=data, picture=boards.picture(race.board), over=game.over)


# Not async: this takes seconds, and must wait in a worker thread.
@router.get("/api/races/{race_id}/review")
def figures(race: OpenToReview) -> Json:
    with _ONE_AT_A_TIME:
        return _figures(race)


@router.post("/api/races/{race_id}/review/play-on", status_code=201)
def play_on_from(
    game: StudiedGame, race: OpenToReview, races: Races, person: Person, body: Body
) -> dict[str, str]:
    """A new race with the same beginning. It has its own seed, so its dice are fresh."""
    entry, record = validated(_Moment, body).entry, record_of_game(game)
    log = record["log"][:entry]
    question = Race(race.start).after(log).question
    if len(log) < entry or question is None or question.kind == "die":
        raise FormuladeError("No driver had a choice at that point of the race.")
    record["cars"][question.car.seat]["driver"] = PERSON
    return made(races.create(*open_record({**record, "log": log}), owner=person), fresh=False)


@lru_cache(maxsize=16)
def _figures(race: Race) -> Json:
    accounts, appraiser = review(race), Appraiser(race)
    drivers = [
        {
            "seat": car.seat,
            "place": car.place,
            "fate": account.fate,
            "par": account.par,
            "balances": [balance._asdict() for balance in account.balances],
            "mistakes": [_mistake(appraiser, decision) for decision in account.mistakes],
        }
        for car in race.standings
        for account in [accounts[car.seat]]
    ]
    return {"out_cost": appraiser.guide.out_cost, "drivers": drivers}


def _mistake(appraiser: Appraiser, decision: Decision) -> Json:
    race = decision.race
    assert race.question is not None
    car = race.question.car
    return {
        "entry": decision.entry,
        "round": race.round,
        "loss": decision.loss,
        "gear": car.gear,
        "roll": next((event["roll"] for event in race.events if event["type"] == "roll"), None),
        "wear": dict(car.wear),
        "cars": {other.seat: other.cell.id for other in race.cars if other.racing},
        "debris": [cell.id for cell in race.debris],
        "made": facts_of(appraiser, race, decision.made),
        "better": facts_of(appraiser, race, decision.better),
    }
