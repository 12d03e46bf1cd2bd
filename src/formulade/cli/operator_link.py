"""`formulade operator-link`"""

from typing import Annotated

import typer

from formulade.cli.options import Data, Database, MembersOnly, place_of


def operator_link(
    data: Data = None,
    database: Database = None,
    url: Annotated[
        str, typer.Option(envvar="FORMULADE_PUBLIC_URL", help="Where you reach the server.")
    ] = "http://127.0.0.1:8420",
    sign_out: Annotated[
        bool, typer.Option("--sign-out", help="First shut out every device and link of the operator’s.")
    ] = False,
    members_only: MembersOnly = False,
) -> None:
    """Print a new link for the operator, and any invitation for members. The server may keep running."""
    from formulade.library.invitations import Invitations
    from formulade.live.webhooks import origin_of
    from formulade.store.database import connected, migrate
    from formulade.store.keys import LINK_MINUTES, Keys

    place, address = place_of(data, database), origin_of(url)
    with connected(place, must_exist=True) as engine:
        with engine.begin() as db:
            migrate(db)
        if sign_out:
            Keys(engine).shut_out_operator()
            print("The operator’s devices are signed out, and their earlier links no longer work.")
        token = Keys(engine).operator_link()
        print(f"The operator’s link, good for {LINK_MINUTES} minutes: {address}/key#{token}")
        if members_only:
            print(f"The invitation, to send to the members: {address}{Invitations(engine).club_path()}")
