"""A car, its build and its wear (rules, part 2)."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from formulade.engine.board import Cell
from formulade.errors import BadFileError

Points = Mapping[str, int]
"""Wear points by part: a build, what is left of it, or a cost."""
Compound = Literal["hard", "soft", "wet"]
Status = Literal["racing", "finished", "out"]

MAX_CARS = 10
STOCK: Points = MappingProxyType(
    {"tyres": 6, "brakes": 3, "fuel": 3, "chassis": 3, "engine": 3, "suspension": 2}
)
PARTS = tuple(STOCK)
VITAL_PARTS = ("chassis", "engine", "suspension")
BUILD_POINTS = sum(STOCK.values())
FREE: Points = MappingProxyType({})


class Car(NamedTuple):
    name: str
    seat: int
    """Its place in the entry order, from 0."""
    cell: Cell
    """Where it is, or was when it left the race."""
    lap: int = 0
    gear: int = 0
    stops: int = 0
    build: Points = STOCK
    wear: Points = STOCK
    compound: Compound = "hard"
    fitted: int = 1
    mechanics: int = 0
    status: Status = "racing"
    place: int | None = None

    @property
    def racing(self) -> bool:
        return self.status == "racing"

    @property
    def on_track(self) -> bool:
        return self.status == "racing" and not self.cell.in_pits

    def driven(self, cell: Cell, lap: int, gear: int, stops: int) -> "Car":
        """`_replace` for the fields that change every turn, at a third of its cost."""
        return tuple.__new__(Car, (self.name, self.seat, cell, lap, gear, stops, *self[6:]))

    def paying(self, cost: Points) -> "Car":
        if not cost:
            return self
        wear = dict(self.wear)
        for part, amount in cost.items():
            wear[part] -= amount
        return self._replace(wear=wear)


def points(**amounts: int) -> Points:
    """A cost, without its zeros."""
    return MappingProxyType({part: amount for part, amount in amounts.items() if amount})


def mechanics_for(laps: int) -> int:
    return 2 if laps >= 3 else 0


def check_build(name: str, build: Points) -> None:
    if set(build) != set(PARTS) or min(build.values()) < 1:
        raise BadFileError("{name}’s build needs at least 1 point in each of the six parts.", name=name)
    if sum(build.values()) != BUILD_POINTS:
        raise BadFileError(
            "{name}’s build has {points} points; it must have {total}.",
            name=name,
            points=sum(build.values()),
            total=BUILD_POINTS,
        )
