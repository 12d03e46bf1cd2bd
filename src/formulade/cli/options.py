"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from formulade.errors import FormuladeError

BoardArgument = Annotated[str, typer.Argument(help="A built-in circuit's name, or a board or layout file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Data = Annotated[Path | None, typer.Option(help="Where races are kept. By default your data folder.")]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="FORMULADE_DATABASE",
        help="Keep races in PostgreSQL instead: postgresql://user:password@host/name.",
    ),
]
MembersOnly = Annotated[
    bool,
    typer.Option(
        "--members-only",
        envvar="FORMULADE_MEMBERS_ONLY",
        help="Only those whom you invite may make anything. Others can watch.",
    ),
]


def place_of(data: Path | None, database: str | None) -> Path | str:
    from platformdirs import user_data_path

    if data and database:
        raise FormuladeError("Give --data or --database (or FORMULADE_DATABASE), but not both.")
    return database or data or user_data_path("formulade", appauthor=False)


MAX_JOBS = 1024
Jobs = Annotated[int | None, typer.Option(min=1, max=MAX_JOBS, help="Processes; by default, one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]


def check_workers(jobs: int | None, scheduler: str | None) -> None:
    if jobs and scheduler is not None:
        raise FormuladeError("--jobs is for this machine and --scheduler for a cluster: give only one.")
