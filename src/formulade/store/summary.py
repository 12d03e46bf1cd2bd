"""What is stored beside a race, so that lists of races need not replay them."""

from typing import NotRequired, TypedDict

from formulade.engine.car import Status


class ListedCar(TypedDict):
    name: str
    colour: str
    second: NotRequired[bool]
    person: bool
    status: Status
    seat: NotRequired[int]
    lap: NotRequired[int]


class PersonsPart(TypedDict):
    """Times are in milliseconds."""

    asked: bool
    by: int | None
    """When their answer is needed."""
    away: int | None
    """Until when they have left a stand-in."""


class RaceSummary(TypedDict):
    circuit: str
    laps: int
    lap: int
    finished: bool
    online: NotRequired[bool]
    stage: str
    """The weekend's, or "lobby" or "trial"."""
    daily: NotRequired[str | None]
    """The day, for a lap of the daily challenge."""
    turn: str | None
    """The names of those who are asked."""
    order: list[ListedCar]
    parts: NotRequired[dict[str, PersonsPart]]
    """For each person who drives online."""
    voters: NotRequired[list[str]]
    """The people whose vote an open proposal waits for."""
