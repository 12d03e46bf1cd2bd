"""A championship as it is stored: its drivers, its calendar, and the results so far."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from formulade.championship.dates import Day, RoundStart, TimeOfDay
from formulade.championship.results import Result, Scoring, Unplaced, name_key, parse_points
from formulade.errors import NotFoundError, StaleError
from formulade.play.clocks import RoundClock, TimeZone
from formulade.play.pairs import PairNumber, pair_of
from formulade.play.rivals import COLOURS
from formulade.play.setup import MOST_LAPS, PERSON, Colour, Driver, Options, TurnSeconds
from formulade.reading import Printable, Whole
from formulade.records.reader import BuildPoints, Part

LIVERIES = (
    *COLOURS,
    "#8c1c2b", "#1b3480", "#a8861a", "#0b5e3a", "#8a5230",
    "#c92aa6", "#14808c", "#ffc2a1", "#7b828e", "#b9b0ff",
)  # fmt: skip
"""A league has more drivers than a grid has cars."""


def _one_line(text: str) -> str:
    """Whatever can't be shown becomes a space, as in a note pasted from elsewhere."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)
    return " ".join(text.split())


Label = Annotated[str, Field(max_length=200), AfterValidator(_one_line), Printable]
Text = Annotated[str, Field(max_length=2000), AfterValidator(_one_line)]
Handicap = Annotated[Whole, Field(ge=0, le=10)]
Score = Annotated[float, Field(allow_inf_nan=False, ge=-1e9, le=1e9)]


class ListedDriver(BaseModel, frozen=True):
    name: Label
    colour: Colour
    driver: Driver = PERSON
    build: dict[Part, Whole] | None = None
    points: BuildPoints | None = None
    """To build with, if not the rules' own."""
    team: Text = ""
    """The team now. Each result keeps the team that it was won for."""
    home: Text = ""
    """The name of the home circuit."""
    reserve: bool = False
    """Left out of the usual line-up."""
    pair: PairNumber | None = None
    """Two drivers with the same number are one person's cars."""
    second: bool = False


class Entry(BaseModel, frozen=True):
    """A driver in one round."""

    driver: Label
    team: Text = ""


class Placing(Entry, frozen=True):
    position: Whole | Unplaced
    adjustment: Score = 0
    note: Text = ""
    points: Score | None = None
    """What a sheet says was awarded, where that is not what the points table gives."""


AnyEntry = TypeVar("AnyEntry", bound=Entry)


class Fixture(BaseModel, frozen=True):
    """A round as the calendar lists it."""

    key: str = Field(max_length=16, default_factory=lambda: secrets.token_hex(4))
    """Stays the same when the round is renamed or moved."""
    name: Label
    circuit: Text = ""
    """Empty for a round that is raced on cardboard."""
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    date: Day = ""
    time: TimeOfDay = ""
    """In the championship's time zone."""
    points: Text = ""
    """Its own points table, as typed. Empty for the season's."""
    sprint: bool = False
    """A sprint gives no win, and belongs to the next full round."""

    @property
    def points_table(self) -> tuple[float, ...] | None:
        return parse_points(self.points) if self.points else None


class RoundTable(BaseModel, frozen=True):
    """One race of a round. There are several when more cars come than a grid takes."""

    name: Label = "A"
    race: str | None = None
    """The id of its race."""
    cardboard: bool = False
    """Whether that is a companion's, and not one on screen."""
    line_up: list[Entry] = []
    """Who has each seat, which is also the order of a grid that is set by hand."""
    raced_as: list[str] = []
    """Their names in the race, which stay as they were if a driver is renamed.

    A result that the organiser enters empties it, and the race can't change that result.
    """
    placings: list[Placing] = []
    pole: str | None = None
    corrected: bool = False
    note: Text = ""

    @property
    def begun(self) -> bool:
        return bool(self.race or self.placings)

    @property
    def drivers(self) -> list[str]:
        return [entry.driver for entry in self.placings or self.line_up]

    @property
    def state(self) -> str:
        """Changes whenever the table is started, scored, corrected or cleared."""
        return _digest(self.model_dump_json(include={"race", "placings", "pole", "note"}))


