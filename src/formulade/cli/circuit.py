"""`formulade circuit`"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in, load_board, problems_in
from formulade.cli.circuit_import import import_circuit
from formulade.cli.circuit_print import print_circuit
from formulade.cli.circuit_trace import trace_circuit
from formulade.cli.options import AsJson, BoardArgument
from formulade.engine.dice import BLACK_DIE, weather_for
from formulade.errors import writing_to

app = typer.Typer(help="List, check, draw and make circuits.", no_args_is_help=True)
app.command("import")(import_circuit)
app.command("print")(print_circuit)
app.command("trace")(trace_circuit)


@app.command("list")
def list_circuits(as_json: AsJson = False) -> None:
    """List the built-in circuits."""
    circuits = [_summary(name) for name in builtin.names()]
    if as_json:
        print(json.dumps(circuits))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("Name", "Circuit", "Cells", "Corners", "Stops", "Rain", "Changeable", "Sun", box=None)
    for circuit in circuits:
        facts = (str(circuit[key]) for key in ("name", "title", "cells", "corners", "stops"))
        table.add_row(*facts, *(f"{chance:.0%}" for chance in circuit["weather"].values()))
    Console(markup=False, emoji=False, highlight=False).print(table)


@app.command()
def export(
    board: BoardArgument,
    # Taken so that a tool can pass it to every command alike.
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Print a circuit's board as JSON."""
    print(json.dumps(load_board(board).document))


@app.command()
def check(board: BoardArgument, as_json: AsJson = False) -> None:
    """Say whether a circuit is sound. If not, name each problem and exit with status 1."""
    found = problems_in(board)
    if as_json:
        listed = [{"reason": str(problem.reason), "at": problem.at} for problem in found]
        print(json.dumps({"sound": not found, "problems": listed}))
    else:
        print(f"{board} is {'not sound:' if found else 'sound.'}")
        for problem in found:
            print(f"- {problem.reason}" + (" (at {:g}, {:g})".format(*problem.at) if problem.at else ""))
    if found:
        raise typer.Exit(1)


@app.command()
def draw(
    board: BoardArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="The picture to write: .svg or .png.")],
    size: Annotated[int, typer.Option(min=100, max=8000, help="A PNG's longer side, in pixels.")] = 2400,
) -> None:
    """Draw a circuit's board."""
    from formulade.circuits.drawing import draw_board
    from formulade.circuits.drawing.raster import as_png

    kind = output.suffix.lower()
    if kind not in (".svg", ".png"):
        raise typer.BadParameter("The name must end in .svg or .png.", param_hint="--output")
    picture = draw_board(load_board(board).document)
    with writing_to(output):
        output.write_bytes(as_png(picture, size) if kind == ".png" else picture.encode())
    print(f"Wrote {output}")


def _summary(name: str) -> dict[str, Any]:
    board = built_in(name)
    stops = sum(corner.stops for corner in board.corners.values())
    skies = [weather_for(board, face.value) for face in BLACK_DIE]
    return {
        "name": name,
        "title": board.name,
        "cells": sum(cell.lane == 1 for cell in board.cells.values()),
        "corners": len(board.corners),
        "stops": stops,
        "weather": {sky: skies.count(sky) / len(skies) for sky in ("rain", "changeable", "sun")},
    }
