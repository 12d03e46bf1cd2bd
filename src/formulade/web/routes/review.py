"""The review of a race: its page, its figures, and playing on from one of its moments."""

import json
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from formulade.bots.aim import Aim
from formulade.bots.workload import check_workload
from formulade.engine.race import Race
from formulade.errors import FormuladeError
from formulade.library import boards
from formulade.live.unrating import with_help
from formulade.play.game import Game
from formulade.play.game_record import record_of_game
from formulade.play.setup import PERSON
from formulade.reading import Whole
from formulade.records.writer import record_of
from formulade.web.context import Person, Races, Sent, Words
from formulade.web.gate.limits import HEAVY, MAKING, limited
from formulade.web.jobs.review_jobs import Review, review_figures
from formulade.web.render import page
from formulade.web.routes.board_pictures import board_in_page
from formulade.web.routes.races import race_from_record
from formulade.web.routes.replies import helping
from formulade.workers.pool import LONG_JOBS

router = APIRouter(include_in_schema=False)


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


@router.get("/races/{race_id}/review")
def review_page(
    game: StudiedGame, race: OpenToReview, races: Races, person: Person, words: Words, race_id: str
) -> Response:
    live = races.get(race_id)
    seats = zip(game.weekend.setup.seats, game.drivers, strict=True)
    data = {
        "id": race_id,
        "circuit": race.board.name,
        "seats": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "second": seat.second,
                "person": PERSON in (seat.driver, driver),
            }
            for seat, driver in seats
        ],
        "unrates": with_help(live, person, "review") is not live,
        "cells": boards.geometry(race.board),
    }
    return page(words, "review.html", data=data, over=game.over, **board_in_page(race.board, race_id))


@lru_cache(maxsize=16)
def _figures(race: Race, aim: Aim) -> Review:
    check_workload(race.board, race.start.laps, race.rules)
    return LONG_JOBS.run(review_figures, record_of(race), aim)


@router.get("/api/races/{race_id}/review")
@limited(HEAVY)
def figures(game: StudiedGame, race: OpenToReview, races: Races, person: Person, race_id: str) -> Review:
    with helping(races, race_id, person, "review"):
        return _figures(race, game.weekend.setup.aim)


@router.post("/api/races/{race_id}/review/play-on", status_code=201)
@limited(MAKING)
def play_on_from(
    game: StudiedGame, race: OpenToReview, races: Races, person: Person, race_id: str, moment: Sent[_Moment]
) -> dict[str, str]:
    """A new race with the same beginning. It has its own seed, so its dice are fresh."""
    entry, record = moment.entry, record_of_game(game)
    log = record["log"][:entry]
    question = Race(race.start).after(log).question
    if len(log) < entry or question is None or question.kind == "die":
        raise FormuladeError("No driver had a choice at that point of the race.")
    record["cars"][question.car.seat]["driver"] = PERSON
    # The copy has the coach, in the same position.
    races.commit(race_id, lambda live: with_help(live, person, "review"))
    return race_from_record(races, person, json.dumps({**record, "log": log}).encode(), race.board)
