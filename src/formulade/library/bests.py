"""Personal bests in time trials: each visitor has one for each driver's name on each circuit."""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache

from sqlalchemy import Engine

from formulade.engine.board import Board
from formulade.errors import BadFileError, StaleError
from formulade.live.races import LiveRaces
from formulade.play.game import Game
from formulade.reading import Json
from formulade.store.documents import Document, OwnShelf


@lru_cache(maxsize=64)
def course(board: Board) -> str:
    """Stands for how a board drives. Times on an edited circuit are no match for the old ones."""
    cells = [(c.id, c.corner and c.corner.stops, [n.id for n in c.next]) for c in board.cells.values()]
    return hashlib.sha256(json.dumps([board.name, board.grid[0].id, cells]).encode()).hexdigest()


def _rank(best: Json) -> tuple[int, int]:
    return best["score"], best["milliseconds"]


class Bests:
    def __init__(self, database: Engine, person: str) -> None:
        self.shelf = OwnShelf(database, "best", person)

    def of(self, board: Board, name: str) -> Json | None:
        found = self.shelf.find(self._key(board, name))
        return found.content if found else None

    def ranked(self) -> list[Document]:
        return sorted(self.shelf.all(), key=lambda best: _rank(best.content))

    def note(self, race_id: str, game: Game) -> None:
        """Keeps a finished trial if it beats the driver's best."""
        weekend = game.weekend
        if (lap := weekend.laps[0]).timing.out:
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
        # A lap that was begun before the shelf filled up still has to finish.
        with suppress(StaleError, BadFileError):
            if old is None:
                self.shelf.add(new, self._key(board, seat.name))
            elif _rank(new) < _rank(old):
                self.shelf.change(self._key(board, seat.name), lambda kept: min(kept, new, key=_rank))

    def _key(self, board: Board, name: str) -> str:
        return self.shelf.id_for(hashlib.sha256(f"{course(board)}/{name.casefold()}".encode()).hexdigest())


def note_best(database: Engine, races: LiveRaces, race_id: str, game: Game) -> None:
    """A trial counts for whoever owns it, whatever name it was driven under."""
    if game.weekend.setup.trial:
        Bests(database, races.get(race_id).owner).note(race_id, game)
