"""What the race screen knows from the start, whoever is looking."""

from typing_extensions import TypedDict

from formulade.bots.roster import LEVELS
from formulade.engine.board import Board
from formulade.engine.dice import GEAR_DICE
from formulade.library import boards
from formulade.live.race import now
from formulade.play.challenge import is_open
from formulade.play.setup import PERSON, Setup


class ShownSeat(TypedDict):
    name: str
    colour: str
    box: str | None
    person: bool
    pair: int | None
    second: bool


class RaceFacts(TypedDict):
    circuit: str
    table: str
    """Its name, in a round that is raced at several."""
    laps: int
    clock: bool
    trial: bool
    daily: str | None
    """The day, for a lap of the daily challenge."""
    sealed: bool
    """Whether that day's dice are still secret."""
    quick: bool
    coach: bool
    online: bool
    seats: list[ShownSeat]
    cells: dict[str, boards.DrawnCell]
    corners: dict[str, int]
    dice: dict[int, tuple[int, int]]
    bots: list[str]


def race_facts(board: Board, setup: Setup) -> RaceFacts:
    return {
        "circuit": board.name,
        "table": setup.season.table if setup.season else "",
        "laps": setup.laps,
        "clock": setup.clock,
        "trial": setup.trial,
        "daily": setup.daily.isoformat() if setup.daily else None,
        "sealed": is_open(setup.daily, now()),
        "quick": setup.quick,
        "coach": setup.coach and not setup.trial,
        "online": setup.online,
        "seats": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "box": box.id if (box := board.box(n)) else None,
                "person": seat.driver == PERSON,
                "pair": seat.pair,
                "second": seat.second,
            }
            for n, seat in enumerate(setup.seats)
        ],
        "cells": boards.geometry(board),
        "corners": {corner.name: corner.stops for corner in board.corners.values()},
        "dice": {gear: (die[0].value, die[-1].value) for gear, die in GEAR_DICE.items()},
        "bots": sorted(LEVELS, key=lambda level: level != "pro"),  # The first takes over a person's car.
    }
