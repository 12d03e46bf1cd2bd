"""A moment of a race, kept small: how its round began, and the answers since."""

from typing import Any, Self

from pydantic import BaseModel

from formulade.engine.board import Board, mask
from formulade.engine.car import Car
from formulade.engine.dice import Weather
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Rules
from formulade.engine.table import Table
from formulade.engine.turn import begin_round
from formulade.records.writer import rules_document


class RoundSoFar(BaseModel, frozen=True):
    """A record can't begin like this, with cars that have left the race or with a passing shower."""

    laps: int
    rules: dict[str, Any]
    weather: Weather
    raining: bool
    round: int
    debris: list[str]
    cars: list[dict[str, Any]]
    log: list[dict[str, Any]]

    @classmethod
    def of(cls, race: Race) -> Self:
        begun, log = Race(race.start), race.log
        while begun.round < race.round:
            begun = begun.answer(log.pop(0))
        return cls(
            laps=race.laps,
            rules=rules_document(race.rules),
            weather=begun.weather,
            raining=begun.raining,
            round=race.round,
            debris=[cell.id for cell in begun.debris],
            cars=[
                {**car._asdict(), "cell": car.cell.id, "build": dict(car.build), "wear": dict(car.wear)}
                for car in begun.cars
            ],
            log=log,
        )

    def moments(self, board: Board) -> list[Race]:
        """The start of the round, and the race after each answer."""
        cars = tuple(Car(**{**car, "cell": board.cells[car["cell"]]}) for car in self.cars)
        rules, debris = Rules(**self.rules), tuple(board.cells[cell] for cell in self.debris)
        table = Table(board, rules, self.laps, self.weather, self.raining, self.round, cars, mask(debris))
        begin_round(table)
        races = [Race(Start(board, cars, self.laps, rules, self.weather, self.round, debris), table)]
        for answer in self.log:
            races.append(races[-1].answer(answer))
        return races
