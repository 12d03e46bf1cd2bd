"""What the race screen knows from the start, whoever is looking."""

from typing import Any

from formulade.bots.roster import LEVELS
from formulade.engine.board import Board
from formulade.engine.dice import GEAR_DICE
from formulade.library import boards
from formulade.play.setup import PERSON, Setup


def race_data(board: Board, setup: Setup) -> dict[str, Any]:
    return {
        "circuit": board.name,
        "laps": setup.laps,
        "clock": setup.clock,
        "trial": setup.trial,
        "coach": setup.coach and not setup.trial,
        "online": setup.online,
        "seats": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "box": (box := board.box(n)) and box.id,
                "person": seat.driver == PERSON,
            }
            for n, seat in enumerate(setup.seats)
        ],
        "cells": boards.geometry(board),
        "corners": {corner.name: corner.stops for corner in board.corners.values()},
        "dice": {gear: [die[0].value, die[-1].value] for gear, die in GEAR_DICE.items()},
        "bots": sorted(LEVELS, key=lambda level: level != "pro"),  # The first takes over a person's car.
    }
