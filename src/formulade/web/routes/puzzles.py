"""Puzzles, played on the race screen. A page is sent the position, and the answer only in return for one."""

import json
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from sqlalchemy import Engine
from typing_extensions import TypedDict

from formulade.bots.coaching.facts import Facts, recounted
from formulade.bots.coaching.judges import Measure, asked
from formulade.bots.coaching.puzzles import PuzzleAnswer, PuzzleTheme
from formulade.bots.coaching.shortcomings import shortcoming
from formulade.engine.answers import chosen
from formulade.engine.race import Race
from formulade.library import boards
from formulade.library.puzzle_supply import Difficulty, SuppliedPuzzle
from formulade.library.puzzles import OwnPuzzle, PuzzleProgress, Puzzles
from formulade.live.frames import frame
from formulade.live.messages import Frame, Prompt
from formulade.live.prompts import prompt, reasons_by_cell
from formulade.play.game import Game
from formulade.play.rivals import field_round
from formulade.play.setup import PERSON, Seat, Setup
from formulade.web.context import Database, Person, Sent, Words, You
from formulade.web.render import page
from formulade.web.routes.race_data import RaceFacts, race_facts

router = APIRouter(include_in_schema=False)


class PosedPuzzle(TypedDict):
    id: str
    goal: Measure
    frame: Frame
    """With the events of the round so far."""
    prompt: Prompt


class PuzzleData(RaceFacts):
    view: None
    rules_page: str
    puzzle: PosedPuzzle


class PuzzleTry(BaseModel):
    answer: dict[str, Any]


class PuzzleVerdict(TypedDict):
    given: PuzzleAnswer
    best: PuzzleAnswer
    other: PuzzleAnswer
    """The wrong answer to set against the best: the one given, or else the puzzle's own mistake."""
    theme: PuzzleTheme
    level: str | None
    """The weakest bot that solves it. None for a person's own mistake."""
    counted: bool
    run: int


def home_card(database: Engine, person: str) -> PuzzleProgress:
    """Also for a person's own page."""
    return Puzzles(database, person).progress()


def _puzzle(database: Database, person: Person, puzzle_id: str) -> SuppliedPuzzle | OwnPuzzle:
    return Puzzles(database, person).get(puzzle_id)


AnyPuzzle = Annotated[SuppliedPuzzle | OwnPuzzle, Depends(_puzzle)]


def _level(rival: Seat) -> str:
    """A bot shows its own level. Another person is asked nothing here."""
    return "champion" if rival.driver == PERSON else rival.driver


def _game(database: Database, you: You, puzzle: AnyPuzzle) -> Game:
    """Stopped at the question, which is the only one that a person is asked."""
    board = Puzzles(database, you.person).board_of(puzzle)
    *earlier, race = puzzle.position.moments(board)
    own = asked(race).car.seat
    if isinstance(puzzle, OwnPuzzle):
        seats = list(puzzle.seats)
    else:
        driver = Seat(name=you.name, colour=you.colour)
        seats = [Seat(**each._asdict()) for each in field_round("champion", [driver], len(race.cars) - 1)]
        seats.insert(own, driver)
    game = Game.begin(board, Setup(seats=seats, laps=race.laps, coach=False), seed="")
    return replace(
        game,
        weekend=replace(game.weekend, garage=race.start, race=race, grid=tuple(range(len(seats)))),
        drivers=tuple(PERSON if n == own else _level(seat) for n, seat in enumerate(seats)),
        events=tuple(event for moment in (*earlier, race) for event in moment.events),
    )


PuzzleGame = Annotated[Game, Depends(_game)]


@router.get("/puzzles")
def next_puzzle(database: Database, person: Person, difficulty: Difficulty | None = None) -> Response:
    puzzle_id = Puzzles(database, person).progress().next(difficulty)
    return RedirectResponse(f"/puzzles/{puzzle_id}{f'?difficulty={difficulty}' if difficulty else ''}", 303)


@router.get("/puzzles/{puzzle_id}")
def puzzle_page(
    words: Words, puzzle: AnyPuzzle, game: PuzzleGame, puzzle_id: str, difficulty: Difficulty | None = None
) -> Response:
    board = game.weekend.board
    data: PuzzleData = {
        **race_facts(board, game.weekend.setup),
        "view": None,
        "rules_page": "/how-to-play",
        "puzzle": {
            "id": puzzle_id,
            "goal": puzzle.goal,
            "frame": json.loads(frame(None, game)),
            "prompt": prompt(game),
        },
    }
    graded = puzzle.difficulty if isinstance(puzzle, SuppliedPuzzle) else None
    return page(
        words, "puzzles/page.html", data=data, picture=boards.scenery(board), graded=graded, chosen=difficulty
    )


@router.get("/api/puzzles/{puzzle_id}/reasons")
def why_not_in_puzzle(game: PuzzleGame) -> dict[str, Any]:
    return reasons_by_cell(game)


def _shown(race: Race, word: PuzzleAnswer, best: Facts) -> PuzzleAnswer:
    """With a gear's odds as the lever gave them, and no shortcoming that those would belie."""
    if word["facts"]["kind"] != "gear":
        return word
    facts = recounted(race, word["facts"])
    flaw = word["shortcoming"] and shortcoming(race.board, facts, best, 0)
    return {**word, "facts": facts, "shortcoming": flaw}


@router.post("/api/puzzles/{puzzle_id}/answer")
def answer_puzzle(
    database: Database, person: Person, puzzle: AnyPuzzle, puzzle_id: str, sent: Sent[PuzzleTry]
) -> PuzzleVerdict:
    puzzles = Puzzles(database, person)
    race = puzzle.position.moments(puzzles.board_of(puzzle))[-1]
    given = puzzle.word_on(chosen(asked(race), sent.answer).answer)
    right = given["grade"] == "good"
    counted = puzzles.note(puzzle_id, right)
    best = _shown(race, puzzle.answers[0], puzzle.answers[0]["facts"])
    return {
        "given": _shown(race, given, best["facts"]),
        "best": best,
        "other": _shown(race, puzzle.word_on(puzzle.mistake) if right else given, best["facts"]),
        "theme": puzzle.theme,
        "level": puzzle.level if isinstance(puzzle, SuppliedPuzzle) else None,
        "counted": counted,
        "run": puzzles.progress().run,
    }
