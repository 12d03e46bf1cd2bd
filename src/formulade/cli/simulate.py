"""`formulade simulate`"""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from formulade.circuits.lookup import load_board
from formulade.cli.options import AsJson, BoardArgument, Jobs, Scheduler, check_workers
from formulade.cli.rule_options import chosen_rules
from formulade.engine.car import MAX_CARS
from formulade.engine.dice import Weather
from formulade.engine.rulebook import Rules
from formulade.errors import BadFileError, FormuladeError
from formulade.reading import validated
from formulade.records.reader import MAX_LAPS, RulesFile

if TYPE_CHECKING:
    from formulade.study.figures import Tally


def simulate(
    board: BoardArgument,
    bots: Annotated[
        str, typer.Option(help="For each car a bot or module:Class, with commas between.")
    ] = "club",
    laps: Annotated[int, typer.Option(min=1, max=MAX_LAPS, help="Laps in each race.")] = 2,
    races: Annotated[int, typer.Option(min=1, help="How many races to run.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same races.")] = 0,
    weather: Annotated[str, typer.Option(help="sun, rain, changeable, or roll for each race.")] = "sun",
    compounds: Annotated[bool, typer.Option("--compounds", help="Allow soft and wet tyres.")] = False,
    slipstream: Annotated[bool, typer.Option("--slipstream", help="Allow tows.")] = False,
    stock: Annotated[bool, typer.Option("--stock", help="Give every bot the stock build.")] = False,
    points: Annotated[
        str | None, typer.Option(metavar="N,N,…", help="For each car, the points to build with.")
    ] = None,
    book: Annotated[str | None, typer.Option(help="formula-de, formula-d or formula-d-basic.")] = None,
    rules: Annotated[str, typer.Option(metavar="JSON|FILE", help="House rules, as in a record.")] = "{}",
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep each race's record in a new folder.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each car and race.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Race computer drivers against each other, and show how each fared."""
    from rich.console import Console
    from rich.progress import track

    from formulade.championship.sheets.delimited import guarded
    from formulade.study import figures, files
    from formulade.study.drivers import find_driver
    from formulade.study.series import Failure, Series
    from formulade.study.spreading import run_series

    check_workers(jobs, scheduler)
    names = _bot_names(bots)
    in_force = chosen_rules(rules, book, slipstream, compounds, stock)
    own_points = () if points is None else _points(points, len(names), in_force)
    tallies: list[Tally] = []
    stderr, interrupted = Console(stderr=True), False
    # What a bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        drivers = {name: find_driver(name) for name in dict.fromkeys(names)}
        field = tuple(drivers[name] for name in names)
        series = Series(
            load_board(board), field, laps, seed, _weather(weather), in_force, save is not None, own_points
        )
        folder = files.RecordFolder(save) if save else None
        sheet = stack.enter_context(closing(files.RowFile(csv, guarded))) if csv else None
        run = stack.enter_context(closing(run_series(series, races, jobs, scheduler)))
        progress = track(run, "Racing", races, console=stderr, transient=True, disable=not stderr.is_terminal)
        try:
            for race in progress:
                if isinstance(race, Failure):
                    raise files.reported(race, save)
                with _uninterrupted():
                    if folder and race.record:
                        folder.add(race.number, race.record)
                    if sheet:
                        sheet.add(race.rows)
                    tallies = figures.added(tallies, race.rows)
        except KeyboardInterrupt:
            interrupted = True
        finally:
            del progress  # Takes the bar off the screen before anything else is printed.
    done = tallies[0].races if tallies else 0
    if done and as_json:
        print(json.dumps({"races": done, "seats": [tally.document() for tally in tallies]}))
    elif done:
        _show(f"{series.board.name}: laps {laps}, races {done}, seed {seed}", tallies)
    if interrupted:
        print(f"Stopped after {done} of {races} races.", file=sys.stderr)
        raise typer.Exit(130)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so that the records, the rows and the figures agree."""
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _show(title: str, tallies: Sequence["Tally"]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(heading, justify="right", no_wrap=True) for heading in ("Wins %", "Out %", "Rounds"))
    table = Table("Seat", Column("Bot", overflow="fold"), *columns, box=None)
    for seat, tally in enumerate(tallies, 1):
        figures = tally.figures()
        shares = (_cell(*figures[name], scale=100) for name in ("wins", "out"))
        table.add_row(str(seat), tally.bot, *shares, _cell(*figures["rounds"]))
    note = "In brackets, 95% intervals: Wilson's for shares, Student's t for rounds."
    Console(markup=False, emoji=False, highlight=False).print(title, table, note, sep="\n")


def _cell(value: float | None, interval: tuple[float, float] | None, scale: int = 1) -> str:
    if value is None:
        return "–"
    bounds = f" ({interval[0] * scale:.1f}–{interval[1] * scale:.1f})" if interval else ""
    return f"{value * scale:.1f}{bounds}"


def _points(text: str, cars: int, rules: Rules) -> tuple[int, ...]:
    pieces = [piece.strip() for piece in text.split(",")]
    if len(pieces) != cars:
        raise FormuladeError("--points needs {n} numbers with commas between, one for each car.", n=cars)
    try:
        return tuple(
            validated(RulesFile, {"book": rules.book, "points": n}).rules().build_points for n in pieces
        )
    except BadFileError as reason:
        raise BadFileError("--points: {reason}", reason=reason) from reason


def _bot_names(bots: str) -> list[str]:
    names = [name.strip() for name in bots.split(",")]
    if not all(names) or len(names) > MAX_CARS:
        raise FormuladeError("--bots takes 1 to {most} names with commas between.", most=MAX_CARS)
    return names


def _weather(name: str) -> Weather | Literal["roll"]:
    choices: tuple[Weather | Literal["roll"], ...] = (*get_args(Weather), "roll")
    for choice in choices:
        if choice == name:
            return choice
    raise FormuladeError("--weather must be one of {names}.", names=", ".join(choices))