class Round(Fixture, frozen=True):
    tables: Annotated[list[RoundTable], Field(min_length=1)] = [RoundTable()]

    @property
    def begun(self) -> bool:
        return any(table.begun for table in self.tables)

    @property
    def finished(self) -> bool:
        return all(table.placings for table in self.tables)

    @property
    def split(self) -> bool:
        return len(self.tables) > 1

    @property
    def placings(self) -> list[Placing]:
        return [placing for table in self.tables for placing in table.placings]

    @property
    def poles(self) -> list[str]:
        return [table.pole for table in self.tables if table.pole]

    @property
    def still_to_race(self) -> list[str]:
        """The drivers at the tables that have no result."""
        return [name for table in self.tables if not table.placings for name in table.drivers]

    @property
    def state(self) -> str:
        """Changes whenever a table begins or is cleared, or those that have not begun are rearranged."""
        return _digest(repr([(table.name, table.begun or table.drivers) for table in self.tables]))

    def table(self, name: str | None = None) -> RoundTable:
        """The name may be left out where there is only one."""
        if name is None and self.split:
            raise StaleError("{race} is raced at several tables. Choose one of them.", race=self.name)
        if (table := next((each for each in self.tables if name in (None, each.name)), None)) is None:
            raise NotFoundError("{race} no longer has this table.", race=self.name)
        return table

    def with_tables(self, tables: Iterable[RoundTable]) -> Self:
        """A table that nobody is left at goes."""
        kept = [table for table in tables if table.race or table.drivers]
        return self.model_copy(update={"tables": kept or [RoundTable()]})

    def results(self) -> list[Result]:
        points_table = self.points_table
        return [
            Result(
                self.name,
                table=table.name if self.split else "",
                pole=placing.driver == table.pole,
                sprint=self.sprint,
                points_table=points_table,
                **vars(placing),
            )
            for table in self.tables
            for placing in table.placings
        ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class KeptCircuit(BaseModel, frozen=True):
    """A stored circuit as it was when it was put on the calendar. The championship has a copy of it."""

    title: str
    version: str
    declined: str = ""
    """A later version that the organiser chose not to race."""


class Championship(BaseModel, frozen=True):
    format: Literal["formulade-championship/1"] = "formulade-championship/1"
    name: Label
    drivers: list[ListedDriver]
    rounds: list[Round]
    scoring: Scoring = Scoring()
    options: Options = Options()
    reverse_grid: bool = False
    """Whether a given grid follows the standings, last first. If not, it is set by hand."""
    handicap: Handicap = 0
    """The points to build with that the leader gives up. Each place after that gives up one less."""
    holders: dict[str, str] = {}
    """The person who drives as each driver, where someone has said so: a guest, or the organiser."""
    co_organisers: dict[str, str] = {}
    """Those who run it beside its owner, each with the name by which they were chosen."""
    turn_seconds: TurnSeconds | None = None
    round_clock: RoundClock | None = None
    """Both clocks are for its online races."""
    zone: TimeZone = "UTC"
    circuits: dict[str, KeptCircuit] = {}
    """By id. The built-in ones are not among them."""
    deleted_races: list[str] = []
    """The latest that were deleted. Their addresses lead to the championship."""
    career: bool = False
    """Whether it is a season of its owner's career. That has no organiser: only racing changes it."""

    @property
    def races_left(self) -> int:
        return sum(not round_.finished for round_ in self.rounds)

    @property
    def coming(self) -> int | None:
        """The number of a round that is under way, or else of the first that has no result."""
        unraced = [(not r.begun, not r.split, n) for n, r in enumerate(self.rounds, 1) if not r.finished]
        return min(unraced)[-1] if unraced else None

    def results(self) -> list[Result]:
        return [result for round_ in self.rounds for result in round_.results()]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError("The calendar has no round {n}.", n=number)
        return self.rounds[number - 1]

    def with_round(self, number: int, **changes: object) -> Self:
        rounds = list(self.rounds)
        rounds[number - 1] = self.round(number).model_copy(update=changes)
        return self.model_copy(update={"rounds": rounds})

    def with_tables(self, number: int, tables: Iterable[RoundTable]) -> Self:
        return self.with_round(number, tables=self.round(number).with_tables(tables).tables)

    def with_table(self, number: int, name: str, /, **changes: object) -> Self:
        tables = self.round(number).tables
        return self.with_tables(
            number, (t.model_copy(update=changes) if t.name == name else t for t in tables)
        )

    def start_of(self, round_: Fixture) -> RoundStart | None:
        return RoundStart(date=round_.date, time=round_.time, zone=self.zone) if round_.date else None

    def cars_of(self, name: str) -> list[ListedDriver]:
        """The listed driver of that name and, if one person drives both, their team-mate."""
        found = (pair_of(self.drivers, n) for n, driver in enumerate(self.drivers) if driver.name == name)
        return [self.drivers[n] for n in next(found, ())]

    def person_of(self, name: str) -> str:
        """The same for both of one person's cars: the name of the first."""
        return next((driver.name for driver in self.cars_of(name)), name)

    def teams(self) -> "Spellings":
        tables = (table for round_ in self.rounds for table in round_.tables)
        entries = (entry for table in tables for entry in (*table.placings, *table.line_up))
        return Spellings([*(driver.team for driver in self.drivers), *(entry.team for entry in entries)])

    def spelled(self, entries: Iterable[AnyEntry]) -> list[AnyEntry]:
        """With each driver and team written as the championship already has it."""
        drivers, teams = Spellings(driver.name for driver in self.drivers), self.teams()
        return [
            e.model_copy(update={"driver": drivers.of(e.driver), "team": teams.of(e.team)}) for e in entries
        ]

    def with_substitutes(self, entries: Iterable[Entry]) -> Self:
        """Anyone who is not yet among the drivers joins them as a reserve. `entries` are `spelled`."""
        drivers = {driver.name: driver for driver in self.drivers}
        for entry in entries:
            if entry.driver not in drivers:
                drivers[entry.driver] = ListedDriver(
                    name=entry.driver, colour=nth_colour(len(drivers)), team=entry.team, reserve=True
                )
        return self.model_copy(update={"drivers": list(drivers.values())})


class Spellings:
    """Names compare as they do in a results sheet, and the first spelling of each stands."""

    def __init__(self, names: Iterable[str]) -> None:
        self._first = {name_key(name): name for name in reversed(dict.fromkeys(names))}

    def of(self, name: str) -> str:
        return self._first.setdefault(name_key(name), name)


def for_both_cars(drivers: Sequence[ListedDriver], holders: Mapping[str, str]) -> dict[str, str]:
    """Whoever holds a first car holds its second."""
    firsts = {d.pair: d.name for d in drivers if d.pair is not None and not d.second}
    people = {d.name: holders.get(d.name if d.pair is None else firsts.get(d.pair, d.name)) for d in drivers}
    return {name: person for name, person in people.items() if person}


def nth_colour(n: int) -> str:
    return LIVERIES[n % len(LIVERIES)]
