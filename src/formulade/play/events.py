"""What happens round the track: before the start, and among the people at the table."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from formulade.engine import events as on_track
from formulade.engine.dice import Weather
from formulade.engine.events import OfCar, Rolled
from formulade.play.clocks import RoundClock

RemarkKind = Literal["seat_freed", "seat_left", "seat_taken", "declined", "back"]


class LapFigures(TypedDict):
    rolls: int
    wear: int
    milliseconds: int
    minutes: int
    score: int
    out: bool
    over: bool


class LapTimeEvent(OfCar, LapFigures):
    type: Literal["lap_time"]


class SeatEvent(OfCar):
    type: Literal["qualifying_lap", "grid", "built"] | RemarkKind


class LightsEvent(TypedDict):
    type: Literal["lights"]


class ForecastEvent(TypedDict):
    type: Literal["forecast"]
    roll: int
    weather: Weather


class GridRollEvent(Rolled):
    type: Literal["grid_roll"]
    again: bool


class TyresEvent(OfCar):
    type: Literal["tyres"]
    compound: str


class BuildEvent(OfCar):
    """Told of each car that was built, once the last of them is."""

    type: Literal["build"]
    build: dict[str, int]


class UndoEvent(OfCar):
    type: Literal["take_back", "rewind"]
    to: int
    round: int


class DriverEvent(OfCar):
    type: Literal["driver"]
    driver: str


class TimeoutEvent(OfCar):
    type: Literal["timeout"]
    whole_lap: bool


class AwayEvent(OfCar):
    type: Literal["away"]
    until: int


class PauseEvent(TypedDict):
    type: Literal["pause"]
    on: bool


class ClockEvent(TypedDict):
    type: Literal["clock"]
    seconds: int | None
    round_clock: RoundClock | None


class ChatEvent(TypedDict):
    type: Literal["chat"]
    text: str
    who: str | None
    seat: int | None
    host: NotRequired[bool]


Event = (
    on_track.Event | LapTimeEvent | SeatEvent | LightsEvent | ForecastEvent | GridRollEvent | TyresEvent
    | BuildEvent | UndoEvent | DriverEvent | TimeoutEvent | AwayEvent | PauseEvent | ClockEvent | ChatEvent
)  # fmt: skip
