"""The puzzles that come with the game. `python -m tools.find_puzzles` finds them."""

import lzma
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from formulade.bots.coaching.puzzles import Puzzle

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
SUPPLY_FILE = Path(__file__).with_name("puzzles.jsonl.xz")


class SuppliedPuzzle(Puzzle, frozen=True):
    id: str
    circuit: str
    level: str
    """The weakest level of bot that solves it, as every stronger one does."""
    difficulty: Difficulty


@cache
def supply() -> dict[str, SuppliedPuzzle]:
    """By id, in the order that they are served."""
    lines = lzma.decompress(SUPPLY_FILE.read_bytes()).splitlines()
    return {puzzle.id: puzzle for puzzle in map(SuppliedPuzzle.model_validate_json, lines)}
