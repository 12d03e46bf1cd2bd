"""What the players choose before a race."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator
from typing_extensions import TypedDict

from formulade.bots.aim import WIN, Aim
from formulade.bots.roster import make_bot
from formulade.engine.car import MAX_CARS, Points, new_build, scaled_build, stock_build
from formulade.engine.dice import Weather
from formulade.engine.rulebook import Rules
from formulade.errors import BadFileError
from formulade.play.clocks import RoundClock
from formulade.play.pairs import PairNumber, check_pair, pair_of
from formulade.play.rivals import COLOURS, field_round
from formulade.reading import Whole, validated
from formulade.records.reader import MAX_LAPS, BuildPoints, Name, Part, RulesFile, check_names

PERSON = "person"
FEWEST_CARS = 2
MOST_LAPS = 10
LONGEST_TURN_SECONDS = 14 * 24 * 60 * 60


def _known_driver(driver: str) -> str:
    if driver != PERSON:
        make_bot(driver)
    return driver


def _colour(text: str) -> str:
    if len(text) != 7 or text[0] != "#" or text[1:].strip("0123456789abcdefABCDEF"):
        raise BadFileError("must be a colour such as #e0262d")
    return text.lower()


def _trimmed(name: object) -> object:
    return " ".join(name.split()) if isinstance(name, str) else name


TypedName = Annotated[Name, BeforeValidator(_trimmed)]
Driver = Annotated[str, Field(max_length=40), AfterValidator(_known_driver)]
Level = Annotated[str, Field(max_length=40), AfterValidator(lambda level: make_bot(level) and level)]
Colour = Annotated[str, AfterValidator(_colour)]
TurnSeconds = Annotated[Whole, Field(ge=10, le=LONGEST_TURN_SECONDS)]


class Seat(BaseModel, frozen=True):
    name: TypedName
    colour: Colour
    driver: Driver = PERSON
    build: dict[Part, Whole] | None = None
    home: bool = False
    """Whether this is the driver's home circuit."""
    pair: PairNumber | None = None
    """Two seats with the same number are one person's."""
    second: bool = False
    """Whether it is their second car, which is marked."""
    points: BuildPoints | None = None
    """To build with, if not the rules' own."""
    refitted: bool = False
    """Whether the driver's build was scaled to fit their points, and they have yet to see to it."""

    def whole_build(self, rules: Rules) -> Points | None:
        """With the parts that `build` leaves as stock."""
        return None if self.build is None else new_build(self.name, self.build, rules.for_driver(self.points))


class SeatChanges(TypedDict, total=False):
    """What is left out stays as it is. The `Seat` that results is what is checked."""

    name: str
    colour: str
    driver: str
    build: dict[Part, int] | None
    points: int | None
    refitted: bool


def with_points(
    build: Mapping[Any, int] | None, rules: Rules, own: int | None, now: int | None
) -> SeatChanges:
    """The car of a driver who made `build` for their `own` points, and has others `now`."""
    stock = stock_build(rules.for_driver(own))
    saved = {part: (build or {}).get(part, amount) for part, amount in stock.items()}
    if saved == stock or not rules.builds_ahead:
        return {"points": now, "build": None, "refitted": False}
    scaled: dict[Any, int] = dict(scaled_build(saved, rules.for_driver(now)))
    return {"points": now, "build": scaled, "refitted": scaled != saved}


class Options(BaseModel, frozen=True):
    """How a race is played, whatever its circuit and drivers. A season has one for all its races."""

    weather: Weather | None = "sun"
    """None to roll for it on the circuit's table."""
    rules: RulesFile = RulesFile()
    aids: bool = True
    coach: bool = True
    """Whether hints and the tutor are allowed, and the review before the race is over."""
    own_dice: bool = False
    grid: Literal["die", "timed", "given"] = "die"
    clock: bool = True
    """Whether the minutes count in timed qualifying."""


class SeasonRound(BaseModel, frozen=True):
    id: str
    name: str
    round: int
    table: str = ""
    """Empty where the round is raced at one."""
    points: tuple[float, ...] = ()
    """For each place, as the table stood when the race was set up."""
    out_points: float = 0
    career: bool = False


