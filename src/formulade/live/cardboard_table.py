"""A companion with its people: who may do what, and what each of them is shown."""

from typing import NamedTuple

from formulade.cardboard import actions
from formulade.cardboard.actions import Logged, TableAction
from formulade.cardboard.companion import Companion
from formulade.cardboard.messages import CardboardView, TurnTimer
from formulade.cardboard.view import awaited, car_view
from formulade.engine.dice import GEAR_DICE
from formulade.errors import BadFileError, NotYoursError, StaleError
from formulade.library.companions import CompanionFile
from formulade.live.race import now
from formulade.play.pairs import pair_of

MOST_ACTIONS = 10_000
_LINES_SENT = 40
_DICE = {gear: (die[0].value, die[-1].value) for gear, die in GEAR_DICE.items()}


class CardboardTable(NamedTuple):
    version: int
    owner: str
    file: CompanionFile
    companion: Companion
    organisers: frozenset[str] = frozenset()
    """Of the championship that it counts for."""

    @property
    def people(self) -> set[str]:
        return {self.owner, *self.organisers, *filter(None, self.file.holders)}

    def seats_of(self, person: str) -> list[int]:
        return [seat for seat, holder in enumerate(self.file.holders) if holder == person]

    def is_host(self, person: str) -> bool:
        return person == self.owner or person in self.file.hosts or person in self.organisers

    def require_host(self, person: str) -> None:
        if not self.is_host(person):
            raise NotYoursError("Only the host can do that.")

    def require_owner(self, person: str) -> None:
        if person != self.owner and person not in self.organisers:
            raise NotYoursError("This is someone else’s, and only they can change it.")

    def entry(self, person: str, seen: int, action: TableAction) -> Logged:
        """The action as the log will have it, if this person may send it now."""
        mine, seat = self.seats_of(person), getattr(action, "seat", None)
        if not self._may_send(person, action):
            self.require_host(person)
        # Two drivers who tap at the same moment are both right, if each speaks of their own car.
        since = {getattr(line["action"], "seat", None) for line in self.companion.lines[seen:]}
        if seen > self.file.length or (since and (seat is None or since & {seat, None})):
            raise StaleError("The race has moved on since this page last looked.")
        if self.file.length >= MOST_ACTIONS:
            raise BadFileError("A race on cardboard holds at most {most} actions.", most=MOST_ACTIONS)
        return Logged(action, now(), None if self.is_host(person) else mine[0] if seat is None else seat)

    def _may_send(self, person: str, action: TableAction) -> bool:
        """As a driver."""
        mine, companion = self.seats_of(person), self.companion
        match action:
            case actions.UndoLast():
                # The last to finish must not be able to take the result out of a championship's tables.
                racing = companion.earlier and not companion.over
                return bool(racing) and companion.lines[companion.earlier[-1][0]]["by"] in mine
            case actions.SetOrder(seats=seats):
                gone = [n for n in companion.order if not companion.cars[n].racing]
                return bool(mine) and companion.stage == "race" and [n for n in seats if n in gone] == gone
            case actions.RollDie(purpose="forecast"):
                # It ends the time for building, so it waits until the host sees that all are ready.
                return False
        return isinstance(action, actions.DriversAction) and action.seat in mine

    def with_holder(self, seat: int, person: str | None) -> CompanionFile:
        """One person's two cars go together."""
        pair = pair_of(self.file.setup.seats, seat)
        return self.file.seated([person if n in pair else old for n, old in enumerate(self.file.holders)])

    def holder(self, seat: int) -> str | None:
        if seat >= len(self.file.holders):
            raise BadFileError("There is no such seat.")
        return self.file.holders[seat]

    def view(self, person: str) -> CardboardView:
        companion, file, host, mine = self.companion, self.file, self.is_host(person), self.seats_of(person)
        (grid, table, _, seconds), turn = companion.moment, companion.turn
        left = (seconds or 0) * 1000 + companion.since - now()
        return CardboardView(
            version=self.version,
            seen=file.length,
            name=file.name,
            stage=companion.stage,
            laps=file.setup.laps,
            round=companion.round,
            weather=(table or grid).weather,
            raining=table.raining if table else grid.weather == "rain",
            collides_behind=grid.rules.edition.collides_behind,
            dice=_DICE,
            own_dice=file.setup.own_dice,
            order=list(companion.order),
            between_rounds=bool(table and companion.round > table.round),
            turn=turn and turn[1],
            last_mover=table.last_mover if table else None,
            awaited=awaited(companion),
            cars=[car_view(companion, seat, host or seat in mine) for seat in range(len(file.holders))],
            timer=TurnTimer(seconds=seconds, left=left) if seconds and turn else None,
            log=list(companion.lines[-_LINES_SENT:]),
            host=host,
            mine=mine,
            taken=[seat for seat, holder in enumerate(file.holders) if holder],
            host_seats=[seat for seat, holder in enumerate(file.holders) if holder and self.is_host(holder)],
            may_order=host or self._may_send(person, actions.SetOrder(companion.order)),
            may_undo=bool(companion.earlier) and (host or self._may_send(person, actions.UndoLast())),
        )
