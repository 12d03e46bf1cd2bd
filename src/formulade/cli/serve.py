"""`formulade serve`"""

from pathlib import Path
from typing import Annotated

import typer

from formulade.cli.options import Data, Database, MembersOnly, place_of


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8420, or the next free one.")
    ] = None,
    data: Data = None,
    database: Database = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    share: Annotated[
        bool, typer.Option("--share", help="Serve the local network too, and print the address.")
    ] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="FORMULADE_PUBLIC_URL",
            help="Where a proxy serves the game, such as https://race.example.org.",
        ),
    ] = None,
    proxy: Annotated[
        list[str] | None, typer.Option(help="The IP address of a proxy on another machine. Repeatable.")
    ] = None,
    webhook_host: Annotated[
        list[str] | None, typer.Option(help="A host that races may post to, such as discord.com. Repeatable.")
    ] = None,
    members_only: MembersOnly = False,
    backups: Annotated[
        Path | None, typer.Option(envvar="FORMULADE_BACKUPS", help="A folder for a backup each day.")
    ] = None,
    keep_backups: Annotated[int, typer.Option(min=1, help="How many daily backups to keep.")] = 14,
) -> None:
    """Run the game, to play in a browser."""
    from formulade.store.daily_backups import DailyBackups
    from formulade.web.startup.server import run

    place = place_of(data, database)
    run(
        place,
        host,
        port,
        share=share,
        public_url=public_url,
        webhook_hosts=webhook_host or (),
        proxies=proxy or (),
        members_only=members_only,
        backups=DailyBackups(place, backups, keep_backups) if backups else None,
        open_browser=browser,
    )
