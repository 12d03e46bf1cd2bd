"""Everything that a companion can be told. It is its set-up and a log of these, which only grows."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from formulade.engine.car import MAX_CARS, Compound, Status
from formulade.engine.corners import Crash
from formulade.engine.dice import Weather
from formulade.play.setup import TurnSeconds
from formulade.reading import Whole
from formulade.records.reader import Part

Count = Annotated[Whole, Field(ge=0, le=999)]
Seats = Annotated[tuple[Count, ...], Field(max_length=MAX_CARS)]
Purpose = Literal["grid", "forecast", "start", "gear", "debris", "pit", "collision", "engine", "weather"]
Mishap = Literal[Crash, "rear_end"]


@dataclass(frozen=True, slots=True)
class BuildCar:
    seat: Count
    build: dict[Part, Count]
    type: Literal["build"] = "build"


@dataclass(frozen=True, slots=True)
class FitTyres:
    seat: Count
    compound: Compound
    type: Literal["tyres"] = "tyres"


@dataclass(frozen=True, slots=True)
class PickGear:
    seat: Count
    gear: Count
    type: Literal["gear"] = "gear"


@dataclass(frozen=True, slots=True)
class RollDie:
    seat: Count
    purpose: Purpose
    value: Count | None = None
    """What the die shows on the table. Without it, the die is rolled on screen."""
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class EndMove:
    """Asked only after a 20 in 5th or a 30 in 6th, whose tests depend on how the move ended."""

    seat: Count
    type: Literal["done"] = "done"


@dataclass(frozen=True, slots=True)
class Brake:
    """Said again of the same move, it replaces what was said before. So does `Overshoot`."""

    seat: Count
    cells: Count
    blocked: bool = False
    type: Literal["brake"] = "brake"


@dataclass(frozen=True, slots=True)
class Overshoot:
    """The cells driven beyond a corner that was left one stop short."""

    seat: Count
    cells: Count
    type: Literal["overshoot"] = "overshoot"


@dataclass(frozen=True, slots=True)
class MoveFact:
    """A fact about the move that takes no number. The finish is the end of the last `lap`."""

    seat: Count
    type: Literal["redline", "tow_into_corner", "pit_lane", "lap"]


@dataclass(frozen=True, slots=True)
class CrashOut:
    seat: Count
    reason: Mishap
    other: Count | None = None
    """The car that is rear-ended."""
    type: Literal["crash"] = "crash"


@dataclass(frozen=True, slots=True)
class CrossDebris:
    seat: Count
    cells: Count = 1
    type: Literal["debris"] = "debris"


@dataclass(frozen=True, slots=True)
class TouchCars:
    seat: Count
    cars: Seats
    type: Literal["touch"] = "touch"


@dataclass(frozen=True, slots=True)
class TakeTow:
    seat: Count
    other: Count
    type: Literal["tow"] = "tow"


@dataclass(frozen=True, slots=True)
class StopInBox:
    seat: Count
    compound: Compound = "hard"
    repair: dict[Part, Count] | None = None
    """With a repair it is a long stop."""
    type: Literal["pit"] = "pit"


@dataclass(frozen=True, slots=True)
class RetireCar:
    seat: Count
    type: Literal["retire"] = "retire"


@dataclass(frozen=True, slots=True)
class SetOrder:
    """Every seat, leader first: the grid, the order of play, or the result."""

    seats: Seats
    type: Literal["order"] = "order"


@dataclass(frozen=True, slots=True)
class StartRace:
    type: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class CorrectCar:
    """What is left out stays as it is."""

    seat: Count
    wear: dict[Part, Count] | None = None
    gear: Count | None = None
    lap: Count | None = None
    compound: Compound | None = None
    fitted: Count | None = None
    """The lap that counts as the first of its set of tyres."""
    mechanics: Count | None = None
    status: Status | None = None
    type: Literal["correct"] = "correct"


@dataclass(frozen=True, slots=True)
class SetWeather:
    weather: Weather
    raining: bool = False
    """Matters only in a changeable race."""
    type: Literal["weather"] = "weather"


@dataclass(frozen=True, slots=True)
class SetTimer:
    """Starts the timer afresh, or with no `seconds` switches it off."""

    seconds: TurnSeconds | None = None
    type: Literal["timer"] = "timer"


@dataclass(frozen=True, slots=True)
class UndoLast:
    type: Literal["undo"] = "undo"


MoveReport = Brake | Overshoot | MoveFact | CrashOut | CrossDebris | TouchCars | TakeTow | StopInBox
DriversAction = BuildCar | FitTyres | PickGear | RollDie | EndMove | MoveReport | RetireCar
HostsAction = StartRace | CorrectCar | SetWeather | SetTimer
TableAction = Annotated[DriversAction | HostsAction | SetOrder | UndoLast, Field(discriminator="type")]


@dataclass(frozen=True, slots=True)
class Logged:
    action: TableAction
    at: int = 0
    """In milliseconds since 1970."""
    by: int | None = None
    """The sender's seat, or None for a host."""
