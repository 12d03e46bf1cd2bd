"""The host's corrections, which may set a gauge to anything that a race could."""

from formulade.cardboard.actions import CorrectCar
from formulade.cardboard.messages import GaugeChange
from formulade.cardboard.tabletop import Tabletop
from formulade.engine.car import VITAL_PARTS, Car, check_amount, check_parts, mechanics_for
from formulade.engine.gears import TOP_GEAR
from formulade.engine.tyres import compounds
from formulade.errors import IllegalAnswerError

_GAUGES = ("gear", "lap", "compound", "fitted", "mechanics", "status")


def correct(table: Tabletop, action: CorrectCar) -> list[GaugeChange]:
    was, rules = table.cars[action.seat], table.rules
    check_parts(was.name, action.wear or {}, rules)
    given = {gauge: value for gauge in _GAUGES if (value := getattr(action, gauge)) is not None}
    wear = {**was.wear, **{str(part): left for part, left in (action.wear or {}).items()}}
    car = was._replace(wear=wear, **given)
    if car.racing and not was.racing:
        # It comes back with its last point, and on its last lap at most.
        least = {part: max(left, part in VITAL_PARTS) for part, left in wear.items()}
        car = car._replace(wear=least, lap=min(car.lap, table.laps))
    for part, left in car.wear.items():
        check_amount(car.name, part, left, int(car.racing and part in VITAL_PARTS), car.build[part])
    ranges = {
        "gear": (0, TOP_GEAR),
        "lap": (1, table.laps + (car.status == "finished")),
        "fitted": (1, table.laps),
        "mechanics": (0, mechanics_for(table.laps, rules)),
    }
    for gauge in ranges.keys() & given.keys():
        check_amount(car.name, gauge, getattr(car, gauge), *ranges[gauge])
    if car.compound not in compounds(rules):
        raise IllegalAnswerError("The compound {compound} is not in use.", compound=car.compound)
    if not (changes := _changes(was, car)):
        raise IllegalAnswerError("That would change nothing.")
    # A car that has yet to start stays on lap 0, or it would lose its start roll.
    table.put(car._replace(lap=0) if car.lap == 1 and not was.lap else car)
    if move := table.moves[car.seat]:
        said = move.said - {"crash"} if car.status != was.status else move.said
        said = said - {"lap"} if car.lap < was.lap else said
        table.note(car.seat, move._replace(said=said, spun=move.spun and car.gear == was.gear))
    return changes


def _gauges(car: Car) -> dict[str, int | str]:
    return {**car.wear, **{gauge: getattr(car, gauge) for gauge in _GAUGES}, "lap": max(car.lap, 1)}


def _changes(was: Car, car: Car) -> list[GaugeChange]:
    old = _gauges(was)
    return [GaugeChange(gauge=g, was=old[g], now=now) for g, now in _gauges(car).items() if now != old[g]]
