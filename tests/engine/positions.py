"""Short ways to set up a race on the proving ground."""

import json
from pathlib import Path

from formulade import read_record

CASES = Path(__file__).parents[1] / "cases"
PROVING_GROUND = CASES / "proving-ground.json"


def proving_ground():
    """A copy of the board's document, free to be changed."""
    return json.loads(PROVING_GROUND.read_text(encoding="utf-8"))


def car(cell, gear, **fields):
    return {"cell": cell, "gear": gear, "lap": 1, **fields}


def record(*cars, **fields):
    """A two-lap race under way. The cars are called A, B, C and so on."""
    named = [{"name": name, **entry} for name, entry in zip("ABCDEFGHIJK", cars, strict=False)]
    return {"format": 2, "board": PROVING_GROUND.name, "laps": 2, "round": 5, "cars": named, **fields}


def position(*cars, **fields):
    return read_record(record(*cars, **fields), CASES)


def turn(gear, roll, cell=None):
    return [{"gear": gear}, {"die": roll}, *([{"move": cell}] if cell else [])]


def offered(race):
    return {move.cell.id: dict(move.cost) for move in race.question.options}


def told(race, kind):
    return [event for event in race.events if event["type"] == kind]
