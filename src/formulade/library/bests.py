"""Personal bests in time trials: each visitor has one for each driver's name on each circuit."""

import hashlib
import json
from collections.abc import Callable, Iterable
from functools import lru_cache

from sqlalchemy import Connection, Engine

from formulade.engine.board import Board
from formulade.errors import BadFileError
from formulade.play.game import Game
from formulade.reading import Json
from formulade.store.documents import MOST_OWNED, Document, OwnDocuments
from formulade.store.races import Listing


@lru_cache(maxsize=64)
def course(board: Board) -> str:
    """Stands for how a board drives. Times on an edited circuit are no match for the old ones."""
    cells = [(c.id, c.corner and c.corner.stops, [n.id for n in c.next]) for c in board.cells.values()]
    return hashlib.sha256(json.dumps([board.name, board.grid[0].id, cells]).encode()).hexdigest()


def _rank(best: Json) -> tuple[int, int]:
    return best["score"], best["milliseconds"]


def _lap(race_id: str, game: Game) -> Json | None:
    """None unless it is a trial that was driven here, and to the line. A record's clock is only its word."""
    weekend, setup = game.weekend, game.weekend.setup
    # A daily lap has no clock, and may be wet.
    if setup.daily:
        return None
    if not (setup.trial and game.over) or game.unverified or (lap := weekend.laps[0]).timing.out:
        return None
    return {
        **lap.figures,
        "circuit": weekend.board.name,
        "course": course(weekend.board),
        "name": setup.seats[0].name,
        "race": race_id,
        "paths": lap.paths,
    }


class Bests:
    """A trial counts for whoever owns it, whatever name it was driven under."""

    def __init__(self, database: Engine | Connection, person: str) -> None:
        self._own = OwnDocuments(database, "best", person)

    def of(self, board: Board, name: str) -> Json | None:
        found = self._own.find(self._key(course(board), name))
        return found.content if found else None

    def own(self, best_id: str) -> Json:
        return self._own.require_own(self._own.get(best_id)).content

    def ranked(self) -> list[Document]:
        return sorted(self._own.all(), key=lambda best: _rank(best.content))

    def require_room(self) -> None:
        if len(self._own.all()) >= (most := MOST_OWNED["best"]):
            raise BadFileError(
                "You have {n} personal bests, which is the limit. Delete one to drive a new circuit or name.",
                n=most,
            )

    def note(self, race_id: str, game: Game) -> None:
        """Keeps a trial that beats the driver's best. The limit on bests refuses only a trial's start."""
        if new := _lap(race_id, game):
            self._own.put(
                self._key(new["course"], new["name"]), lambda kept: min(kept or new, new, key=_rank)
            )

    def unlink(self, race_id: str, game: Game) -> None:
        """The time stays when its lap is deleted."""
        if (lap := _lap(race_id, game)) and self._own.find(key := self._key(lap["course"], lap["name"])):
            self._own.change(key, lambda kept: {**kept, "race": None} if kept["race"] == race_id else kept)

    def runner_up(
        self, best: Json, finished: Iterable[Listing], game_of: Callable[[str], Game]
    ) -> Json | None:
        """The next best lap on that course under that name. The summaries spare replaying every race."""
        laps = (
            _lap(other.id, game_of(other.id))
            for other in finished
            if (other.summary["stage"], other.summary["circuit"]) == ("trial", best["circuit"])
            and other.summary["order"][0]["name"].casefold() == best["name"].casefold()
            and other.id != best["race"]
        )
        return min((lap for lap in laps if lap and lap["course"] == best["course"]), key=_rank, default=None)

    def replace(self, best_id: str, lap: Json | None) -> None:
        if lap:
            self._own.change(best_id, lambda _: lap)
        else:
            self._own.delete(best_id)

    def _key(self, course: str, name: str) -> str:
        return self._own.id_for(hashlib.sha256(f"{course}/{name.casefold()}".encode()).hexdigest())
