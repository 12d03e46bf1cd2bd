"""Everything that can be done to a game. A game is its set-up and a list of these, which only grows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from formulade.play.clocks import RoundClock
from formulade.play.events import RemarkKind
from formulade.play.setup import Driver, Seat, SeatChanges, TurnSeconds
from formulade.reading import Json, Whole

Source = Literal["person", "typed", "bot", "stand-in", "dice", "forced", "record"]


@dataclass(frozen=True, slots=True)
class Answered:
    answer: dict[str, Any]
    by: Source
    lap: int | None = None
    """The seat whose qualifying lap or build it is, as several may be under way at once."""
    ms: int = 0
    """How long it took, in a timed lap."""
    at: int | None = None
    """When it was given, in a person's timed lap."""
    type: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class TakeBack:
    type: Literal["take_back"] = "take_back"


@dataclass(frozen=True, slots=True)
class Rewind:
    to: Whole
    """The turn that began after so many actions."""
    type: Literal["rewind"] = "rewind"


@dataclass(frozen=True, slots=True)
class HandOver:
    seat: Whole
    driver: Driver
    type: Literal["driver"] = "driver"


@dataclass(frozen=True, slots=True)
class Timeout:
    seat: int
    type: Literal["timeout"] = "timeout"


@dataclass(frozen=True, slots=True)
class Pause:
    on: bool
    at: int = 0
    type: Literal["pause"] = "pause"


@dataclass(frozen=True, slots=True)
class SetClock:
    seconds: TurnSeconds | None
    round_clock: RoundClock | None = None
    type: Literal["clock"] = "clock"


@dataclass(frozen=True, slots=True)
class Sit:
    """In the lobby."""

    seat: int
    changes: SeatChanges
    type: Literal["sit"] = "sit"


@dataclass(frozen=True, slots=True)
class SetSeats:
    """In the lobby, when second cars come or go."""

    seats: list[Seat]
    type: Literal["seats"] = "seats"


@dataclass(frozen=True, slots=True)
class EndLobby:
    """Ends the lobby, with these seats."""

    seats: list[int]
    type: Literal["start"] = "start"


@dataclass(frozen=True, slots=True)
class GoOnline:
    """A guest has joined a race that began at one screen."""

    type: Literal["online"] = "online"


@dataclass(frozen=True, slots=True)
class Chat:
    text: str
    name: str | None = None
    seat: int | None = None
    host: bool = False
    """Whether it comes from a host who does not drive."""
    type: Literal["chat"] = "chat"


@dataclass(frozen=True, slots=True)
class Remark:
    """A line of commentary about a seat's holder."""

    kind: RemarkKind
    seat: int
    type: Literal["remark"] = "remark"


@dataclass(frozen=True, slots=True)
class Away:
    """A seat's holder has left a stand-in, and so is no longer missing."""

    seat: int
    until: int
    type: Literal["away"] = "away"


@dataclass(frozen=True, slots=True)
class Note:
    """Something that the record owns up to. As an action, it comes from a record that was opened."""

    kind: Literal["take_back", "rewind", "timeout"]
    seat: int
    round: int
    type: Literal["note"] = "note"


Action = (
    Answered | TakeBack | Rewind | HandOver | Timeout | Pause | SetClock
    | Sit | SetSeats | EndLobby | GoOnline | Chat | Remark | Away | Note
)  # fmt: skip

_ACTIONS = TypeAdapter(list[Annotated[Action, Field(discriminator="type")]])


def read_actions(stored: list[Json]) -> list[Action]:
    return _ACTIONS.validate_python(stored)


def written(actions: Iterable[Action]) -> list[Json]:
    actions = list(actions)
    fields = _ACTIONS.dump_python(actions, mode="json", exclude_defaults=True)
    return [{"type": action.type, **rest} for action, rest in zip(actions, fields, strict=True)]
