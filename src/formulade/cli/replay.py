"""`formulade replay`"""

import gc
import json
from pathlib import Path
from typing import Annotated

import typer

from formulade.engine.race import Race
from formulade.errors import FormuladeError
from formulade.reading import parse_json, read_bytes
from formulade.records.reader import read_record
from formulade.records.writer import state_of


def replay(
    files: Annotated[list[Path], typer.Argument(help="Records to play.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
) -> None:
    """Play each record's log, and show the state and what the race waits for."""
    failed = False
    # The search makes many small objects and no cycles; looking for cycles so often is a fifth of the work.
    gc.freeze()
    gc.set_threshold(100_000)
    for file in files:
        try:
            document = parse_json(read_bytes(file))
            race = read_record(document, file.parent)
            qualifying = _qualifying(document, race)
        except FormuladeError as error:
            failed = True
            typer.echo(json.dumps({"error": str(error)}) if as_json else f"{file}: {error}", err=not as_json)
            continue
        if as_json:
            print(json.dumps(state_of(race) | ({"qualifying": qualifying} if qualifying else {})))
        else:
            _show(file, race)
            for lap in qualifying:
                print(f"Qualifying: {lap['name']}, {'out' if lap['out'] else lap['score']}")
    raise typer.Exit(failed)


def _qualifying(document: object, race: Race) -> list[dict[str, object]]:
    """The weekend's timed laps, replayed, best first."""
    if not isinstance(document, dict) or not document.get("weekend"):
        return []
    from formulade.play.weekend_record import replay_weekend

    laps = sorted(replay_weekend(document, race.board)[0].laps, key=lambda lap: lap.timing.rank)
    return [{"name": lap.race.cars[0].name, **lap.figures} for lap in laps]


def _show(file: Path, race: Race) -> None:
    from rich.console import Console
    from rich.table import Table

    track = "wet" if race.raining else "dry"
    table = Table("", "Driver", "Status", "Lap", "Cell", "Gear", "Wear", box=None)
    for position, car in enumerate(race.standings, 1):
        where = (car.lap, car.cell.id, car.gear) if car.racing else ("", "", "")
        wear = " ".join(f"{part[0].upper()}{left}" for part, left in car.wear.items())
        table.add_row(*map(str, (position, car.name, car.status, *where, wear)))
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(f"{file}: {race.board.name}, round {race.round}, {track}", table, sep="\n")
    if question := race.question:
        choices = dict.fromkeys(" ".join(map(str, option.answer.values())) for option in question.options)
        console.print(f"Waiting for {question.car.name}'s {question.kind}: {', '.join(choices)}")
    else:
        console.print("The race is over.")
