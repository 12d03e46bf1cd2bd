"""What the page is told: one numbered frame an action, with its events and what they changed.

Frames hold no language, and no more than every player may see.
"""

from collections.abc import Iterable
from typing import cast

from pydantic_core import to_json

from formulade.engine.board import Board
from formulade.engine.car import Car
from formulade.engine.distance import distance
from formulade.engine.odds import stops_owed
from formulade.live.messages import CarState, Changes, Frame, GhostLap
from formulade.play.game import Game
from formulade.play.lap import Lap
from formulade.play.setup import PERSON, Ghost
from formulade.play.weekend import Weekend
from formulade.reading import Json
from formulade.store.summary import RaceSummary


def frame(before: Game | None, game: Game, lap: int | None = None) -> str:
    """As JSON text, which is a fraction of the size in memory and is sent many times.

    `lap` is the seat whose qualifying lap it belongs to.
    """
    # The lobby may change who drives and how many, so each of its frames starts afresh.
    before = None if before and before.in_lobby else before
    old, new, weekend = _scene(before) if before else {}, _scene(game), game.weekend
    changes = cast(Changes, {key: value for key, value in new.items() if key not in old or old[key] != value})
    if "debris" in changes:
        changes["debris"] = [cell.id for cell in weekend.board.cells_in(new["debris"])]
    if changes.get("ghost"):
        changes["ghost"] = _ghost(new["ghost"])
    lap = None if before and before.weekend.building_now else lap
    old_cars = _timed_cars(before.weekend) if before else []
    cars = {
        car.seat: _car(weekend.board, car, lap)
        for car, lap in _timed_cars(weekend)
        if not old_cars or (car, lap) != old_cars[car.seat]
    }
    return to_json(Frame(events=list(game.events), cars=cars, changes=changes, lap=lap)).decode()


def _timed_cars(weekend: Weekend) -> list[tuple[Car, Lap | None]]:
    laps = {} if weekend.race else {lap.seat: lap for lap in weekend.laps}
    return [(car, laps.get(car.seat)) for car in weekend.cars]


def _scene(game: Game) -> Json:
    weekend, race = game.weekend, game.weekend.on_track
    return {
        "stage": "lobby" if game.in_lobby else weekend.stage,
        "round": race.round if race else 0,
        "weather": weekend.sky,
        "raining": weekend.raining,
        "debris": race.table.debris if race else 0,
        "order": weekend.order,
        "drivers": game.drivers,
        "ghost": _lap_to_beat(weekend),
    }


def _lap_to_beat(weekend: Weekend) -> Lap | Ghost | None:
    others = () if weekend.grid else (lap for lap in weekend.laps if lap is not weekend.lap)
    earlier = (lap for lap in others if lap.over and not lap.timing.out)
    return min(earlier, key=lambda lap: lap.timing.rank, default=weekend.setup.ghost)


def _ghost(lap: Lap | Ghost) -> GhostLap:
    if isinstance(lap, Ghost):
        return cast(GhostLap, lap.model_dump())
    time, name = lap.timing, lap.race.cars[0].name
    return {"name": name, "score": time.score, "milliseconds": time.milliseconds, "paths": list(lap.paths)}


def _car(board: Board, car: Car, lap: Lap | None) -> CarState:
    return {
        "cell": car.cell.id,
        "lap": car.lap,
        "distance": distance(board, car),
        "gear": car.gear,
        "stops": car.stops,
        "owed": stops_owed(car),
        "wear": dict(car.wear),
        "build": dict(car.build),
        "compound": car.compound,
        "mechanics": car.mechanics,
        "status": car.status,
        "timing": {**lap.figures, "round": lap.race.round} if lap else None,
    }


def summary(game: Game, asked: Iterable[int]) -> RaceSummary:
    """What the home page lists."""
    weekend = game.weekend
    seats, cars, order = weekend.setup.seats, weekend.cars, weekend.order
    return {
        "circuit": weekend.board.name,
        "laps": weekend.setup.laps,
        "lap": min(max(cars[order[0]].lap, 1), weekend.setup.laps),
        "finished": game.over,
        "online": weekend.setup.online,
        "stage": "trial" if weekend.setup.trial else "lobby" if game.in_lobby else weekend.stage,
        "daily": weekend.setup.daily.isoformat() if weekend.setup.daily else None,
        "turn": ", ".join(seats[seat].name for seat in asked) or None,
        "order": [
            {
                "name": seats[seat].name,
                "colour": seats[seat].colour,
                "second": seats[seat].second,
                "person": seats[seat].driver == PERSON,
                "status": cars[seat].status,
                "seat": seat,
                "lap": min(max(cars[seat].lap, 1), weekend.setup.laps),
            }
            for seat in order
        ],
    }
