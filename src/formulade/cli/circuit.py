"""`formulade circuit`"""

import json
from typing import Annotated

import typer

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in, load_board

app = typer.Typer(help="List and export circuits.", no_args_is_help=True)


@app.command("list")
def list_circuits(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the built-in circuits."""
    circuits = [_summary(name) for name in builtin.names()]
    if as_json:
        print(json.dumps(circuits))
        return
    from rich.console import Console
    from rich.table import Table

    table = Table("Name", "Circuit", "Corners", "Stops", box=None)
    for circuit in circuits:
        table.add_row(*map(str, circuit.values()))
    Console(markup=False, emoji=False, highlight=False).print(table)


@app.command()
def export(
    board: Annotated[str, typer.Argument(help="A built-in circuit's name, or a board or layout file.")],
    # Taken so that a tool can pass it to every command alike.
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Print a circuit's board as JSON."""
    print(json.dumps(load_board(board).document))


def _summary(name: str) -> dict[str, object]:
    board = built_in(name)
    stops = sum(corner.stops for corner in board.corners.values())
    return {"name": name, "title": board.name, "corners": len(board.corners), "stops": stops}
