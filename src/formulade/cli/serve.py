"""`formulade serve`"""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8420, or the next free one.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Where races are kept. By default your data folder.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    host: Annotated[
        str, typer.Option(help="Whoever can reach this address can play and delete.")
    ] = "127.0.0.1",
) -> None:
    """Run the game, to play in a browser."""
    from platformdirs import user_data_path

    from formulade.web.server import run

    run(host, port, data or user_data_path("formulade", appauthor=False), browser)
