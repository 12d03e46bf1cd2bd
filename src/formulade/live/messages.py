"""The shapes of all that a screen is sent. They document the API, and the browser's types come from them."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from formulade.engine.car import BuildFacts, Compound, Status
from formulade.engine.dice import Weather
from formulade.live.orders import Otherwise, Spoiler, Tow
from formulade.live.seating import Motion, Unrated
from formulade.play.clocks import RoundClock
from formulade.play.events import Event, LapFigures
from formulade.records.reader import Part

Points = dict[str, int]


class GearOption(TypedDict):
    gear: int
    cost: Points
    odds: NotRequired[dict[str, float]]
    """The chance of each outcome of the roll, if the race has aids."""
    reach: NotRequired[dict[str, bool]]
    """The cells that it may reach, and whether at no cost."""


class Ahead(TypedDict):
    corner: str | None
    cells: int
    stops: int
    safe: int
    """The longest roll that costs nothing."""
    highest: int


class MoveOption(TypedDict):
    move: str
    """The cell where it ends."""
    cost: Points
    free: bool
    """False for a spin too, even one that costs nothing."""
    path: list[str]
    short: int
    blocked: bool
    redlined: bool
    overshoot: int
    overshot: str | None
    stop: str | None
    """The corner in which it counts as a stop."""
    room: int
    coming: str | None
    """From a straight: the next corner before the flag."""
    to_corner: int
    spins: bool
    finishes: bool
    debris: int
    touching: bool
    box: bool
    tow: bool


class CompoundFacts(TypedDict):
    name: Compound
    dry: dict[str, int]
    wet: dict[str, int]


class Asked(TypedDict):
    seat: int
    purpose: str
    number: int
    """The frame that put this question."""


class GearPrompt(Asked):
    """Answer with `{"gear": n}`."""

    kind: Literal["gear"]
    options: list[GearOption]
    ahead: NotRequired[Ahead]
    forgiving: NotRequired[bool]
    """Whether a roll with no move spins the car, where it would put it out."""


class MovePrompt(Asked):
    """Answer with `{"move": cell}`. The cheapest come first, and of those the farthest."""

    kind: Literal["move", "slipstream"]
    options: list[MoveOption]


class ReadyPrompt(Asked):
    """Answer with `{"ready": true}`."""

    kind: Literal["ready"]
    options: list[dict[str, Any]]


class TyresPrompt(Asked):
    """Answer with one of the options, as it is."""

    kind: Literal["tyres"]
    options: list[dict[str, Any]]
    compounds: list[CompoundFacts]


class BuildOption(TypedDict):
    build: Points
    seat: int


class BuildPrompt(Asked, BuildFacts):
    """Answer with the one option, or with any other `build` within the `limits`."""

    kind: Literal["build"]
    options: list[BuildOption]


class PitOption(TypedDict):
    pit: str
    compound: str
    repair: NotRequired[Points]


class PitPrompt(Asked):
    """Answer with one of the options, as it is."""

    kind: Literal["pit"]
    options: list[PitOption]
    compounds: list[CompoundFacts]


class DiePrompt(Asked):
    """Only in a race with typed dice. Answer with `{"die": face}`."""

    kind: Literal["die"]
    faces: list[int]
    outcomes: dict[str, list[int]]
    """For a test, a start or a short stop: the faces that bring each result."""


Prompt = GearPrompt | MovePrompt | ReadyPrompt | TyresPrompt | BuildPrompt | PitPrompt | DiePrompt


class Early(TypedDict):
    round: int
    to_move: list[int]
    """The seats that move before this turn. Its odds and prices leave their cars out."""


class EarlyGear(GearPrompt, Early):
    """Order with `{"gear": n}`, which is final."""


class EarlyDie(DiePrompt, Early):
    """Order with `{"die": face}`, which is final."""


class EarlyMove(MovePrompt, Early):
    """Order with `{"moves": [cell, …]}`, and if you like `otherwise`, `tow` and `pit`."""

    suggested: list[str]
    """A sensible list."""
    slipstream: bool
    """Whether this race has tows."""
    pit: PitPrompt | None
    """What would be asked in the box, if one of the moves ends there."""


EarlyPrompt = EarlyGear | EarlyDie | EarlyMove


class LapProgress(LapFigures):
    round: int


class CarState(TypedDict):
    cell: str
    lap: int
    distance: int
    """Cells from the start line, over all laps. The gap between two cars is the difference."""
    gear: int
    stops: int
    owed: int
    """Stops still to make in this corner."""
    wear: Points
    """The points left."""
    build: Points
    compound: Compound
    mechanics: int
    status: Status
    timing: LapProgress | None
    """In qualifying."""


class GhostLap(TypedDict):
    name: str
    score: int
    milliseconds: int
    paths: list[list[str]]


class Changes(TypedDict, total=False):
    """A field is there only if it changed."""

    stage: str
    round: int
    weather: Weather | None
    raining: bool
    debris: list[str]
    order: list[int]
    """The seats, leader first."""
    drivers: list[str]
    ghost: GhostLap | None


class Frame(TypedDict):
    """One action, and what it changed."""

    events: list[Annotated[Event, Field(description="Later releases may add types: pass over those.")]]
    cars: dict[int, CarState]
    """By seat, those that changed."""
    changes: Changes
    lap: int | None
    """The seat whose qualifying lap it belongs to."""


class SeatPlan(TypedDict):
    name: str
    colour: str
    driver: str
    """`person`, or a bot's level."""
    build: dict[Part, int] | None
    pair: int | None
    """Two seats with the same number are one person's."""
    second: bool
    points: int | None
    """To build with, if not the rules' own."""
    refitted: bool
    """Whether the build was scaled to fit those points, and its driver has yet to see to it."""


