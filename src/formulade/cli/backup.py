"""`formulade backup` and `formulade restore`"""

from pathlib import Path
from typing import Annotated

import typer

from formulade.cli.options import Data, Database, place_of


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.", readable=False)],
    data: Data = None,
    database: Database = None,
) -> None:
    """Save everything that a server stores to one file. The server may keep running."""
    from formulade.store.backup import back_up
    from formulade.store.database import name_of

    place = place_of(data, database)
    counts = back_up(place, file)
    print(f"Saved {name_of(place)} to {file}. {_in_words(counts)}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `formulade backup`.", readable=False)],
    data: Data = None,
    database: Database = None,
    replace: Annotated[bool, typer.Option("--replace", help="Lose what the database holds now.")] = False,
) -> None:
    """Fill a database, SQLite or PostgreSQL, from a backup of either. Stop its servers first."""
    from formulade.store import backup
    from formulade.store.database import name_of

    place = place_of(data, database)
    counts = backup.restore(file, place, replace)
    print(f"Restored {file} to {name_of(place)}. {_in_words(counts)}")


def _in_words(counts: dict[str, int]) -> str:
    return f"Races: {counts['races']}. Rows in all: {sum(counts.values())}."
