"""What a companion's screens are sent. They know no rule: each button is an offer, which they send back."""

from typing import Literal

from typing_extensions import TypedDict

from formulade.cardboard.actions import Purpose, TableAction
from formulade.engine.car import BuildFacts, Compound, Status
from formulade.engine.dice import Weather
from formulade.engine.events import Cost, Test
from formulade.engine.moves import Cause
from formulade.play.events import Event


class PricedOffer(TypedDict):
    action: TableAction
    cost: Cost
    """On top of what the move has cost so far. Below 0 for points that come back."""
    outcome: Literal["spin", "out", "forgiven", "finish"] | None


class MoveOnBoard(TypedDict):
    """A car's latest move, and what has been said of it."""

    cause: Cause
    gear: int
    roll: int | None
    cells: int
    slide: int
    """Cells more, if the move starts in a corner or reaches one."""
    extra: int
    """Cells that the driver may add."""
    short: int
    blocked: bool
    overshoot: int
    paid: Cost


class BuildRoom(BuildFacts):
    build: Cost
    """As chosen, without a home circuit's extra tyres."""
    refitted: bool
    """Whether a saved build was scaled to fit a handicap."""


class CarOnBoard(TypedDict):
    seat: int
    name: str
    colour: str
    second: bool
    status: Status
    out_by: str | None
    """The `reason` of its `out` event."""
    gear: int
    lap: int
    """From 1: crossing the line at the start is not reported."""
    build: Cost
    wear: Cost
    compound: Compound
    fitted: int
    mechanics: int
    in_pits: bool
    played: bool
    """Whether it has had its turn this round."""
    grid_rolls: list[int]
    move: MoveOnBoard | None
    """Until its next turn begins. All that while it takes reports."""
    offers: list[PricedOffer]
    """For the seats that the viewer may act for: tyres before the start, then reports and retiring."""
    may_touch: list[int]
    """The seats that a `touch` may name."""
    may_build: BuildRoom | None


class RollDue(TypedDict):
    seat: int
    test: Test


class Awaited(TypedDict):
    kind: Literal["gear", "die", "done", "start"]
    seat: int
    purpose: Purpose | None
    gears: list[PricedOffer]
    faces: list[int]
    """The numbers on the die, each once."""
    outcomes: list[str]
    """For each number of the black die: fail or pass; stall, clean or flying; a weather; leave or stay."""
    stake: Cost
    """What failing the test costs."""
    then: list[RollDue]
    """The tests that follow this one."""


class GaugeChange(TypedDict):
    gauge: str
    """A part, or gear, lap, compound, fitted, mechanics or status."""
    was: int | str
    now: int | str


class LogLine(TypedDict):
    number: int
    by: int | None
    """The sender's seat, or None for a host."""
    action: TableAction
    events: list[Event]
    cost: Cost
    """What a report cost its car."""
    debris: list[int]
    """The seats whose cell gets a debris marker."""
    changes: list[GaugeChange]
    undone: bool
    undoes: int | None
    """For an undo, the number of the line that it takes back."""


class TurnTimer(TypedDict):
    seconds: int
    left: int
    """In milliseconds, as this is sent. Below 0 once the time is up, which costs nothing."""


class CardboardView(TypedDict):
    version: int
    """Rises with each change, so that of two views the later is known."""
    seen: int
    """The length of the log, to send with the next action."""
    name: str
    stage: Literal["grid", "race", "over"]
    laps: int
    round: int
    weather: Weather | None
    """None until it is rolled."""
    raining: bool
    collides_behind: bool
    """Whether a car behind the mover counts as touching it."""
    dice: dict[int, tuple[int, int]]
    """The lowest and highest roll of each gear."""
    own_dice: bool
    """Whether the table means to roll real dice. Either kind of roll is always taken."""
    order: list[int]
    """Every seat, leader first. Once the race is over, the result."""
    between_rounds: bool
    """Whether nobody has played yet this round, so that it is the time to set the order."""
    turn: int | None
    last_mover: int | None
    awaited: Awaited | None
    cars: list[CarOnBoard]
    timer: TurnTimer | None
    log: list[LogLine]
    """The latest lines, oldest first."""
    host: bool
    mine: list[int]
    """The seats that the viewer holds. A host may act for every seat."""
    taken: list[int]
    host_seats: list[int]
    """The seats whose holders are hosts."""
    may_order: bool
    may_undo: bool
