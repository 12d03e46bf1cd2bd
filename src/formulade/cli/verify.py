"""`formulade verify`"""

import json
import re
from pathlib import Path
from typing import Annotated

import typer

from formulade.errors import BadFileError
from formulade.reading import parse_json, read_bytes


def verify(
    record: Annotated[Path, typer.Argument(help="The record of a finished race.", readable=False)],
    seed_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash that you saw at the start.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Check every die in a record against the race's seed."""
    from formulade.play import fairness
    from formulade.play.game import Game
    from formulade.play.game_record import open_record

    # A hash that was copied badly must not read as cheating.
    if seed_hash is not None and not re.fullmatch("[0-9a-fA-F]{64}", seed_hash.strip()):
        raise BadFileError("A hash is 64 characters, each 0 to 9 or a to f. Copy the whole of it.")
    document = parse_json(read_bytes(record))
    seed = fairness.seed_of(document)
    board, setup, actions = open_record(document)
    verdict = fairness.verify(document, Game.begin(board, setup, seed), actions)
    if seed_hash is not None and seed_hash.strip().lower() != verdict.seed_hash:
        raise BadFileError("The seed does not match the hash that was published at the start.")
    if as_json:
        print(json.dumps(verdict._asdict()))
        return
    print(f"Seed hash: {verdict.seed_hash}\n{verdict.verified} dice match the seed.")
    if verdict.unverified:
        print(f"{verdict.unverified} dice are unverified: they were typed in, or came from an opened record.")
    print(
        f"Take-backs: {verdict.take_backs}. Rewinds: {verdict.rewinds}. Turns timed out: {verdict.timeouts}."
    )
