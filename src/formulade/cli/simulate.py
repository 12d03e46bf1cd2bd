"""`formulade simulate`"""

import json
import sys
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from formulade.circuits.lookup import load_board
from formulade.cli.rule_options import chosen_rules
from formulade.engine.car import MAX_CARS
from formulade.engine.dice import Weather
from formulade.errors import FormuladeError
from formulade.records.reader import MAX_LAPS

MAX_JOBS = 1024


def simulate(
    board: Annotated[str, typer.Argument(help="A built-in circuit's name, or a board or layout file.")],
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
    book: Annotated[str | None, typer.Option(help="formula-de, formula-d or formula-d-basic.")] = None,
    rules: Annotated[str, typer.Option(metavar="JSON|FILE", help="House rules, as in a record.")] = "{}",
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep each race's record here.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row for each car and race.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, help="Processes; by default, one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Race computer drivers against each other, and show how each fared."""
    from rich.console import Console
    from rich.progress import track

    from formulade.cli.study import figures, files, workers
    from formulade.cli.study.drivers import find_driver
    from formulade.cli.study.series import Failure, Series

    if jobs and scheduler is not None:
        raise FormuladeError("--jobs is for this machine and --scheduler for a cluster: give only one.")
    names = _bot_names(bots)
    in_force = chosen_rules(rules, book, slipstream, compounds, stock)
    tallies: list[figures.Tally] = []
    stderr, interrupted = Console(stderr=True), False
    # What a bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        drivers = {name: find_driver(name) for name in dict.fromkeys(names)}
        field = tuple(drivers[name] for name in names)
        series = Series(load_board(board), field, laps, seed, _weather(weather), in_force, save is not None)
        outcomes = stack.enter_context(closing(workers.outcomes(series, races, jobs, scheduler)))
        sheet = stack.enter_context(closing(files.Sheet(csv))) if csv else None
        quiet = not stderr.is_terminal
        progress = track(outcomes, "Racing", races, console=stderr, transient=True, disable=quiet)
        try:
            for outcome in progress:
                if isinstance(outcome, Failure):
                    raise files.reported(outcome, save)
                if save and outcome.record:
                    files.write(save / f"race-{outcome.number:04}.json", outcome.record)
                if sheet:
                    sheet.add(outcome.rows)
                tallies = figures.added(tallies, outcome.rows)
        except KeyboardInterrupt:
            interrupted = True
        finally:
            del progress  # Takes the bar off the screen before anything else is printed.
    done = tallies[0].races if tallies else 0
    if done and as_json:
        print(json.dumps({"races": done, "seats": [tally.document() for tally in tallies]}))
    elif done:
        figures.show(f"{series.board.name}: laps {laps}, races {done}, seed {seed}", tallies)
    if interrupted:
        print(f"Stopped after {done} of {races} races.", file=sys.stderr)
        raise typer.Exit(130)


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
