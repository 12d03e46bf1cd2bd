"""A companion: a set-up and a log. It never changes: `after` gives the next moment."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from formulade.cardboard import actions, reports
from formulade.cardboard.actions import Logged, TableAction
from formulade.cardboard.corrections import correct
from formulade.cardboard.grid import StartingGrid
from formulade.cardboard.messages import GaugeChange, LogLine, PricedOffer, RollDue
from formulade.cardboard.tabletop import Tabletop, blank_board
from formulade.circuits.layout import Climate
from formulade.engine import damage
from formulade.engine.answers import chosen, face_showing
from formulade.engine.car import Car
from formulade.engine.dice import BLACK_DIE, Face
from formulade.engine.gears import is_flat_out
from formulade.errors import IllegalAnswerError
from formulade.play.events import Event
from formulade.play.secret_dice import SecretDice
from formulade.play.setup import Setup

MOST_UNDONE = 100
"""In a row."""


class CompanionMoment(NamedTuple):
    """All that an undo brings back."""

    grid: StartingGrid
    table: Tabletop | None
    dice: SecretDice
    seconds: int | None
    """For a turn."""


class Told(NamedTuple):
    moment: CompanionMoment
    events: Sequence[Event] = ()
    changes: Sequence[GaugeChange] = ()


@dataclass(frozen=True)
class Companion:
    moment: CompanionMoment
    lines: tuple[LogLine, ...] = ()
    """One for each action."""
    earlier: tuple[tuple[int, CompanionMoment], ...] = ()
    """The lines that can be undone, each with the moment before it."""
    since: int = 0
    """When the timer last started."""
    _offers: dict[int, list[PricedOffer]] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def begin(setup: Setup, climate: Climate, seed: str) -> Companion:
        grid = StartingGrid.begin(blank_board(climate.rain, climate.changeable), setup)
        return Companion(CompanionMoment(grid, None, SecretDice(seed), setup.turn_seconds))

    @property
    def setup(self) -> Setup:
        return self.moment.grid.setup

    @cached_property
    def cars(self) -> tuple[Car, ...]:
        return (self.moment.table or self.moment.grid.start).cars

    @property
    def order(self) -> tuple[int, ...]:
        return (self.moment.table or self.moment.grid).order

    @cached_property
    def asking(self) -> Tabletop | None:
        """From the start on: the table with the question that is open."""
        return self.moment.table and self.moment.table.ahead()

    @cached_property
    def after_tests(self) -> tuple[Tabletop | None, list[RollDue]]:
        """The table as it will be once the tests that are due have been passed, and those tests."""
        table, due = self.asking, []
        while table and (question := table.question) and question.purpose in damage.TESTS:
            due.append(RollDue(seat=question.car.seat, test=question.purpose))  # type: ignore[typeddict-item]
            question.then(table := table.copy(), question.car.seat, BLACK_DIE[-1])
            table.come_to_rest()
            table = table.ahead()
        return table, due

    @property
    def over(self) -> bool:
        return bool(self.moment.table) and not any(car.racing for car in self.cars)

    @property
    def stage(self) -> Literal["grid", "race", "over"]:
        return "over" if self.over else "race" if self.moment.table else "grid"

    @property
    def round(self) -> int:
        """The next one, as soon as the last turn of one has been rolled."""
        return table.round if (table := self.after_tests[0]) else 0

    @property
    def turn(self) -> tuple[int, int] | None:
        """The round, and the seat whose turn it is."""
        table = self.after_tests[0]
        return (table.round, table.playing) if table and not self.over else None

    @property
    def result(self) -> list[tuple[str, bool]] | None:
        """Once the race is over: each name, and whether the car is out."""
        return [(self.cars[n].name, self.cars[n].status == "out") for n in self.order] if self.over else None

    def after(self, entry: Logged) -> Companion:
        """Raises a `FormuladeError` if the rules refuse the action."""
        action, number, lines, undoes = entry.action, len(self.lines), self.lines, None
        if isinstance(action, actions.UndoLast):
            if not self.earlier:
                raise IllegalAnswerError("There is nothing to undo.")
            (undoes, moment), earlier = self.earlier[-1], self.earlier[:-1]
            lines = (*lines[:undoes], {**lines[undoes], "undone": True}, *lines[undoes + 1 :])
            told = Told(moment)
        else:
            told, earlier = self._told(action), (*self.earlier, (number, self.moment))[-MOST_UNDONE:]
        table = told.moment.table if undoes is None else None
        line = LogLine(
            number=number,
            by=entry.by,
            action=action,
            events=[event for event in told.events if event["type"] != "turn"],
            cost=self._cost(action, told),
            debris=[n for n in self.order if table and table.debris & table.board.grid[n].bit],
            changes=list(told.changes),
            undone=False,
            undoes=undoes,
        )
        companion = Companion(told.moment, (*lines, line), earlier, self.since)
        if companion.over and not self.over:
            line["events"].append({"type": "flag"})
        afresh = isinstance(action, actions.SetTimer | actions.UndoLast) or companion.turn != self.turn
        return replace(companion, since=entry.at) if afresh else companion

    def offers(self, seat: int) -> list[PricedOffer]:
        """What the driver may say out of turn. Each price is found by trying it."""
        if seat not in self._offers:
            self._offers[seat] = self._tried(seat)
        return self._offers[seat]

    def _tried(self, seat: int) -> list[PricedOffer]:
        grid, table, *_ = self.moment
        wishes: list[TableAction] = [actions.FitTyres(seat, compound) for compound in grid.tyre_choices]
        offers: list[PricedOffer] = []
        fatal = False
        for action in [*reports.candidates(table, seat), actions.RetireCar(seat)] if table else wishes:
            if fatal and action.type == "overshoot":
                continue
            try:
                told = self._told(action)
            except IllegalAnswerError:
                continue
            own = {event["type"] for event in told.events if event.get("car") == seat}
            outcome = next((kind for kind in ("out", "forgiven", "finish", "spin") if kind in own), None)
            fatal = fatal or (action.type == "overshoot" and outcome in ("out", "forgiven"))
            offers.append(PricedOffer(action=action, cost=self._cost(action, told), outcome=outcome))
        return offers

    def _cost(self, action: TableAction, told: Told) -> dict[str, int]:
        if not (isinstance(action, actions.MoveReport) and told.moment.table):
            return {}
        was, now = self.cars[action.seat].wear, told.moment.table.cars[action.seat].wear
        return {part: was[part] - left for part, left in now.items() if left != was[part]}

    def _told(self, action: TableAction) -> Told:
        moment, seats = self.moment, range(len(self.order))
        if getattr(action, "seat", 0) not in seats:
            raise IllegalAnswerError("There is no such seat.")
        if isinstance(action, actions.SetOrder) and sorted(action.seats) != list(seats):
            raise IllegalAnswerError("The order must list each seat once.")
        if isinstance(action, actions.SetWeather) and not moment.grid.rules.has_weather:
            raise IllegalAnswerError("This rulebook has no weather.")
        if isinstance(action, actions.SetTimer):
            return Told(moment._replace(seconds=action.seconds))
        if moment.table is None:
            return self._on_the_grid(action)
        if isinstance(action, actions.PickGear | actions.RollDie | actions.EndMove):
            return self._answered(moment.table, action)
        return self._out_of_turn(moment.table.interrupted(), action)

    def _face(self, action: actions.RollDie, die: Sequence[Face], round_: int) -> tuple[Face, SecretDice]:
        if action.value is not None:
            return face_showing(die, action.value), self.moment.dice
        roll = self.moment.dice.roll_in(round_, action.seat, action.purpose, die)
        return Face(roll.value), roll.dice

    def _on_the_grid(self, action: TableAction) -> Told:
        moment, grid = self.moment, self.moment.grid
        match action:
            case actions.RollDie(seat=seat, purpose=purpose) if grid.die == (seat, purpose):
                face, dice = self._face(action, BLACK_DIE, 0)
                grid, event = grid.rolled(seat, purpose, face.value)
                return Told(moment._replace(grid=grid, dice=dice), [event])
            case actions.StartRace():
                if grid.die:
                    raise IllegalAnswerError("The grid and the weather must be settled before the start.")
                table = Tabletop.lined_up(grid.start, grid.order)
                return Told(moment._replace(table=table), [{"type": "lights"}])
            case actions.BuildCar():
                grid = grid.built(action)
            case actions.FitTyres():
                grid = grid.fitted(action)
            case actions.SetOrder(seats=seats):
                grid = grid._replace(order=seats, drawing=False)
            case actions.SetWeather(weather=weather):
                grid = grid._replace(weather=weather)
            case _:
                raise IllegalAnswerError("The race has not started yet.")
        return Told(moment._replace(grid=grid))

    def _answered(
        self, resting: Tabletop, action: actions.PickGear | actions.RollDie | actions.EndMove
    ) -> Told:
        asking, seat, dice = self.asking, action.seat, self.moment.dice
        if not (asking and (question := asking.question)):
            raise IllegalAnswerError("The race is over.")
        table, mine = asking.copy(), question.car.seat == seat
        table.events += [] if asking is resting else asking.events
        match action:
            case actions.PickGear(gear=gear) if mine and question.kind == "gear":
                if move := table.moves[seat]:
                    table.note(seat, move._replace(past=True))
                question.then(table, seat, chosen(question, {"gear": gear}))
            case actions.RollDie(purpose=purpose) if mine and question.purpose == purpose:
                face, dice = self._face(action, question.options, table.round)
                question.then(table, seat, face)
                # Who tests an engine depends on how the move ends: in a spin, the pits or the finish.
                if purpose == "gear" and is_flat_out(question.car.gear, face.value):
                    table.ask("move", seat, (), question.then)
            case actions.EndMove() if mine and question.kind == "move":
                pass
            case _:
                raise IllegalAnswerError(
                    "The race is waiting for something else from {name}.", name=question.car.name
                )
        table.come_to_rest()
        return Told(self.moment._replace(table=table, dice=dice), table.events)

    def _out_of_turn(self, table: Tabletop, action: TableAction) -> Told:
        changes: list[GaugeChange] = []
        match action:
            case _ if isinstance(action, actions.MoveReport):
                reports.take(table, action)
            case actions.RetireCar(seat=seat):
                if not table.cars[seat].racing:
                    raise IllegalAnswerError("{name} is no longer racing.", name=table.cars[seat].name)
                damage.take_out(table, seat, {"reason": "retired"})
            case actions.CorrectCar():
                changes = correct(table, action)
            case actions.SetOrder(seats=seats):
                table.put_in_order(seats)
            case actions.SetWeather(weather=weather, raining=raining):
                table.weather, table.last_sky = weather, None
                table.raining = raining if weather == "changeable" else weather == "rain"
            case _:
                raise IllegalAnswerError("The race has already started.")
        table.come_to_rest()
        return Told(self.moment._replace(table=table), table.events, changes)