class GivenOrders(TypedDict):
    """A turn to come whose gear is final."""

    seat: int
    round: int
    gear: int
    rolls: dict[str, int]
    """By purpose: `gear` and, in the first round, `start`."""
    moves: list[str]
    otherwise: Otherwise
    tow: Tow
    pit: dict[str, Any] | None
    question: EarlyMove | None
    """What the list answers, for as long as it can be changed. None too for a car that will have no move."""
    sealed: bool


class OrdersReport(TypedDict):
    """What came of the caller's latest list of cells."""

    seat: int
    round: int
    choice: int | None
    """Which of them was played, from 1."""
    spoiler: Spoiler | None
    """Why the first was not."""


class OpenProposal(TypedDict):
    number: int
    motion: Motion
    seat: int | None
    """The seat of whoever proposed it, unless that is a host who does not drive."""
    missing: int
    """How many more must agree."""
    yours: bool
    may_vote: bool


class View(TypedDict):
    """How a race stands, for one viewer."""

    first: int
    """The number of the first of `frames`. The next `seen` is this plus their count."""
    version: int
    prompt: Prompt | None
    """The caller's question, if it is their turn."""
    early: EarlyPrompt | None
    """Online, the caller's next question, which they may answer ahead with `/orders`."""
    orders: list[GivenOrders]
    """The caller's own."""
    reports: list[OrdersReport]
    online: bool
    over: bool
    in_lobby: bool
    paused: bool
    parked: bool
    """Only bots are left in a race at one screen, and they go on when its host asks with `/play-on`."""
    turn_seconds: int | None
    round_clock: RoundClock | None
    round_deadline: int | None
    """Like all dates here, in milliseconds since 1970."""
    needed_by: int | None
    """When the caller must have played or given orders, if they have yet to and a clock is running."""
    away: dict[int, int]
    """The seats that a stand-in drives, and until when."""
    stand_ins: dict[int, str]
    """The level of the stand-in for each car that the caller is driving."""
    seats: list[int]
    """Those that the caller holds."""
    free_seats: list[int]
    lost_seat: int | None
    """The seat that was taken from the caller."""
    kept_seat: int | None
    """A free seat that the caller may take with no invitation."""
    benched: list[int]
    """The seats that were handed to a bot by others than their holder."""
    absent: list[int]
    """The seats that ran out of time, and have not answered since."""
    remedies: list[Motion]
    """While the race is stuck on others, examples of what the caller may do or propose about it."""
    entries: list[SeatPlan]
    waiting_for: dict[int, int | None]
    """Each seat that is asked, with its milliseconds left if there is a turn clock."""
    take_back: int | None
    """The seat whose last move the caller may take back."""
    rewinds: list[tuple[int, int, int]]
    """For the host: the `to` of each rewind, with its seat and round."""
    proposals: list[OpenProposal]
    unrated: Unrated | None
    """Why the race counts for no rating, if it does not."""
    must_agree: int
    """How many others must agree to `/unrate` before the caller may take a hint or a move back."""
    rematch: bool
    """Whether someone has pressed Race again, so that `/again` leads to their lobby."""
    seed: str | None
    """The dice's secret, once the race is over."""
    connected: NotRequired[list[int]]
    """On the socket only: the seats whose holders have one open."""
    watching: NotRequired[int]
    """On the socket only: the number of spectators."""
    prompts: NotRequired[dict[int, Prompt]]
    """On the socket only, with `tv=true`: every seat's question."""


@with_config(ConfigDict(use_attribute_docstrings=True))
class Update(View):
    frames: list[Frame]
