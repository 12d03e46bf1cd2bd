"""The steps before the start (grid, weather, tyres) and then the race, behind one question and answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from formulade.engine.answers import Answer, face_showing
from formulade.engine.board import Board
from formulade.engine.car import FREE, Car, Compound, Points
from formulade.engine.dice import BLACK_DIE, Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Race, Start
from formulade.engine.table import Event
from formulade.engine.tyres import compounds
from formulade.errors import IllegalAnswerError
from formulade.reading import validated
from formulade.records.reader import CarFile, RecordFile, check_grid, start_of
from formulade.season.setup import PERSON, Setup


class Waiting(NamedTuple):
    kind: str
    seat: int
    options: tuple[Any, ...]
    purpose: str = ""


class TyreChoice(NamedTuple):
    compound: Compound
    cost: Points = FREE

    @property
    def answer(self) -> dict[str, object]:
        return {"tyres": self.compound}


@dataclass(frozen=True, slots=True)
class Weekend:
    """Like a `Race`, it never changes: `answer` gives the next moment."""

    board: Board
    setup: Setup
    grid_rolls: tuple[tuple[int, ...], ...]
    grid: tuple[int, ...] = ()
    """The seats from pole back, once they are known."""
    weather: Weather | None = None
    tyres: tuple[Compound, ...] = ()
    race: Race | None = None
    events: tuple[Event, ...] = ()

    @staticmethod
    def begin(board: Board, setup: Setup) -> Weekend:
        weekend = Weekend(board, setup, ((),) * len(setup.seats), weather=setup.weather)
        if setup.position is not None:
            return weekend._racing(start_of(validated(RecordFile, {**setup.position, "board": None}), board))
        check_grid(board, len(setup.seats))
        return weekend

    @property
    def waiting(self) -> Waiting | None:
        if self.race:
            asked = self.race.question
            return asked and Waiting(asked.kind, asked.car.seat, asked.options, asked.purpose)
        if (seat := next_to_roll_for_grid(self.grid_rolls)) is not None:
            return Waiting("die", seat, BLACK_DIE, "grid")
        if self.weather is None:
            people = (n for n, seat in enumerate(self.setup.seats) if seat.driver == PERSON)
            return Waiting("die", next(people, 0), BLACK_DIE, "forecast")
        return Waiting("tyres", len(self.tyres), tuple(map(TyreChoice, compounds(self.setup.rules.rules()))))

    @property
    def cars(self) -> tuple[Car, ...]:
        """In entry order, even before the start."""
        return self.race.cars if self.race else self._start().cars

    @property
    def raining(self) -> bool:
        return self.race.raining if self.race else self.weather == "rain"

    def answer(self, answer: Answer) -> Weekend:
        if self.race:
            race = self.race.answer(answer)
            return replace(self, race=race, events=tuple(race.events))
        waiting = self.waiting
        assert waiting is not None
        if waiting.kind not in answer:
            name = self.setup.seats[waiting.seat].name
            raise IllegalAnswerError(
                "The race is waiting for a “{key}” from {name}.", key=waiting.kind, name=name
            )
        if waiting.kind == "tyres":
            return self._fit(waiting, answer["tyres"])
        roll = face_showing(BLACK_DIE, answer["die"]).value
        return self._roll_for_grid(waiting.seat, roll) if waiting.purpose == "grid" else self._forecast(roll)

    def _roll_for_grid(self, seat: int, roll: int) -> Weekend:
        rolls = tuple((*own, roll) if n == seat else own for n, own in enumerate(self.grid_rolls))
        events: list[Event] = [
            {"type": "grid_roll", "car": seat, "roll": roll, "again": len(rolls[seat]) > 1}
        ]
        grid: tuple[int, ...] = ()
        if next_to_roll_for_grid(rolls) is None:
            grid = tuple(grid_order(rolls))
            events.append({"type": "grid", "car": grid[0]})
        return replace(self, grid_rolls=rolls, grid=grid, events=tuple(events))

    def _forecast(self, roll: int) -> Weekend:
        weather = weather_for(self.board, roll)
        return replace(
            self, weather=weather, events=({"type": "forecast", "roll": roll, "weather": weather},)
        )

    def _fit(self, waiting: Waiting, compound: Any) -> Weekend:
        if TyreChoice(compound) not in waiting.options:
            raise IllegalAnswerError("The compound {compound} is not in use.", compound=repr(compound)[:40])
        event = {"type": "tyres", "car": waiting.seat, "compound": compound}
        weekend = replace(self, tyres=(*self.tyres, compound), events=(event,) if waiting.options[1:] else ())
        return weekend._racing(weekend._start()) if len(weekend.tyres) == len(self.setup.seats) else weekend

    def _start(self) -> Start:
        cars = [
            CarFile(
                name=seat.name,
                cell=self.board.grid[self.grid.index(n) if self.grid else n].id,
                build=seat.build or {},
                compound=self.tyres[n] if n < len(self.tyres) else "hard",
            )
            for n, seat in enumerate(self.setup.seats)
        ]
        setup = self.setup
        record = RecordFile(
            board=None, laps=setup.laps, weather=self.weather or "sun", rules=setup.rules, cars=cars
        )
        return start_of(record, self.board)

    def _racing(self, start: Start) -> Weekend:
        race = Race(start)
        events = (*self.events, {"type": "lights"}, *race.events)
        return replace(self, race=race, weather=start.weather, events=events)
