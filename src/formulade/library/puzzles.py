"""A person's puzzles: those made of their own mistakes, how they have done, and which comes next."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import BaseModel, Field
from sqlalchemy import Connection, Engine

from formulade.bots.coaching.puzzles import Puzzle
from formulade.bots.roster import LEVELS
from formulade.circuits.board_file import read_board
from formulade.circuits.lookup import built_in
from formulade.engine.board import Board
from formulade.errors import NotFoundError
from formulade.library.driving_ratings import driving_rating
from formulade.library.puzzle_supply import DIFFICULTIES, Difficulty, SuppliedPuzzle, supply
from formulade.play.setup import Seat
from formulade.reading import Json
from formulade.store.database import lock, writing
from formulade.store.documents import OwnDocuments

MOST_MISTAKES = 30
"""For each person. The oldest make way."""
RETURNS_AFTER = 3
"""Other puzzles. Any sooner, and the answer would be remembered and not found."""
_STEPS, _STEPS_LOST = 4, 2
"""To each difficulty. A right answer gains one, so a person settles where they solve two in three."""


class OwnPuzzle(Puzzle, frozen=True):
    seats: list[Seat]
    board: str
    """The id of its copy, which has no picture: that stays with those who have the circuit or the race."""


class KeptMistake(BaseModel):
    board: str
    due: int | None = 0
    """After so many tries in all. None once it is solved."""


class PuzzleProgress(BaseModel):
    start: int = Field(0, exclude=True)
    """The difficulty that their driving rating suggests, until they have a `step`."""
    tries: int = 0
    solved: int = 0
    run: int = 0
    """Solved in a row."""
    best_run: int = 0
    mended: int = 0
    """Own mistakes that were put right."""
    step: int | None = None
    """None until a supplied puzzle is tried."""
    tried: dict[str, bool] = {}
    """The supplied ones, the latest last, and whether each was solved."""
    mistakes: dict[str, KeptMistake] = {}
    """The oldest first."""

    @property
    def unsolved(self) -> int:
        return sum(each.due is not None for each in self.mistakes.values())

    @property
    def due(self) -> list[str]:
        """The latest first."""
        kept = reversed(self.mistakes.items())
        return [key for key, each in kept if each.due is not None and each.due <= self.tries]

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.start if self.step is None else self.step // _STEPS]

    def next(self, chosen: Difficulty | None = None) -> str:
        """A mistake that is due, unless a difficulty is chosen. Others repeat only once all are tried."""
        if self.due and not chosen:
            return self.due[0]
        level = DIFFICULTIES.index(chosen or self.difficulty)
        offered = {key: each for key, each in supply().items() if chosen in (None, each.difficulty)}
        if fresh := [each for key, each in offered.items() if key not in self.tried]:
            return min(fresh, key=lambda each: abs(DIFFICULTIES.index(each.difficulty) - level)).id
        return next(key for key in self.tried if key in offered)

    def note_supplied(self, puzzle: SuppliedPuzzle, right: bool) -> bool:
        """Whether it counted: only a first try does, until the supply has been gone through."""
        if puzzle.id in self.tried and puzzle.id not in (self.next(each) for each in DIFFICULTIES):
            return False
        self.tried.pop(puzzle.id, None)
        self.tried[puzzle.id] = right
        step = self.start * _STEPS if self.step is None else self.step
        above = DIFFICULTIES.index(puzzle.difficulty) - step // _STEPS
        # Solving an easier one says nothing of the level, nor does failing a harder one.
        if right and above >= 0:
            step += 1
        elif not right and above <= 0:
            step -= _STEPS_LOST
        self.step = min(max(step, 0), len(DIFFICULTIES) * _STEPS - 1)
        self._count(right)
        return True

    def note_mistake(self, puzzle_id: str, right: bool) -> bool:
        """Whether it counted: a second go, with the answer just seen, does not."""
        if puzzle_id not in self.due:
            return False
        self._count(right)
        self.mended += right
        # The one just solved stays for now, so that its page can be reloaded.
        self.mistakes = {key: each for key, each in self.mistakes.items() if each.due is not None}
        self.mistakes[puzzle_id].due = None if right else self.tries + RETURNS_AFTER
        return True

    def _count(self, right: bool) -> None:
        self.tries += 1
        self.solved += right
        self.run = self.run + 1 if right else 0
        self.best_run = max(self.best_run, self.run)


class Puzzles:
    """As one person sees them."""

    def __init__(self, database: Engine | Connection, person: str) -> None:
        self._database, self._person = database, person
        self._progress = OwnDocuments(database, "puzzles", person)
        self._mistakes = OwnDocuments(database, "puzzle", person)
        self._boards = OwnDocuments(database, "puzzle-board", person)
        self._id = self._progress.id_for("puzzles")

    def progress(self) -> PuzzleProgress:
        found, rating = self._progress.find(self._id), driving_rating(self._database, self._person)
        start = LEVELS.index(rating.level) * len(DIFFICULTIES) // len(LEVELS) if rating else 0
        return PuzzleProgress(**(found.content if found else {}), start=start)

    def get(self, puzzle_id: str) -> SuppliedPuzzle | OwnPuzzle:
        if puzzle_id in supply():
            return supply()[puzzle_id]
        if (found := self._mistakes.find(puzzle_id)) and self._mistakes.owns(found):
            return OwnPuzzle.model_validate(found.content)
        raise NotFoundError(
            "This puzzle is not here. One made from a mistake is private, and goes once solved."
        )

    def board_of(self, puzzle: SuppliedPuzzle | OwnPuzzle) -> Board:
        if isinstance(puzzle, SuppliedPuzzle):
            return built_in(puzzle.circuit)
        return read_board(self._boards.get(puzzle.board).content["board"])

    def note(self, puzzle_id: str, right: bool) -> bool:
        """Whether the try counted."""
        with self._changing() as progress:
            if puzzle_id in supply():
                return progress.note_supplied(supply()[puzzle_id], right)
            return progress.note_mistake(puzzle_id, right)

    def keep_mistakes(self, race_id: str, board: Json, seats: list[Seat], puzzles: Sequence[Puzzle]) -> None:
        """The worst first, and the board as a record has it. They need nothing of the race afterwards."""
        if not puzzles:
            return
        board_id = self._boards.id_for(hashlib.sha256(json.dumps(board).encode()).hexdigest())
        with writing(self._database) as db, (own := Puzzles(db, self._person))._changing() as progress:
            if not own._boards.revisions([board_id]):
                own._boards.put(board_id, lambda _: {"board": board})
            for puzzle in reversed(puzzles):
                key = own._mistakes.id_for(f"{race_id}/{puzzle.position.round}/{len(puzzle.position.log)}")
                own._keep(key, OwnPuzzle(**dict(puzzle), seats=seats, board=board_id))
                progress.mistakes.setdefault(key, KeptMistake(board=board_id))

    def _keep(self, key: str, puzzle: OwnPuzzle) -> None:
        self._mistakes.put(key, lambda _: puzzle.model_dump(mode="json"))

    @contextmanager
    def _changing(self) -> Iterator[PuzzleProgress]:
        """Stores it afterwards, and deletes the puzzles and boards that it no longer lists."""
        with writing(self._database) as db:
            lock(db, "puzzles", self._id)
            own = Puzzles(db, self._person)
            progress = own.progress()
            before = dict(progress.mistakes)
            yield progress
            known = {**before, **progress.mistakes}
            progress.mistakes = dict(list(progress.mistakes.items())[-MOST_MISTAKES:])
            for key in known.keys() - progress.mistakes.keys():
                own._mistakes.delete(key)
            in_use = {each.board for each in progress.mistakes.values()}
            for board in {each.board for each in known.values()} - in_use:
                own._boards.delete(board)
            own._progress.put(self._id, lambda _: progress.model_dump())
