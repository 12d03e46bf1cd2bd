"""Stored races: a set-up, and actions that are only ever added to."""

import hashlib
import json
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Engine,
    Integer,
    TextClause,
    bindparam,
    cast,
    delete,
    func,
    insert,
    select,
    text,
    update,
)

from formulade.errors import NotFoundError, StaleError
from formulade.reading import Json
from formulade.store import pictures
from formulade.store.channel import announce
from formulade.store.database import lock, reading, writing
from formulade.store.summary import RaceSummary
from formulade.store.tables import actions, boards, members, races

# Built once, as every answer runs them.
_ADVANCE = update(races).where(races.c.id == bindparam("race"), races.c.version == bindparam("from_version"))
_MOST_ACTIONS_A_STATEMENT = 50
_FEW_RACES = 200
"""With more, it is quicker to walk all races from the newest than to sort one person's."""


Alongside = Callable[[Connection], None]
"""More to write in a race's own transaction, so that both are stored or neither."""


class Origin(NamedTuple):
    """What never changes."""

    board: Json
    setup: Json
    seed: str
    owner: str


class RaceStatus(NamedTuple):
    """What is rewritten at each change."""

    summary: RaceSummary
    seating: Json
    awaited: Sequence[str]
    """The people whose turn it is."""
    due: int | None
    """When the server must next do something unasked, in milliseconds."""


class News(NamedTuple):
    version: int
    seating: Json
    actions: list[Json]


class Listing(NamedTuple):
    id: str
    updated: float
    summary: RaceSummary
    owner: str
    your_turn: bool
    holders: Sequence[str | None]


def _gone() -> NotFoundError:
    return NotFoundError("There is no such race. It may have been deleted.")


def moved_on() -> StaleError:
    return StaleError("The race has moved on since this page last looked.")


class RaceStore:
    """Given a connection, it works inside that connection's transaction."""

    def __init__(self, engine: Engine | Connection) -> None:
        self._engine = engine
        # SQLite makes a second writer sleep for up to 100 ms at a time. A lock is a quicker queue.
        self._queue = Lock() if engine.dialect.name == "sqlite" else nullcontext()

    def create(
        self,
        race_id: str,
        origin: Origin,
        played: Sequence[Json],
        status: RaceStatus,
        people: Mapping[str, str],
        alongside: Alongside | None = None,
    ) -> None:
        """`people` are those who see it on their home page, each with the name that they race under."""
        with writing(self._engine) as db:
            row = {**origin._asdict(), "id": race_id, "board": _keep_board(db, origin.board), **_row(status)}
            db.execute(insert(races), row)
            _add_actions(db, race_id, 0, played)
            _set_members(db, race_id, people)
            if alongside:
                alongside(db)

    def append(
        self,
        race_id: str,
        version: int,
        after: int,
        played: Sequence[Json],
        status: RaceStatus,
        people: Mapping[str, str] | None = None,
        alongside: Alongside | None = None,
    ) -> None:
        """All or nothing. The row's lock admits one writer; another with that `version` is stale."""
        with self._queue, writing(self._engine) as db:
            change = {"race": race_id, "from_version": version, "version": version + 1, **_row(status)}
            if not db.execute(_ADVANCE, change).rowcount:
                raise moved_on()
            _add_actions(db, race_id, after, played)
            if people is not None:
                _set_members(db, race_id, people)
            if alongside:
                alongside(db)
            announce(db, race_id)

    @contextmanager
    def locking(self, race_ids: Collection[str]) -> Iterator[tuple[Connection, list[str]]]:
        """A transaction in which nobody else can change these races, and those of them that exist.

        Every writer locks races, then boards, then documents, so that no two deadlock.
        """
        query = select(races.c.id, races.c.board).where(races.c.id.in_(list(race_ids))).order_by(races.c.id)
        with writing(self._engine) as db:
            rows = db.execute(query.with_for_update()).all()
            for board in sorted({row.board for row in rows}):
                lock(db, "board", board)
            yield db, [row.id for row in rows]

    def origin(self, race_id: str) -> Origin:
        query = select(boards.c.document, races.c.setup, races.c.seed, races.c.owner).join_from(races, boards)
        with reading(self._engine) as db:
            row = db.execute(query.where(races.c.id == race_id)).first()
        if row is None:
            raise _gone()
        return Origin(json.loads(row.document), row.setup, row.seed, row.owner)

    def news(self, race_id: str, after: int) -> News:
        """The race's version and seating, with the actions after the first `after`, all as of one moment."""
        later = select(actions.c.action).where(actions.c.race == race_id, actions.c.number > after)
        with reading(self._engine) as db:
            row = db.execute(select(races.c.version, races.c.seating).where(races.c.id == race_id)).first()
            if row is None:
                raise _gone()
            return News(row.version, row.seating, list(db.scalars(later.order_by(actions.c.number))))

    def versions(self, race_ids: Collection[str], only_unfinished: bool = False) -> dict[str, int]:
        """Of those that are stored."""
        if not race_ids:
            return {}
        query = select(races.c.id, races.c.version).where(races.c.id.in_(list(race_ids)))
        with reading(self._engine) as db:
            rows = db.execute(query.where(~races.c.finished) if only_unfinished else query)
            return {row.id: row.version for row in rows}

    def due(self, now: int, count: int) -> list[str]:
        with reading(self._engine) as db:
            return list(
                db.scalars(select(races.c.id).where(races.c.due <= now).order_by(races.c.due).limit(count))
            )

    def latest(self, person: str, finished: bool, count: int, skip: int = 0) -> list[Listing]:
        """Those where it is this person's turn come first."""
        their_turn = races.c.awaited.contains(person)
        theirs = select(members.c.race).where(members.c.person == person)
        holders = races.c.seating["holders"]
        query = select(races.c.id, races.c.updated, races.c.summary, races.c.owner, their_turn, holders)
        with reading(self._engine) as db:
            if len(few := db.scalars(theirs.limit(_FEW_RACES + 1)).all()) <= _FEW_RACES:
                # The cast keeps the planner off the index by date, which runs through everyone's races.
                query = query.where(races.c.id.in_(few), cast(races.c.finished, Integer) == int(finished))
            else:
                query = query.where(
                    theirs.where(members.c.race == races.c.id).exists(), races.c.finished == finished
                )
            query = query.order_by(races.c.updated.desc()).limit(skip + count)
            groups = [query] if finished else [query.where(their_turn), query.where(~their_turn)]
            rows = [row for group in groups for row in db.execute(group)]
        return [Listing(*row) for row in rows[skip : skip + count]]

    def count_owned(self, person: str) -> int:
        # By way of the members, which are indexed by person and always include the owner.
        query = select(func.count()).select_from(members).join(races)
        with reading(self._engine) as db:
            return db.scalar(query.where(members.c.person == person, races.c.owner == person)) or 0

    def delete(self, race_id: str) -> None:
        with writing(self._engine) as db:
            board = db.scalar(select(races.c.board).where(races.c.id == race_id).with_for_update())
            if board is None:
                return
            lock(db, "board", board)
            db.execute(delete(races).where(races.c.id == race_id))
            announce(db, race_id)
            if db.scalar(select(races.c.id).where(races.c.board == board).limit(1)) is None:
                db.execute(delete(boards).where(boards.c.digest == board))
                pictures.hold(db, f"board/{board}", None)


