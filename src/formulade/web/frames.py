"""What the page is told: one numbered frame an action, with its events and what they changed.

Frames hold no language, and no more than every player may see.
"""

import json
from typing import Any

from formulade.engine.car import Car
from formulade.engine.odds import stops_owed
from formulade.season.game import Game
from formulade.season.setup import PERSON

Json = dict[str, Any]


def frame(before: Game | None, game: Game) -> str:
    """As JSON text, which is a fraction of the size in memory and is sent many times."""
    old, new = _scene(before) if before else {}, _scene(game)
    old_cars, weekend = before.weekend.cars if before else (), game.weekend
    changes = {key: value for key, value in new.items() if key not in old or old[key] != value}
    if "debris" in changes:
        changes["debris"] = [cell.id for cell in weekend.board.cells_in(new["debris"])]
    cars = {car.seat: _car(car) for car in weekend.cars if not old_cars or car is not old_cars[car.seat]}
    return json.dumps({"events": game.events, "cars": cars, "changes": changes}, separators=(",", ":"))


def _order(game: Game) -> list[int]:
    weekend = game.weekend
    if weekend.race:
        return [car.seat for car in weekend.race.standings]
    return list(weekend.grid or range(len(game.drivers)))


def _scene(game: Game) -> Json:
    weekend, race = game.weekend, game.weekend.race
    return {
        "stage": "race" if race else "grid" if weekend.grid else "draw",
        "round": race.round if race else 0,
        "weather": weekend.weather,
        "raining": weekend.raining,
        "debris": race.table.debris if race else 0,
        "order": _order(game),
        "drivers": game.drivers,
    }


def _car(car: Car) -> Json:
    return {
        "cell": car.cell.id,
        "lap": car.lap,
        "gear": car.gear,
        "stops": car.stops,
        "owed": stops_owed(car),
        "wear": dict(car.wear),
        "build": dict(car.build),
        "compound": car.compound,
        "mechanics": car.mechanics,
        "status": car.status,
    }


def summary(game: Game) -> Json:
    """What the home page lists."""
    weekend, asking = game.weekend, game.asking
    seats, cars, order = weekend.setup.seats, weekend.cars, _order(game)
    return {
        "circuit": weekend.board.name,
        "laps": weekend.setup.laps,
        "lap": min(max(cars[order[0]].lap, 1), weekend.setup.laps),
        "finished": game.over,
        "turn": seats[asking.seat].name if asking else None,
        "order": [
            {
                "name": seats[seat].name,
                "colour": seats[seat].colour,
                "person": seats[seat].driver == PERSON,
                "status": cars[seat].status,
            }
            for seat in order
        ],
    }
