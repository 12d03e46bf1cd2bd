"""What is stored of a race beside its actions: who holds each seat, the deadlines, and what is proposed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from formulade.play.actions import HandOver, Pause, Rewind, SetClock

Motion = Annotated[Rewind | HandOver | SetClock | Pause, Field(discriminator="type")]
"""An action that may need other people's agreement."""


class Deadline(NamedTuple):
    turn: str
    at: int


class Proposal(NamedTuple):
    number: int
    by: str
    motion: Motion
    votes: Mapping[str, bool]


@dataclass(frozen=True, slots=True)
class Seating:
    holders: tuple[str | None, ...]
    """None for a seat that is free to take."""
    deadlines: Mapping[int, Deadline] = field(default_factory=dict)
    """Of each seat's latest turn, whether or not it is still asked."""
    moved_at: int = 0
    """When an answer last came."""
    kept: Mapping[str, int] = field(default_factory=dict)
    """The seat that each of these people may take with no invitation, while it is free."""
    ousted: Mapping[str, int] = field(default_factory=dict)
    """The seat that each of these people had taken from them."""
    benched: frozenset[int] = frozenset()
    """The seats that were handed to a bot by others than their holder."""
    overruled: bool = False
    """Whether the drivers have had to act without the host."""
    proposals: tuple[Proposal, ...] = ()
    rematch: str | None = None


SEATING = TypeAdapter(Seating)