def _row(status: RaceStatus) -> Json:
    finished = status.summary["finished"]
    return {
        **status._asdict(),
        "awaited": " ".join(status.awaited),
        "finished": finished,
        "updated": time.time(),
    }


def _keep_board(db: Connection, document: Mapping[str, Any]) -> str:
    written = json.dumps(document, separators=(",", ":"))
    digest = hashlib.sha256(written.encode()).hexdigest()
    # Held until the race is stored, so that nobody else adds this board meanwhile, or deletes it as unused.
    lock(db, "board", digest)
    if db.scalar(select(boards.c.digest).where(boards.c.digest == digest)) is None:
        db.execute(insert(boards), {"digest": digest, "document": written})
        pictures.hold(db, f"board/{digest}", pictures.key_in(document))
    return digest


@cache
def _adding(count: int) -> TextClause:
    """One statement for them all: at each, the writer waits behind busy threads, and every race behind it."""
    rows = ", ".join(f"(:race, :first + {n}, :action{n})" for n in range(count))
    typed = (bindparam(f"action{n}", type_=actions.c.action.type) for n in range(count))
    return text(f"INSERT INTO actions (race, number, action) VALUES {rows}").bindparams(
        bindparam("first", type_=Integer), *typed
    )


def _add_actions(db: Connection, race_id: str, after: int, new: Sequence[Json]) -> None:
    for done in range(0, len(new), _MOST_ACTIONS_A_STATEMENT):
        some = {f"action{n}": each for n, each in enumerate(new[done : done + _MOST_ACTIONS_A_STATEMENT])}
        db.execute(_adding(len(some)), {"race": race_id, "first": after + done + 1, **some})


def _set_members(db: Connection, race_id: str, people: Mapping[str, str]) -> None:
    db.execute(delete(members).where(members.c.race == race_id))
    db.execute(
        insert(members),
        [{"person": person, "race": race_id, "name": name} for person, name in people.items()],
    )
