"""The options that say where races are kept, shared by `serve`, `backup` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer

from formulade.errors import FormuladeError

Data = Annotated[Path | None, typer.Option(help="Where races are kept. By default your data folder.")]
Database = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="FORMULADE_DATABASE",
        help="Keep races in PostgreSQL instead: postgresql://user:password@host/name.",
    ),
]


def place_of(data: Path | None, database: str | None) -> Path | str:
    from platformdirs import user_data_path

    if data and database:
        raise FormuladeError("Give --data or --database (or FORMULADE_DATABASE), but not both.")
    return database or data or user_data_path("formulade", appauthor=False)
