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
    share: Annotated[
        bool, typer.Option("--share", help="Serve the local network too, and print the address.")
    ] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[
        str | None, typer.Option(help="Where a proxy serves the game, such as https://race.example.org.")
    ] = None,
    webhook_host: Annotated[
        list[str] | None, typer.Option(help="A host that races may post to, such as discord.com. Repeatable.")
    ] = None,
) -> None:
    """Run the game, to play in a browser."""
    from platformdirs import user_data_path

    from formulade.web.server import run

    run(
        data or user_data_path("formulade", appauthor=False),
        host,
        port,
        share=share,
        public_url=public_url,
        webhook_hosts=webhook_host or (),
        open_browser=browser,
    )
