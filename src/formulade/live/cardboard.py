"""The companions in play. The database says how each stands, and memory only saves replaying its log."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Literal

from sqlalchemy import Connection, Engine
from typing_extensions import TypedDict

from formulade.cardboard.actions import TableAction
from formulade.cardboard.companion import Companion
from formulade.errors import NotFoundError, StaleError
from formulade.library import race_endings
from formulade.library.championships import Championships
from formulade.library.companions import CompanionFile, Companions
from formulade.library.invitations import Invitations
from formulade.live.audience import Audience
from formulade.live.cardboard_table import CardboardTable
from formulade.store.database import reading, writing

MOST_REMEMBERED = 64

Change = Callable[[Connection, CardboardTable], CardboardTable]


class CardboardListing(TypedDict):
    id: str
    name: str
    drivers: list[str]
    stage: Literal["grid", "race", "over"]
    round: int
    winner: str | None
    host: bool
    """Whether it is theirs to delete."""
    updated: float


class CardboardTables:
    def __init__(self, database: Engine, audience: Audience) -> None:
        self._database, self.audience = database, audience
        # A log only grows, so whatever has been replayed of it stays true.
        self._replayed: Callable[[str], list[Companion]] = lru_cache(MOST_REMEMBERED)(lambda _: [])

    def listed(self, person: str) -> list[CardboardListing]:
        return [
            CardboardListing(
                id=each.id,
                name=each.file.name,
                drivers=[seat.name for seat in each.file.setup.seats],
                stage=each.file.stage,
                round=each.file.round,
                winner=each.file.winner,
                host=each.owner == person,
                updated=each.updated,
            )
            for each in Companions(self._database).of(person)
        ]

    def get(self, companion_id: str) -> CardboardTable:
        with reading(self._database) as db:
            _, revision, _, file, owner = Companions(db).get(companion_id)
            companion = self._caught_up(db, companion_id, file)
            return CardboardTable(revision, owner, file, companion, _organisers(db, file))

    def act(self, companion_id: str, person: str, seen: int, action: TableAction) -> CardboardTable:
        def decide(db: Connection, table: CardboardTable) -> CardboardTable:
            before, entry = table.companion, table.entry(person, seen, action)
            after = before.after(entry)
            Companions(db).write(companion_id, table.file.length, entry)
            if after.result and after.result != before.result:
                pole = after.cars[after.moment.grid.order[0]].name
                race_endings.cardboard_finished(db, companion_id, after.setup, after.result, pole)
            elif before.over and not after.over:
                race_endings.cardboard_reopened(db, companion_id, after.setup)
            winner = next((name for name, out in after.result or () if not out), None)
            summary = {
                "length": len(after.lines),
                "stage": after.stage,
                "round": after.round,
                "winner": winner,
            }
            return table._replace(file=table.file.model_copy(update=summary), companion=after)

        return self._change(companion_id, decide)

    def join(self, companion_id: str, person: str, seat: int, invitation: str) -> CardboardTable:
        def decide(db: Connection, table: CardboardTable) -> CardboardTable:
            if not table.is_host(person):
                Invitations(db).require(companion_id, invitation, person)
            if table.holder(seat) not in (None, person):
                raise StaleError("There is no such seat free any more.")
            return table._replace(file=table.with_holder(seat, person))

        return self._change(companion_id, decide)

    def free_seat(self, companion_id: str, person: str, seat: int) -> CardboardTable:
        def decide(_: Connection, table: CardboardTable) -> CardboardTable:
            if table.holder(seat) != person:
                table.require_host(person)
            return table._replace(file=table.with_holder(seat, None))

        return self._change(companion_id, decide)

    def make_host(self, companion_id: str, person: str, seat: int, on: bool) -> CardboardTable:
        def decide(_: Connection, table: CardboardTable) -> CardboardTable:
            table.require_host(person)
            if (holder := table.holder(seat)) is None:
                raise StaleError("Nobody holds that seat.")
            hosts = [host for host in table.file.hosts if host != holder] + [holder] * on
            return table._replace(file=table.file.model_copy(update={"hosts": hosts}))

        return self._change(companion_id, decide)

    def delete(self, companion_id: str, person: str) -> None:
        (table := self.get(companion_id)).require_owner(person)
        with writing(self._database) as db:
            Companions(db).delete(companion_id)
            race_endings.cardboard_deleted(db, companion_id, table.file.setup)
        self._replayed(companion_id).clear()
        self.audience.wake(companion_id)

    def _change(self, companion_id: str, decide: Change) -> CardboardTable:
        table = self.get(companion_id)  # Replayed now, so that no other writer waits for that.

        def edit(file: CompanionFile) -> CompanionFile:
            nonlocal table
            table = decide(db, table._replace(file=file, companion=self._caught_up(db, companion_id, file)))
            return table.file

        with writing(self._database) as db:
            version = Companions(db).change(companion_id, edit).revision
        # Only now may anyone see it.
        self._replayed(companion_id)[:] = [table.companion]
        self.audience.wake(companion_id)
        return table._replace(version=version)

    def _caught_up(self, db: Connection, companion_id: str, file: CompanionFile) -> Companion:
        memory = self._replayed(companion_id)
        # A reader's moment of the database may be older than what a writer has since left here.
        known = next((each for each in memory[:] if len(each.lines) <= file.length), None)
        start = known or Companion.begin(file.setup, file.climate, file.seed)
        companion = reduce(
            Companion.after, Companions(db).log(companion_id, len(start.lines), file.length), start
        )
        if companion is not known and (known or not memory):
            memory[:] = [companion]
        return companion


def _organisers(db: Connection, file: CompanionFile) -> frozenset[str]:
    with suppress(NotFoundError):
        if file.setup.season:
            return frozenset(Championships(db).get(file.setup.season.id).organisers)
    return frozenset()
