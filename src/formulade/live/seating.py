"""What is stored of a race beside its actions: who holds each seat, the deadlines, orders and proposals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from formulade.engine.race import Race
from formulade.live.orders import Order, Report
from formulade.play.actions import HandOver, Pause, Rewind, SetClock
from formulade.play.autoplay import STAND_IN

OPENING_ROUNDS = 3
"""For so long, nobody's result is at stake: any driver may unrate the race, and the host put anyone out."""


@dataclass(frozen=True, slots=True)
class Unrate:
    type: Literal["unrate"] = "unrate"


Motion = Annotated[Rewind | HandOver | SetClock | Pause | Unrate, Field(discriminator="type")]
"""A change that may need other people's agreement."""
Waiver = Literal["hint", "review", "agreed", "older"]
"""What unrated a race without showing in its actions. An `older` race began before hints were recorded."""
Unrated = Literal[Waiver, "trial", "record", "typed_dice", "take_back", "bot"]


class Deadline(NamedTuple):
    turn: str
    at: int


class Proposal(NamedTuple):
    number: int
    by: str
    motion: Motion
    votes: Mapping[str, bool]
    last_die: int


@dataclass(frozen=True, slots=True)
class Arrangements:
    """What drivers have settled for their turns to come."""

    orders: tuple[Order, ...] = ()
    reports: Mapping[int, Report] = field(default_factory=dict)
    """On each seat's latest list of cells."""
    away: Mapping[int, int] = field(default_factory=dict)
    """Until when."""
    levels: Mapping[int, str] = field(default_factory=dict)
    """Of the stand-ins."""

    def level_of(self, seat: int) -> str:
        return self.levels.get(seat, STAND_IN)

    def order_for(self, round_: int, seat: int) -> Order | None:
        return next((order for order in self.orders if (order.round, order.seat) == (round_, seat)), None)

    def in_play(self, race: Race) -> Order | None:
        return next((order for order in self.orders if order.in_play(race)), None)

    def seen_by(self, person: str | None, race: Race | None) -> bool:
        """Whether this person knows a roll that is yet to come, and so may make no choice before it."""
        return any(race and o.by == person and not o.rewound and o.to_come(race) for o in self.orders)

    def with_order(self, new: Order) -> "Arrangements":
        others = (order for order in self.orders if (order.round, order.seat) != (new.round, new.seat))
        return replace(self, orders=(*others, new))


@dataclass(frozen=True, slots=True)
class Seating:
    holders: tuple[str | None, ...]
    """None for a seat that is free to take."""
    deadlines: Mapping[int, Deadline] = field(default_factory=dict)
    """Of each seat's latest turn, whether or not it is still asked."""
    round_deadlines: tuple[Deadline, ...] = ()
    """This round's, after that of the last, to which a take-back may return."""
    ahead: Arrangements = Arrangements()
    moved_at: int = 0
    """When an answer last came."""
    kept: Mapping[str, int] = field(default_factory=dict)
    """The seat that each of these people may take with no invitation, while it is free."""
    ousted: Mapping[str, int] = field(default_factory=dict)
    """The seat that each of these people had taken from them."""
    relinked: Mapping[str, int] = field(default_factory=dict)
    """Those of them whose seat went by a seat's link, and after how many actions."""
    benched: frozenset[int] = frozenset()
    """The seats that were handed to a bot by others than their holder."""
    overruled: bool = False
    """Whether the drivers have had to act without the host."""
    proposals: tuple[Proposal, ...] = ()
    rematch: str | None = None
    co_hosts: tuple[str, ...] = ()
    """The co-organisers of its championship."""
    waiver: Waiver | None = "older"
    starters: Mapping[int, str] = field(default_factory=dict)
    """Who was at the wheel of each car when the race proper began. The result is theirs, come what may."""
    taken_over: frozenset[int] = frozenset()
    """Those of these seats that someone else has held since."""
    put_out: Mapping[int, int | None] = field(default_factory=dict)
    """Those of them that others took from their starter, with the car's place then, once past the opening."""
    lent: Mapping[int, int] = field(default_factory=dict)
    """The seats that their own driver chose to hand to a bot, with the length of the log the first time."""


SEATING = TypeAdapter(Seating)
