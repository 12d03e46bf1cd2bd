"""What happens on the track, in no language. `car` is always a seat."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from formulade.engine.car import Compound, VitalPart
from formulade.engine.corners import Crash
from formulade.engine.moves import Cause

Cost = dict[str, int]
Test = Literal["collision", "engine", "debris"]


class OfCar(TypedDict):
    car: int


class Rolled(OfCar):
    roll: int


class RoundEvent(TypedDict):
    type: Literal["round"]
    round: int


class FlagEvent(TypedDict):
    type: Literal["flag"]


class CarEvent(OfCar):
    type: Literal["turn", "spin", "tow_declined", "weather_due"]


class StartEvent(Rolled):
    type: Literal["start"]
    result: Literal["stall", "clean", "flying"]


class GearEvent(OfCar):
    type: Literal["gear"]
    gear: int
    cost: Cost


class RollEvent(Rolled):
    type: Literal["roll"]
    gear: int
    cells: int
    extra: int


class MoveEvent(OfCar):
    type: Literal["move"]
    cause: Cause
    path: list[str]
    cost: Cost
    short: int
    overshoot: int
    corner: str | None
    blocked: bool
    slide: int
    redlined: NotRequired[bool]


class StopEvent(OfCar):
    type: Literal["stop"]
    corner: str
    stops: int
    of: int


class LapEvent(OfCar):
    type: Literal["lap"]
    lap: int


class TowEvent(OfCar):
    type: Literal["tow"]
    other: int


class TestsEvent(OfCar):
    type: Literal["tests"]
    test: Test
    cars: list[int]


class TestEvent(Rolled):
    type: Literal["test"]
    test: Test
    cost: Cost


class PitEvent(OfCar):
    type: Literal["pit"]
    length: Literal["short", "long"]
    compound: Compound
    repair: Cost
    refill: NotRequired[bool]


class PitRollEvent(Rolled):
    type: Literal["pit_roll"]
    cells: int | None
    """None if the car stays in its box."""


class WeatherEvent(Rolled):
    type: Literal["weather"]
    raining: bool
    changed: bool
    final: NotRequired[bool]


class Accident(TypedDict):
    reason: Literal[Crash, VitalPart, "tyres", "blocked", "rear_end", "retired"]
    corner: NotRequired[str | None]
    other: NotRequired[int]
    cost: NotRequired[Cost]


class OutEvent(OfCar, Accident):
    type: Literal["out", "forgiven"]


class FinishEvent(OfCar):
    type: Literal["finish"]
    place: int


Event = (
    RoundEvent | FlagEvent | CarEvent | StartEvent | GearEvent | RollEvent | MoveEvent | StopEvent | LapEvent
    | TowEvent | TestsEvent | TestEvent | PitEvent | PitRollEvent | WeatherEvent | OutEvent | FinishEvent
)  # fmt: skip
