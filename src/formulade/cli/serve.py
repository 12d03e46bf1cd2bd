"""`formulade serve`"""

from typing import Annotated

import typer

from formulade.cli.options import Data, Database, place_of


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
        str | None, typer.Option(help="Where a proxy serves the game, such as https://race.example.org.")
    ] = None,
    proxy: Annotated[
        list[str] | None, typer.Option(help="The IP address of a proxy on another machine. Repeatable.")
    ] = None,
    webhook_host: Annotated[
        list[str] | None, typer.Option(help="A host that races may post to, such as discord.com. Repeatable.")
    ] = None,
    members_only: Annotated[
        bool,
        typer.Option(
            "--members-only",
            envvar="FORMULADE_MEMBERS_ONLY",
            help="Let only those whom you invite make anything. Others can watch.",
        ),
    ] = False,
) -> None:
    """Run the game, to play in a browser."""
    from formulade.web.startup.server import run

    run(
        place_of(data, database),
        host,
        port,
        share=share,
        public_url=public_url,
        webhook_hosts=webhook_host or (),
        proxies=proxy or (),
        members_only=members_only,
        open_browser=browser,
    )
