"""Stored races: a set-up, and actions that are only ever added to."""

import hashlib
import json
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from formulade.errors import NotFoundError, StaleError
from formulade.store.tables import actions, boards, races

Json = dict[str, Any]


class StoredRace(NamedTuple):
    board: Json
    setup: Json
    seed: str
    actions: list[Json]


class Listing(NamedTuple):
    id: str
    updated: float
    summary: Json


class RaceStore:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def create(self, race: StoredRace, summary: Json) -> str:
        race_id = secrets.token_hex(8)
        with self._engine.begin() as db:
            board = _keep_board(db, race.board)
            db.execute(
                insert(races),
                {"id": race_id, "board": board, "setup": race.setup, "seed": race.seed, **_news(summary)},
            )
            _add_actions(db, race_id, 0, race.actions)
        return race_id

    def append(self, race_id: str, after: int, new: Sequence[Json], summary: Json) -> None:
        """All or nothing. Raises `StaleError` if the race has gone on, or gone, since `after` actions."""
        try:
            with self._engine.begin() as db:
                _add_actions(db, race_id, after, new)
                db.execute(update(races).where(races.c.id == race_id), _news(summary))
        except IntegrityError as error:
            raise StaleError("The race has moved on since this page last looked.") from error

    def load(self, race_id: str) -> StoredRace:
        with self._engine.connect() as db:
            query = select(boards.c.document, races.c.setup, races.c.seed).join_from(races, boards)
            row = db.execute(query.where(races.c.id == race_id)).first()
            if row is None:
                raise NotFoundError("There is no such race. It may have been deleted.")
            played = db.scalars(
                select(actions.c.action).where(actions.c.race == race_id).order_by(actions.c.number)
            )
            return StoredRace(json.loads(row.document), row.setup, row.seed, list(played))

    def latest(self, finished: bool, count: int, skip: int = 0) -> list[Listing]:
        query = select(races.c.id, races.c.updated, races.c.summary).where(races.c.finished == finished)
        with self._engine.connect() as db:
            return [
                Listing(*row)
                for row in db.execute(query.order_by(races.c.updated.desc()).limit(count).offset(skip))
            ]

    def delete(self, race_id: str) -> None:
        with self._engine.begin() as db:
            board = db.scalar(select(races.c.board).where(races.c.id == race_id))
            db.execute(delete(races).where(races.c.id == race_id))
            if db.scalar(select(races.c.id).where(races.c.board == board).limit(1)) is None:
                db.execute(delete(boards).where(boards.c.digest == board))


def _news(summary: Json) -> Json:
    return {"summary": summary, "finished": summary["finished"], "updated": time.time()}


def _keep_board(db: Connection, document: Mapping[str, Any]) -> str:
    text = json.dumps(document, separators=(",", ":"))
    digest = hashlib.sha256(text.encode()).hexdigest()
    if db.scalar(select(boards.c.digest).where(boards.c.digest == digest)) is None:
        db.execute(insert(boards), {"digest": digest, "document": text})
    return digest


def _add_actions(db: Connection, race_id: str, after: int, new: Sequence[Json]) -> None:
    if new:
        rows = [{"race": race_id, "number": n, "action": action} for n, action in enumerate(new, after + 1)]
        db.execute(insert(actions), rows)
