"""What the processes on one PostgreSQL database tell each other, by LISTEN and NOTIFY."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, text

from formulade.store.database import is_postgres

_NOTIFY = text("SELECT pg_notify('formulade', :payload)")
_PEOPLE_A_MESSAGE = 100
"""A payload holds under 8,000 bytes, and a person's id takes 68."""


class Changed(NamedTuple):
    race: str


class Present(NamedTuple):
    race: str
    process: str
    people: list[str]


class Joined(NamedTuple):
    """A process has begun to listen, and knows nothing yet of who is connected to the others."""


def _payload(database: Engine | Connection, kind: str, **fields: object) -> str:
    return json.dumps({"kind": kind, "process": database.get_execution_options()["process"], **fields})


def announce(db: Connection, race_id: str) -> None:
    """Part of the writer's transaction, so the word goes out if and only if the change is stored."""
    if is_postgres(db):
        db.execute(_NOTIFY, {"payload": _payload(db, "changed", race=race_id)})


class Channel:
    def __init__(self, engine: Engine, connection: Any) -> None:
        self._engine, self._connection = engine, connection
        self._so_far: list[str] = []

    def tell_presence(self, people: Mapping[str, Sequence[str]]) -> None:
        """Everyone who is connected to this process, for each of these races."""
        self._send(
            [
                _payload(self._engine, "present", race=race, people=some[first:last], more=last < len(some))
                for race, some in people.items()
                for first in range(0, len(some) or 1, _PEOPLE_A_MESSAGE)
                for last in [first + _PEOPLE_A_MESSAGE]
            ]
        )

    def tell_joined(self) -> None:
        self._send([_payload(self._engine, "joined")])

    def heard(self, seconds: float) -> Iterator[Changed | Present | Joined]:
        """What other processes say within that time, as it comes."""
        for notice in self._connection.notifies(timeout=seconds):
            word = json.loads(notice.payload)
            if word["process"] == self._engine.get_execution_options()["process"]:
                continue
            if word["kind"] == "changed":
                yield Changed(word["race"])
            elif word["kind"] == "joined":
                yield Joined()
            elif word["kind"] == "present":
                self._so_far += word["people"]
                if not word["more"]:
                    people, self._so_far = self._so_far, []
                    yield Present(word["race"], word["process"], people)

    def _send(self, payloads: list[str]) -> None:
        # In one transaction, so that the parts of a long list arrive together and in order.
        self._connection.execute(
            "SELECT pg_notify('formulade', payload) FROM unnest(%s::text[]) AS payload", [payloads]
        )


@contextmanager
def listening(engine: Engine) -> Iterator[Channel]:
    """On a connection of its own. If that drops, the channel raises, and what is said meanwhile is lost."""
    pooled = engine.raw_connection()
    connection: Any = pooled.driver_connection
    pooled.detach()
    with closing(connection):
        connection.autocommit = True
        connection.execute("LISTEN formulade")
        yield Channel(engine, connection)
