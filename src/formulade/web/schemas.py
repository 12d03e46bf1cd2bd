"""What every request about a race has, and the shapes of the replies, which only document them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from formulade.engine.car import Compound
from formulade.engine.dice import Weather
from formulade.reading import Whole

Points = dict[str, int]


class Seen(BaseModel, use_attribute_docstrings=True):
    seen: Annotated[Whole, Field(ge=0)]
    """How many frames the sender has had. A stale or repeated request has too few."""


class _Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Refusal(_Shape):
    error: str
    """A sentence for people, in the language of `Accept-Language`. Programs should go by the status."""


class Made(_Shape):
    id: str
    url: str
    """The race's page, which is also its watching link."""


class GearOption(_Shape):
    gear: int
    cost: Points
    odds: dict[str, float] = {}
    """The chance of each outcome of the roll, if the race has aids."""
    reach: dict[str, bool] = {}
    """The cells that it may reach, and whether at no cost."""


class MoveOption(_Shape):
    move: str
    """The cell where it ends."""
    cost: Points
    free: bool
    path: list[str]
    short: int
    blocked: bool
    redlined: bool
    overshoot: int
    overshot: str | None
    stop: str | None
    """The corner in which it counts as a stop."""
    room: int
    spins: bool
    finishes: bool
    debris: int
    touching: bool
    box: bool
    tow: bool


class _Prompt(_Shape):
    seat: int
    purpose: str | None
    number: int
    """The frame that put this question."""


class GearPrompt(_Prompt):
    """Answer with `{"gear": n}`."""

    kind: Literal["gear"]
    options: list[GearOption]
    ahead: dict[str, Any] = {}
    forgiving: bool = False


class MovePrompt(_Prompt):
    """Answer with `{"move": cell}`. The cheapest come first, and of those the farthest."""

    kind: Literal["move", "slipstream"]
    options: list[MoveOption]


class ChoicePrompt(_Prompt):
    """Answer with one of the options, as it is."""

    kind: Literal["ready", "tyres", "pit"]
    options: list[dict[str, Any]]
    compounds: list[dict[str, Any]] = []


class DiePrompt(_Prompt):
    """Only in a race with typed dice. Answer with `{"die": face}`."""

    kind: Literal["die"]
    faces: list[int]
    outcomes: dict[str, list[int]]
    """For a test, a start or a short stop: the faces that bring each result."""


Prompt = GearPrompt | MovePrompt | ChoicePrompt | DiePrompt


class Event(_Shape, extra="allow"):
    type: str
    """Its other fields depend on this. Pass over a type that you don't know."""


class CarState(_Shape):
    cell: str
    lap: int
    gear: int
    stops: int
    owed: int
    """Stops still to make in this corner."""
    wear: Points
    """The points left."""
    build: Points
    compound: Compound
    mechanics: int
    status: str
    timing: dict[str, Any] | None
    """In qualifying."""


class Changes(_Shape):
    """A field is there only if it changed."""

    stage: str = ""
    round: int = 0
    weather: Weather | None = None
    raining: bool = False
    debris: list[str] = []
    order: list[int] = []
    """The seats, leader first."""
    drivers: list[str] = []
    ghost: dict[str, Any] | None = None


class Frame(_Shape):
    """One action, and what it changed."""

    events: list[Event]
    cars: dict[str, CarState]
    """By seat, those that changed."""
    changes: Changes
    lap: int | None
    """The seat whose qualifying lap it belongs to."""


class Entrant(_Shape):
    name: str
    colour: str
    driver: str
    """`person`, or a bot's level."""
    build: Points | None


class Update(_Shape):
    first: int
    """The number of the first of `frames`. The next `seen` is this plus their count."""
    frames: list[Frame]
    version: int
    prompt: Prompt | None
    """The caller's question, if it is their turn."""
    over: bool
    in_lobby: bool
    paused: bool
    seats: list[int]
    """Those that the caller holds."""
    free_seats: list[int]
    entries: list[Entrant]
    waiting_for: dict[str, int | None]
    """Each seat that is asked, with its milliseconds left if there is a turn clock."""
    take_back: int | None
    """The seat whose last move the caller may take back."""
    rewinds: list[tuple[int, int, int]]
    """For the host: the `to` of each rewind, with its seat and round."""
    seed: str | None
    """The dice's secret, once the race is over."""
    connected: list[int] = []
    """On the socket only: the seats whose holders have one open."""
    watching: int = 0
    """On the socket only: the number of spectators."""
    prompts: dict[str, Prompt] = {}
    """On the socket only, with `tv=true`: every seat's question."""


class Invitation(BaseModel):
    link: str
