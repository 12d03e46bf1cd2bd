"""Writes a race as a record, and its state as JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from formulade.engine.car import Car
from formulade.engine.race import Race
from formulade.engine.table import Question


def record_of(race: Race) -> dict[str, Any]:
    """The whole race so far. The board is inside it, so no later change to the circuit can touch it."""
    start = race.start
    return {
        "format": 1,
        "laps": start.laps,
        "weather": start.weather,
        "round": start.round,
        "debris": [cell.id for cell in start.debris],
        "rules": asdict(start.rules),
        "cars": [{**_position(car), "build": dict(car.build), "fitted": car.fitted} for car in start.cars],
        "log": race.log,
        "board": start.board.document,
    }


def save_record(race: Race, path: str | Path) -> None:
    Path(path).write_text(json.dumps(record_of(race), separators=(",", ":")), encoding="utf-8")


def state_of(race: Race) -> dict[str, Any]:
    """What `formulade replay --json` prints."""
    return {
        "round": race.round,
        "raining": race.raining,
        "debris": [cell.id for cell in race.debris],
        "cars": [car_state(car) for car in race.cars],
        "next": _question(race.question) if race.question else None,
    }


def car_state(car: Car) -> dict[str, Any]:
    state = {**_position(car), "status": car.status}
    return {**state, "place": car.place} if car.place else state


def _position(car: Car) -> dict[str, Any]:
    return {
        "name": car.name,
        "cell": car.cell.id,
        "lap": car.lap,
        "gear": car.gear,
        "stops": car.stops,
        "compound": car.compound,
        "mechanics": car.mechanics,
        "wear": dict(car.wear),
    }


def _question(question: Question) -> dict[str, Any]:
    asked = {"car": question.car.name, "kind": question.kind}
    if question.kind == "die":
        return {**asked, "for": question.purpose, "faces": [face.value for face in question.options]}
    return {**asked, "options": [{**option.answer, "cost": dict(option.cost)} for option in question.options]}
