"""`formulade season`"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formulade.championship.results import MOST_POINTS, Sheet, parse_points
from formulade.championship.standings import Standing, driver_table, team_table
from formulade.cli.options import AsJson
from formulade.errors import BadFileError

if TYPE_CHECKING:
    from formulade.championship.sheets import SheetOptions, SheetReading

app = typer.Typer(help="Count a championship.", no_args_is_help=True)


@app.command()
def table(
    file: Annotated[Path, typer.Argument(help="A results sheet: CSV, xlsx, xls or ods.", readable=False)],
    points: Annotated[
        str | None,
        typer.Option(help="The points for each place. By default the sheet's own, or else 10,6,4,3,2,1."),
    ] = None,
    out_points: Annotated[
        float | None, typer.Option(help="The points for a car that goes out (DNF).")
    ] = None,
    year: Annotated[
        str | None, typer.Option(help="Which season, if the sheet has several; or “all”.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the drivers' and the constructors' tables from a results sheet."""
    from formulade.championship.sheets import SheetOptions

    if not 0 <= (out_points or 0) <= MOST_POINTS:
        raise BadFileError("The points for going out must be from 0 to {limit}.", limit=MOST_POINTS)
    choices = SheetOptions(None if points is None else parse_points(points), out_points, year)
    (results, scoring, _, yet_to_race), account = _read(file, choices)
    for notice in account.notices:
        print(f"Note: {notice}", file=sys.stderr)
    drivers = driver_table(results, scoring, yet_to_race)
    teams = team_table(results, scoring, yet_to_race.values())
    if as_json:
        print(json.dumps({"drivers": _brief(drivers), "teams": _brief(teams)}))
    elif not results:
        print("The sheet has no results yet.")
    else:
        races = len({result.race for result in results})
        own = ", with the sheet's own points" if account.own_points else ""
        print(f"After {races} {'race' if races == 1 else 'races'}{own}")
        _show("Driver", drivers)
        if teams:
            _show("Team", teams)
        for what, names in (("Columns", account.ignored), ("Tabs", account.skipped_tabs)):
            if names:
                print(f"\n{what} not read: {', '.join(names)}")


def _read(file: Path, choices: "SheetOptions") -> tuple[Sheet, "SheetReading"]:
    from formulade.championship.sheets import read_sheet, workbook
    from formulade.reading import read_bytes

    data = read_bytes(file)
    try:
        if not workbook.is_workbook(data):
            return read_sheet(data, choices)
        from formulade.workers.pool import SHORT_JOBS

        return SHORT_JOBS.run(read_sheet, data, choices, megabytes=workbook.MOST_MEGABYTES)
    except BadFileError as error:
        if "years" in error.values:
            raise BadFileError("{cause} Add --year and the year.", cause=error) from None
        raise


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
