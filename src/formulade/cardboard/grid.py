"""Before the start: the grid, the weather, builds and tyres. Drivers see to their cars at the same time."""

from __future__ import annotations

from typing import NamedTuple

from formulade.cardboard.actions import BuildCar, FitTyres
from formulade.engine.board import Board
from formulade.engine.car import Compound
from formulade.engine.dice import Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Start
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import compounds
from formulade.errors import IllegalAnswerError
from formulade.play.events import Event
from formulade.play.setup import Setup
from formulade.records.reader import CarFile, RecordFile, start_of


class StartingGrid(NamedTuple):
    board: Board
    setup: Setup
    """With the builds chosen since."""
    rules: Rules
    order: tuple[int, ...]
    weather: Weather | None
    tyres: tuple[Compound, ...]
    rolls: tuple[tuple[int, ...], ...]
    drawing: bool
    """Whether the black die sets the order."""

    @staticmethod
    def begin(board: Board, setup: Setup) -> StartingGrid:
        cars, rules = len(setup.seats), setup.rules.rules()
        order, weather = tuple(setup.grid_order or range(cars)), setup.weather if rules.has_weather else "sun"
        tyres = compounds(rules)[:1] * cars
        return StartingGrid(board, setup, rules, order, weather, tyres, ((),) * cars, setup.grid == "die")

    @property
    def start(self) -> Start:
        setup, weather, car = self.setup, self.weather or "sun", {"name", "build", "home", "points"}
        cars = [
            CarFile(**seat.model_dump(include=car), compound=compound)
            for seat, compound in zip(setup.seats, self.tyres, strict=True)
        ]
        record = RecordFile(board=None, laps=setup.laps, weather=weather, rules=setup.rules, cars=cars)
        return start_of(record, self.board)

    @property
    def die(self) -> tuple[int, str] | None:
        """Who must roll before the race can start, and what for."""
        if self.drawing and (seat := next_to_roll_for_grid(self.rolls)) is not None:
            return seat, "grid"
        return None if self.weather else (self.order[0], "forecast")

    def rolled(self, seat: int, purpose: str, roll: int) -> tuple[StartingGrid, Event]:
        if purpose == "forecast":
            weather = weather_for(self.board, roll)
            return self._replace(weather=weather), {"type": "forecast", "roll": roll, "weather": weather}
        rolls = tuple((*own, roll) if n == seat else own for n, own in enumerate(self.rolls))
        order = sorted(grid_order(rolls, self.rules), key=lambda n: not rolls[n])
        event: Event = {"type": "grid_roll", "car": seat, "roll": roll, "again": bool(self.rolls[seat])}
        return self._replace(rolls=rolls, order=tuple(order)), event

    @property
    def may_build(self) -> bool:
        if self.rules.build_after_weather:
            return self.weather is not None
        return self.rules.builds_ahead and self.weather == self.setup.weather

    @property
    def tyre_choices(self) -> tuple[Compound, ...]:
        return compounds(self.rules) if self.weather and self.rules.compounds else ()

    def built(self, action: BuildCar) -> StartingGrid:
        if not self.may_build:
            raise IllegalAnswerError("Cars can’t be built now.")
        return self._replace(setup=self.setup.with_seat(action.seat, {"build": action.build}))

    def fitted(self, action: FitTyres) -> StartingGrid:
        if action.compound not in self.tyre_choices:
            raise IllegalAnswerError("Those tyres can’t be chosen now.")
        tyres = tuple(action.compound if n == action.seat else own for n, own in enumerate(self.tyres))
        return self._replace(tyres=tyres)
