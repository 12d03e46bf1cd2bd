"""Opening a record, as a job for a worker."""

from collections.abc import Mapping
from typing import Any

from formulade.play.actions import Action
from formulade.play.game_record import open_record
from formulade.play.setup import Setup
from formulade.reading import parse_json


def opened_record(file: bytes) -> tuple[Mapping[str, Any], Setup, list[Action]]:
    board, setup, actions = open_record(parse_json(file))
    return board.document, setup, actions
