"""Personal bests in time trials: one for each driver on each circuit."""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from sqlalchemy import Engine

from formulade.engine.board import Board
from formulade.errors import StaleError
from formulade.season.game import Game
from formulade.store.documents import Document, Shelf

Json = dict[str, Any]


@lru_cache(maxsize=64)
def course(board: Board) -> str:
    """Stands for how a board drives. Times on an edited circuit are no match for the old ones."""
    cells = [(c.id, c.corner and c.corner.stops, [n.id for n in c.next]) for c in board.cells.values()]
    return hashlib.sha256(json.dumps([board.name, board.grid[0].id, cells]).encode()).hexdigest()


def _key(board: Board, name: str) -> str:
    return hashlib.sha256(f"{course(board)}/{name.casefold()}".encode()).hexdigest()


def _rank(best: Json) -> tuple[int, int]:
    return best["score"], best["milliseconds"]


class Bests:
    def __init__(self, database: Engine) -> None:
        self.shelf = Shelf(database, "best")

    def of(self, board: Board, name: str) -> Json | None:
        found = self.shelf.find(_key(board, name))
        return found.content if found else None

    def ranked(self) -> list[Document]:
        return sorted(self.shelf.all(), key=lambda best: _rank(best.content))

    def note(self, race_id: str, game: Game) -> None:
        """Keeps a finished trial if it beats the driver's best."""
        weekend = game.weekend
        if not weekend.setup.trial or (lap := weekend.laps[0]).timing.out:
            return
        board, seat = weekend.board, weekend.setup.seats[0]
        new = {
            **lap.figures,
            "circuit": board.name,
            "course": course(board),
            "name": seat.name,
            "race": race_id,
            "paths": lap.paths,
        }
        old = self.of(board, seat.name)
        with suppress(StaleError):
            if old is None:
                self.shelf.add(new, _key(board, seat.name))
            elif _rank(new) < _rank(old):
                self.shelf.change(_key(board, seat.name), lambda kept: min(kept, new, key=_rank))
