"""`formulade season`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from formulade.championship.results import MOST_POINTS, Scoring, parse_points
from formulade.championship.standings import Standing, driver_table, team_table
from formulade.errors import BadFileError

app = typer.Typer(help="Count a championship.", no_args_is_help=True)

_USUAL_POINTS = ",".join(map(str, Scoring().points))


@app.command()
def table(
    file: Annotated[Path, typer.Argument(help="A results sheet, CSV or xlsx.", readable=False)],
    points: Annotated[str, typer.Option(help="The points for each place, from the winner.")] = _USUAL_POINTS,
    out_points: Annotated[float, typer.Option(help="The points for a car that goes out (DNF).")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the drivers' and the constructors' tables from a results sheet."""
    from formulade.championship.sheets import read_sheet
    from formulade.reading import read_bytes

    if not 0 <= out_points <= MOST_POINTS:
        raise BadFileError("The points for going out must be from 0 to {limit}.", limit=MOST_POINTS)
    scoring = Scoring(parse_points(points), out_points)
    results = read_sheet(read_bytes(file))
    drivers, teams = driver_table(results, scoring), team_table(results, scoring)
    if as_json:
        print(json.dumps({"drivers": _brief(drivers), "teams": _brief(teams)}))
    elif not results:
        print("The sheet has no results yet.")
    else:
        races = len({result.race for result in results})
        print(f"After {races} {'race' if races == 1 else 'races'}")
        _show("Driver", drivers)
        if teams:
            _show("Team", teams)


def _brief(standings: list[Standing]) -> list[dict[str, object]]:
    return [{"name": line.name, "points": line.points} for line in standings]


def _show(heading: str, standings: list[Standing]) -> None:
    # Rich's own tables take seconds over thousands of drivers.
    from rich.cells import cell_len

    rows = [("", heading, "Points", "Wins", "Podiums")]
    rows += [(str(s.place), s.name, str(s.points), str(s.wins), str(s.podiums)) for s in standings]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        padded[1] = row[1] + " " * (widths[1] - cell_len(row[1]))
        print("  ".join(padded))
