"""`formulade simulate`"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from formulade.circuits.lookup import load_board
from formulade.engine.car import MAX_CARS
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.errors import BadFileError, FormuladeError
from formulade.reading import parse_json, read_bytes, validated
from formulade.records.reader import MAX_LAPS, RulesFile
from formulade.records.writer import save_record

if TYPE_CHECKING:
    from formulade.bots.simulation import Tally


def simulate(
    board: Annotated[str, typer.Argument(help="A built-in circuit's name, or a board or layout file.")],
    bots: Annotated[str, typer.Option(help="One bot for each car, with commas between.")] = "club",
    laps: Annotated[int, typer.Option(min=1, max=MAX_LAPS, help="Laps in each race.")] = 2,
    races: Annotated[int, typer.Option(min=1, help="How many races to run.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same races.")] = 0,
    weather: Annotated[str, typer.Option(help="sun, rain, changeable, or roll for each race.")] = "sun",
    compounds: Annotated[bool, typer.Option("--compounds", help="Allow soft and wet tyres.")] = False,
    slipstream: Annotated[bool, typer.Option("--slipstream", help="Allow tows.")] = False,
    book: Annotated[str | None, typer.Option(help="formula-de, formula-d or formula-d-basic.")] = None,
    rules: Annotated[str, typer.Option(metavar="JSON|FILE", help="House rules, as in a record.")] = "{}",
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep each race's record here.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Race computer drivers against each other, and show how each fared."""
    from rich.console import Console
    from rich.progress import track

    from formulade.bots.roster import make_bot
    from formulade.bots.simulation import Entrant, Simulation, Tally

    names = _bot_names(bots)
    entrants = [Entrant(f"{name} {seat}", make_bot(name)) for seat, name in enumerate(names, 1)]
    in_force = _rules(rules, book, slipstream, compounds)
    simulation = Simulation(load_board(board), entrants, laps, seed, _weather(weather), in_force)
    tallies = [Tally(seat) for seat in range(len(names))]
    stderr = Console(stderr=True)
    numbers = range(1, races + 1)
    for number in track(numbers, "Racing", console=stderr, transient=True, disable=not stderr.is_terminal):
        result = simulation.race(number)
        for tally in tallies:
            tally.add(result)
        if save:
            _save(result.race, save / f"race-{number:04}.json")
    if as_json:
        seats = [
            {"bot": name, "wins": tally.win_share, "out": tally.out_share, "rounds": tally.mean_rounds}
            for name, tally in zip(names, tallies, strict=True)
        ]
        print(json.dumps({"races": races, "seats": seats}))
    else:
        _show(f"{simulation.board.name}: laps {laps}, races {races}, seed {seed}", names, tallies)


def _bot_names(bots: str) -> list[str]:
    names = [name.strip() for name in bots.split(",")]
    if not all(names) or len(names) > MAX_CARS:
        raise FormuladeError("--bots takes 1 to {most} names with commas between.", most=MAX_CARS)
    return names


def _rules(source: str, book: str | None, slipstream: bool, compounds: bool) -> Rules:
    """The rules in `source`, with the flags on top."""
    inline = source.lstrip().startswith(("{", "["))
    try:
        document = parse_json(source.encode(errors="replace") if inline else read_bytes(Path(source)))
        chosen = validated(RulesFile, document).model_dump()
    except BadFileError as reason:
        raise BadFileError("--rules: {reason}", reason=reason) from reason
    if unknown := [key for key in document if key not in chosen] if isinstance(document, dict) else []:
        raise BadFileError("--rules: there is no rule called “{name}”.", name=unknown[0][:80])
    flags = {"book": book, "slipstream": chosen["slipstream"] or slipstream, "compounds": compounds}
    return validated(RulesFile, chosen | {name: value for name, value in flags.items() if value}).rules()


def _weather(name: str) -> Weather | Literal["roll"]:
    choices: tuple[Weather | Literal["roll"], ...] = (*get_args(Weather), "roll")
    for choice in choices:
        if choice == name:
            return choice
    raise FormuladeError("--weather must be one of {names}.", names=", ".join(choices))


def _save(race: Race, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_record(race, path)
    except OSError as error:
        raise FormuladeError("Can't write {path}: {reason}.", path=path, reason=error.strerror) from error


def _show(title: str, names: Sequence[str], tallies: Sequence["Tally"]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    figures = (Column(heading, justify="right") for heading in ("Wins", "Out", "Rounds"))
    table = Table("Seat", "Bot", *figures, box=None)
    for name, tally in zip(names, tallies, strict=True):
        rounds = "–" if tally.mean_rounds is None else f"{tally.mean_rounds:.1f}"
        table.add_row(str(tally.seat + 1), name, f"{tally.win_share:.1%}", f"{tally.out_share:.1%}", rounds)
    Console(markup=False, emoji=False, highlight=False).print(title, table, sep="\n")
