"""The guided first lap. The page keeps the learner's answers, so the server stores nothing."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from formulade.circuits.lookup import built_in
from formulade.engine.answers import Answer
from formulade.errors import NotFoundError
from formulade.library import boards
from formulade.live.frames import frame
from formulade.live.messages import Frame, Prompt
from formulade.live.prompts import prompt, reasons_by_cell
from formulade.play.first_lap import CIRCUIT, LESSONS, first_race, school
from formulade.play.lesson import Attempt
from formulade.play.setup import Setup
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Races, Sent, Words, You
from formulade.web.gate.limits import MAKING, limited
from formulade.web.render import made, page
from formulade.web.routes.race_data import RaceFacts, race_facts

router = APIRouter(include_in_schema=False)


class Answers(BaseModel):
    answers: Annotated[list[dict[str, Any]], Field(max_length=10)]


class LessonSoFar(TypedDict):
    frames: list[Frame]
    prompt: Prompt | None
    """None once the lesson is passed, or a mistake has been played out."""
    wanted: list[Answer]
    mistake: str | None


class FirstLapData(RaceFacts):
    view: None
    lessons: list[str]
    rules_page: str
    """Where the rule cards are, as it is no stored race."""


def _school(database: Database, person: Person, words: Words) -> Setup:
    """The lessons ask for no name."""
    return school(Profiles(database).name_of(person) or words.gettext("Learner"))


_School = Annotated[Setup, Depends(_school)]


@router.get("/learn")
def first_lap(words: Words, setup: _School) -> Response:
    board = built_in(CIRCUIT)
    data: FirstLapData = {
        **race_facts(board, setup),
        "view": None,
        "lessons": list(LESSONS),
        "rules_page": "/how-to-play",
    }
    return page(words, "first_lap.html", data=data, picture=boards.picture(board))


def _attempt(setup: _School, name: str, sent: Sent[Answers]) -> Attempt:
    if name not in LESSONS:
        raise NotFoundError("There is no such lesson.")
    return Attempt(built_in(CIRCUIT), setup, LESSONS[name], sent.answers)


@router.post("/api/lessons/{name}")
def attempt_lesson(attempt: Annotated[Attempt, Depends(_attempt)]) -> LessonSoFar:
    games = attempt.games
    return {
        "frames": [json.loads(frame(*pair)) for pair in zip([None, *games], games, strict=False)],
        "prompt": None if attempt.over else prompt(attempt.game),
        "wanted": attempt.wanted(),
        "mistake": attempt.mistake,
    }


@router.post("/api/lessons/{name}/reasons")
def why_not_in_lesson(attempt: Annotated[Attempt, Depends(_attempt)]) -> dict[str, Any]:
    return reasons_by_cell(attempt.game)


@router.post("/api/first-race", status_code=201)
@limited(MAKING)
def start_first_race(races: Races, you: You) -> dict[str, str]:
    return made(races.create(built_in(CIRCUIT), first_race(you.name, you.colour), owner=you.person))
