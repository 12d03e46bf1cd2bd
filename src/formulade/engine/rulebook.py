"""The rules in force: one frozen value that every rule reads (rules, part 13)."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Book = Literal["formula-de", "formula-d", "formula-d-basic"]
Slipstream = bool | Literal["once"]
"""True lets one tow earn another."""
GridRoll = Literal["lowest", "highest"]


class Risk(NamedTuple):
    """The highest roll of the black die that does damage."""

    dry: int
    wet: int


@dataclass(frozen=True, slots=True)
class Edition:
    """All that the rulebooks differ in. The defaults are those of `formula-de`."""

    points: int = 20
    pooled: bool = False
    """Whether one pool of points pays for everything."""
    most_tyres: int | None = None
    most_of_a_part: int | None = None
    emergency_braking: bool = False
    """Whether any braking is priced as an emergency stop."""
    spins_again: bool = False
    """Whether a car with no tyres left may overshoot by one cell."""
    pays_into_corners: bool = False
    """Whether an overshoot may reach the next corner even from one where the car made no stop."""
    great_start: int = 20
    """The lowest roll that gives it."""
    collides_behind: bool = True
    collision: Risk = Risk(1, 1)  # noqa: RUF009
    engine: Risk = Risk(4, 4)  # noqa: RUF009
    suspension: Risk = Risk(4, 4)  # noqa: RUF009
    debris: bool = True
    wreck_debris: bool = False
    """Whether a car that goes out on the track leaves debris."""
    weather: bool = True
    weather_settles: bool = False
    compounds: bool = True
    softs_lose_a_cell: bool = True
    wets_wear_out: bool = False
    slipstream: bool = True
    tow_into_corner: int = 0
    """The brake points that it costs."""
    long_stops: bool = True
    quick_stops: bool = True
    """Whether a short stop rolls to leave at once."""
    grid_roll: GridRoll = "lowest"


_ADVANCED = Edition(
    most_tyres=14,
    most_of_a_part=7,
    emergency_braking=True,
    wreck_debris=True,
    spins_again=True,
    pays_into_corners=True,
    collides_behind=False,
    collision=Risk(1, 2),
    engine=Risk(4, 3),
    suspension=Risk(4, 5),
    weather_settles=True,
    softs_lose_a_cell=False,
    wets_wear_out=True,
    tow_into_corner=1,
    long_stops=False,
    grid_roll="highest",
)
_BASIC = replace(
    _ADVANCED,
    points=18,
    pooled=True,
    most_tyres=None,
    most_of_a_part=None,
    emergency_braking=False,
    wreck_debris=False,
    spins_again=False,
    great_start=17,
    collision=Risk(4, 4),
    debris=False,
    weather=False,
    compounds=False,
    slipstream=False,
    quick_stops=False,
)
EDITIONS: dict[Book, Edition] = {"formula-de": Edition(), "formula-d": _ADVANCED, "formula-d-basic": _BASIC}


@dataclass(frozen=True, slots=True)
class Rules:
    """A rulebook and the house rules on top of it. An option that the book has no use for is off."""

    book: Book = "formula-de"
    slipstream: Slipstream = False
    compounds: bool = False
    points: int | None = None
    stock_only: bool = False
    home_tyres: int = 0
    pit_gear: int | None = None
    redline: bool = False
    forgiving: bool = False
    grid_roll: GridRoll | None = None
    qualifying: bool = False
    emergency_braking: bool | None = None
    wreck_debris: bool | None = None
    build_after_weather: bool = False
    weather_at_round_end: bool = False
    edition: Edition = field(init=False, repr=False, compare=False)
    """The book's, but for its braking and its wrecks' debris where those are not None."""

    def __post_init__(self) -> None:
        edition = EDITIONS[self.book]
        if self.emergency_braking is not None and not edition.pooled:
            edition = replace(edition, emergency_braking=self.emergency_braking)
        if self.wreck_debris is not None and edition.debris:
            edition = replace(edition, wreck_debris=self.wreck_debris)
        object.__setattr__(self, "edition", edition)
        object.__setattr__(self, "slipstream", edition.slipstream and self.slipstream)
        object.__setattr__(self, "compounds", edition.compounds and self.compounds)
        builds = not (edition.pooled or self.stock_only)
        object.__setattr__(self, "build_after_weather", builds and self.build_after_weather)
        object.__setattr__(self, "weather_at_round_end", edition.weather and self.weather_at_round_end)

    def for_driver(self, points: int | None) -> "Rules":
        """The rules that a driver builds by, who may have points of their own."""
        return self if points is None else replace(self, points=points)

    @property
    def build_points(self) -> int:
        return self.points or self.edition.points

    @property
    def builds_ahead(self) -> bool:
        """Whether drivers bring builds of their own to the weekend."""
        return not (self.pooled or self.stock_only or self.build_after_weather)

    @property
    def pole_roll(self) -> GridRoll:
        return self.grid_roll or self.edition.grid_roll

    @property
    def pooled(self) -> bool:
        return self.edition.pooled

    @property
    def has_weather(self) -> bool:
        return self.edition.weather

    @property
    def has_debris(self) -> bool:
        return self.edition.debris


DEFAULT_RULES = Rules()
