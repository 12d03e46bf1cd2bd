"""`formulade season`"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from formulade.cli.options import AsJson
from formulade.errors import BadFileError

if TYPE_CHECKING:
    from formulade.championship.results import Sheet
    from formulade.championship.sheets import SheetOptions, SheetReading
    from formulade.championship.standings import Standing

_OPTIONS = {"sprint_points": "--sprint-points 3,2,1", "best": "--best N"}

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
    best: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Count only each driver's best N rounds. Teams drop none."),
    ] = None,
    pole_points: Annotated[float | None, typer.Option(help="The points for pole.")] = None,
    sprint_points: Annotated[str | None, typer.Option(help="The points for each place in a sprint.")] = None,
    round_points: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RACE=POINTS", help="One round's own points, as in Monaco=4.5,3,2. May be repeated."
        ),
    ] = None,
    year: Annotated[
        str | None, typer.Option(help="Which season, if the sheet has several; or “all”.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the drivers' and the constructors' tables from a results sheet."""
    from formulade.championship.points import races_of
    from formulade.championship.results import MOST_POINTS, parse_points
    from formulade.championship.sheets import SheetOptions
    from formulade.championship.standings import driver_table, team_table

    if not 0 <= (out_points or 0) <= MOST_POINTS:
        raise BadFileError("The points for going out must be from 0 to {limit}.", limit=MOST_POINTS)
    if not 0 <= (pole_points or 0) <= MOST_POINTS:
        raise BadFileError("The points for pole must be from 0 to {limit}.", limit=MOST_POINTS)
    choices = SheetOptions(
        points=None if points is None else parse_points(points),
        out_points=out_points,
        year=year,
        pole_points=pole_points,
        best=best,
        sprint_points=None if sprint_points is None else parse_points(sprint_points),
        round_points=dict(map(_round_points, round_points or ())),
    )
    sheet, account = _read(file, choices)
    results, scoring = sheet.results, sheet.scoring
    for notice in account.notices:
        print(f"Note: {notice}", file=sys.stderr)
    drivers = driver_table(results, scoring, sheet.yet_to_race)
    teams = team_table(results, scoring, sheet.yet_to_race.values())
    if as_json:
        print(
            json.dumps(
                {
                    "drivers": [_brief(line, scoring.best) for line in drivers],
                    "teams": list(map(_brief, teams)),
                }
            )
        )
        if account.skipped_tabs:
            print(f"Note: Tabs not read: {', '.join(account.skipped_tabs)}", file=sys.stderr)
    elif not results:
        print("The sheet has no results yet.")
    else:
        sprints = sum((races := races_of(results)).values())
        after = _count(len(races) - sprints, "race") + (
            f" and {_count(sprints, 'sprint')}" if sprints else ""
        )
        own = ", with the sheet's own points" if account.own_points else ""
        counting = f", counting each driver's best {scoring.best}" if scoring.best else ""
        print(f"After {after}{own}{counting}")
        _show("Driver", drivers)
        if teams:
            _show("Team", teams)
        for what, names in (("Columns", account.ignored), ("Tabs", account.skipped_tabs)):
            if names:
                print(f"\n{what} not read: {', '.join(names)}")


def _round_points(option: str) -> tuple[str, tuple[float, ...]]:
    from formulade.championship.results import parse_points

    race, _, points = option.rpartition("=")
    if not race.strip():
        raise BadFileError("Write --round-points with the race first, like Monaco=4.5,3,2.")
    return race, parse_points(points)


def _count(n: int, noun: str) -> str:
    return f"{n} {noun}{'s' * (n != 1)}"


def _read(file: Path, choices: "SheetOptions") -> tuple["Sheet", "SheetReading"]:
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
        if option := _OPTIONS.get(str(error.values.get("field"))):
            raise BadFileError("{cause} The option is {option}.", cause=error, option=option) from None
        raise


def _brief(line: "Standing", best: int | None = None) -> dict[str, object]:
    brief = {"name": line.name, "points": line.points}
    dropped = [race for race in line.scores if race in line.dropped]
    return brief | {"gross": line.gross, "dropped": dropped} if best else brief


def _show(heading: str, standings: list["Standing"]) -> None:
    # Rich's own tables take seconds over thousands of drivers.
    from rich.cells import cell_len

    rows: list[tuple[str, ...]] = [("", heading, "Points", "Wins", "Podiums")]
    rows += [(str(s.place), s.name, str(s.points), str(s.wins), str(s.podiums)) for s in standings]
    if any(s.gross != s.points for s in standings):
        gross = ["Gross", *(str(s.gross) if s.gross != s.points else "" for s in standings)]
        rows = [(*row[:3], cell, *row[3:]) for row, cell in zip(rows, gross, strict=True)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        padded = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
        padded[1] = row[1] + " " * (widths[1] - cell_len(row[1]))
        print("  ".join(padded))
