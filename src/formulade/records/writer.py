"""Writes a race as a record, and its state as JSON."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from formulade.circuits.pictures import without_picture
from formulade.engine.car import Car, home_points
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Question
from formulade.records.upgrade import FORMAT


def record_of(race: Race) -> dict[str, Any]:
    """The whole race so far. The board is inside it, so no later change to the circuit can touch it."""
    start = race.start
    return {
        "format": FORMAT,
        "laps": start.laps,
        "weather": start.weather,
        "round": start.round,
        "debris": [cell.id for cell in start.debris],
        "rules": rules_document(start.rules),
        "cars": [_entry(car, start.rules) for car in start.cars],
        "log": race.log,
        "board": without_picture(start.board.document),
    }


def rules_document(rules: Rules) -> dict[str, Any]:
    """A record's `rules`."""
    return {field.name: getattr(rules, field.name) for field in fields(rules) if field.init}


def _entry(car: Car, rules: Rules) -> dict[str, Any]:
    # The reader adds the points for a home circuit, so the build is written without them.
    extra = home_points(rules) if car.home else {}
    build = {part: amount - extra.get(part, 0) for part, amount in car.build.items()}
    entry = {**_position(car), "build": build, "fitted": car.fitted, **({"home": True} if car.home else {})}
    return entry if (points := sum(build.values())) == rules.build_points else {**entry, "points": points}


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
