"""Reads a record, and refuses one whose position or log is impossible."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from formulade.circuits.lookup import board_from, built_in, load_board
from formulade.engine.board import Board, Cell
from formulade.engine.car import (
    MAX_CARS,
    VITAL_PARTS,
    Car,
    Compound,
    check_amount,
    check_parts,
    check_points,
    mechanics_for,
    new_build,
)
from formulade.engine.dice import Weather
from formulade.engine.gears import TOP_GEAR
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Book, GridRoll, Rules, Slipstream
from formulade.errors import BadFileError
from formulade.reading import NullsLeftOut, Printable, Whole, parse_json, read_bytes, validated
from formulade.records.upgrade import upgraded

MAX_LAPS = 99
MAX_POINTS = 99
MAX_HOME_TYRES = 10
MAX_LOG_ENTRIES = 100_000

Name = Annotated[str, Field(min_length=1, max_length=40), Printable]
Part = Literal["tyres", "brakes", "fuel", "chassis", "engine", "suspension", "pool"]
BuildPoints = Annotated[Whole, Field(ge=1, le=MAX_POINTS)]
_Count = Annotated[Whole, Field(ge=0, le=1000)]
_YES_OR_NO = TypeAdapter(bool)


def _slipstream(value: object) -> Slipstream:
    if value in ("once", "chained"):
        return "once" if value == "once" else True
    try:
        return _YES_OR_NO.validate_python(value)
    except ValidationError:
        raise BadFileError("must be true, false or “once”") from None


class RulesFile(NullsLeftOut):
    book: Book = "formula-de"
    slipstream: Annotated[Slipstream, BeforeValidator(_slipstream)] = False
    compounds: bool = False
    points: BuildPoints | None = None
    stock_only: bool = False
    home_tyres: Annotated[Whole, Field(ge=0, le=MAX_HOME_TYRES)] = 0
    pit_gear: Annotated[Whole, Field(ge=1, le=TOP_GEAR)] | None = None
    redline: bool = False
    forgiving: bool = False
    grid_roll: GridRoll | None = None
    qualifying: bool = False
    emergency_braking: bool | None = None
    wreck_debris: bool | None = None
    build_after_weather: bool = False
    weather_at_round_end: bool = False

    @model_validator(mode="after")
    def _check_points(self) -> Self:
        check_points(self.rules())
        return self

    def rules(self) -> Rules:
        return Rules(**self.model_dump())


class CarFile(NullsLeftOut):
    name: Name
    cell: str | None = None
    lap: _Count = 0
    gear: Annotated[Whole, Field(ge=0, le=TOP_GEAR)] = 0
    stops: _Count = 0
    build: dict[Part, _Count] = Field(default_factory=dict)
    wear: dict[Part, _Count] = Field(default_factory=dict)
    compound: Compound = "hard"
    fitted: _Count = 1
    mechanics: Annotated[Whole, Field(ge=0, le=10)] | None = None
    home: bool = False
    points: BuildPoints | None = None


class RecordFile(NullsLeftOut):
    format: Literal[1, 2] = 2
    board: Any
    laps: Annotated[Whole, Field(ge=1, le=MAX_LAPS)]
    weather: Weather = "sun"
    round: Annotated[Whole, Field(ge=1, le=MAX_LOG_ENTRIES)] = 1
    debris: list[str] = Field(default_factory=list)
    rules: RulesFile = RulesFile()
    cars: Annotated[list[CarFile], Field(min_length=1, max_length=MAX_CARS)]
    log: Annotated[list[dict[str, Any]], Field(max_length=MAX_LOG_ENTRIES)] = Field(default_factory=list)

    _upgraded = model_validator(mode="before")(upgraded)


def load_record(path: str | Path) -> Race:
    """The race in a record file, played to the end of its log."""
    path = Path(path)
    return read_record(parse_json(read_bytes(path)), path.parent)


def read_record(document: object, folder: Path | None = None) -> Race:
    """The race in a parsed record. Its board may be a file only if `folder` says where to look."""
    record = validated(RecordFile, document)
    return Race(start_of(record, board_of(record, folder))).after(record.log)


def board_of(record: RecordFile, folder: Path | None) -> Board:
    if isinstance(record.board, str):
        return built_in(record.board) if folder is None else load_board(record.board, folder)
    if not isinstance(record.board, dict):
        raise BadFileError("“board” must be a circuit’s name, a file’s name or the board itself.")
    try:
        return board_from(record.board)
    except BadFileError as reason:
        raise BadFileError("In the record’s board: {reason}", reason=reason) from reason


def start_of(record: RecordFile, board: Board) -> Start:
    rules = record.rules.rules()
    cars = tuple(_car(record, rules, board, seat) for seat in range(len(record.cars)))
    check_names([car.name for car in cars])
    taken: set[Cell] = set()
    for car in cars:
        if car.cell in taken and not car.cell.in_pits:
            raise BadFileError("Two cars stand on {cell}.", cell=car.cell.id)
        taken.add(car.cell)
    debris = tuple(_cell(board, name) for name in record.debris) if rules.has_debris else ()
    weather = record.weather if rules.has_weather else "sun"
    return Start(board, cars, record.laps, rules, weather, record.round, debris)


def check_names(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise BadFileError("Two drivers are called {name}.", name=name)


def check_grid(board: Board, cars: int) -> None:
    if cars > len(board.grid):
        raise BadFileError("The grid has room for only {slots} cars.", slots=len(board.grid))


def _cell(board: Board, name: str) -> Cell:
    if name not in board.cells:
        raise BadFileError("The board has no cell “{name}”.", name=name[:80])
    return board.cells[name]


def _car(record: RecordFile, rules: Rules, board: Board, seat: int) -> Car:
    entry = record.cars[seat]
    if entry.cell is None:
        check_grid(board, seat + 1)
    cell = board.grid[seat] if entry.cell is None else _cell(board, entry.cell)
    build = new_build(entry.name, entry.build, rules.for_driver(entry.points), entry.home)
    check_parts(entry.name, entry.wear, rules)
    wear = {**build, **{str(part): left for part, left in entry.wear.items()}}
    for part, left in wear.items():
        check_amount(entry.name, part, left, int(part in VITAL_PARTS), build[part])
    return Car(
        entry.name,
        seat,
        cell,
        entry.lap,
        entry.gear,
        entry.stops if cell.corner else 0,
        build,
        wear,
        entry.compound if rules.compounds else "hard",
        entry.fitted,
        mechanics_for(record.laps, rules) if entry.mechanics is None else entry.mechanics,
        home=entry.home,
    )