class Ghost(BaseModel, frozen=True):
    """A lap to race against."""

    name: str
    score: int
    milliseconds: int
    paths: list[list[str]]


class Setup(Options, frozen=True):
    """A `trial`, a `season`'s round, a race from a `position`, or else a race on its own.

    Being `online` is no kind of race: it says where the drivers sit, and may change while they race.
    """

    laps: Annotated[Whole, Field(ge=1, le=MAX_LAPS)] = 2
    seats: Annotated[list[Seat], Field(min_length=1, max_length=MAX_CARS)]
    grid_order: list[Whole] | None = None
    """For a given grid: the seats from pole back. By default, their own order."""
    season: SeasonRound | None = None
    trial: bool = False
    """A time trial: one qualifying lap, and no race."""
    daily: date | None = None
    """For a trial that is a lap of the daily challenge: its day."""
    quick: bool = False
    """Whether it was made by Quick race, and so leads on to the next."""
    ghost: Ghost | None = None
    online: bool = False
    """Whether the drivers are at screens of their own, and so qualify at the same time."""
    turn_seconds: TurnSeconds | None = None
    round_clock: RoundClock | None = None
    position: dict[str, object] | None = None
    """For a race opened from a record: that record, less its board and log."""

    @model_validator(mode="after")
    def _check_seats(self) -> Self:
        check_names([seat.name for seat in self.seats])
        rules = self.rules.rules()
        for seat in self.seats:
            new_build(seat.name, seat.build or {}, rules.for_driver(seat.points))
        for number in range(len(self.seats)):
            check_pair(self.seats, number)
        if self.grid_order is not None and sorted(self.grid_order) != list(range(len(self.seats))):
            raise BadFileError("The grid must list each seat once.")
        return self

    @property
    def aim(self) -> Aim:
        """What `legend` drives for, and the coach judges by."""
        return Aim(self.season.points, self.season.out_points) if self.season and self.season.points else WIN

    def pair_of(self, seat: int) -> list[int]:
        return pair_of(self.seats, seat)

    def with_seats(self, seats: Sequence[Seat]) -> "Setup":
        """On a given grid, those who are new start last."""
        slots = {self.seats[seat].name: slot for slot, seat in enumerate(self.grid_order or ())}
        order = sorted(range(len(seats)), key=lambda seat: slots.get(seats[seat].name, MAX_CARS))
        return validated(Setup, {**dict(self), "seats": seats, "grid_order": order if slots else None})

    @property
    def alone(self) -> bool:
        """A trial, or a test drive in the editor."""
        return len(self.seats) == 1

    def with_seat(self, number: int, changes: SeatChanges) -> "Setup":
        """The person's other car takes the same colour and driver."""
        seats = [seat.model_dump() for seat in self.seats]
        if changes.get("build", seats[number]["build"]) != seats[number]["build"]:
            seats[number]["refitted"] = False
        seats[number].update(changes)
        for seat in self.pair_of(number):
            seats[seat].update({key: seats[number][key] for key in ("colour", "driver")})
        return validated(Setup, {**self.model_dump(), "seats": seats})

    def with_only(self, kept: Sequence[int]) -> "Setup":
        order = self.grid_order and [kept.index(seat) for seat in self.grid_order if seat in kept]
        return self.model_copy(update={"seats": [self.seats[seat] for seat in kept], "grid_order": order})


def trial_setup(name: str, aids: bool, ghost: Ghost | None = None) -> Setup:
    """Always the default rules, a stock car and the sun, so that any two times compare."""
    seats = [Seat(name=name, colour=COLOURS[0])]
    return Setup(seats=seats, laps=1, grid="timed", trial=True, aids=aids, ghost=ghost)


def default_seats(player: str, colour: str = COLOURS[0], level: str = "amateur") -> list[Seat]:
    """One person against a full field of rivals round that level."""
    person = Seat(name=player, colour=colour)
    return [person, *(Seat(**rival._asdict()) for rival in field_round(level, [person]))]
