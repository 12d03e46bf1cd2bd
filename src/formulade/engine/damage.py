"""Collisions, engines, debris, and going out (rules, part 8)."""

from collections.abc import Iterable
from functools import partial

from formulade.engine.car import VITAL_PARTS, Car, Points, points
from formulade.engine.dice import Face
from formulade.engine.gears import STRAINED_GEARS
from formulade.engine.order import running_order
from formulade.engine.table import Table

TESTS = {"collision": ("chassis", 1), "engine": ("engine", 4), "debris": ("suspension", 4)}
"""For each test, the part at risk and the highest roll that damages it."""


def put_out(table: Table, seat: int, reason: str, **details: object) -> None:
    table.put(table.cars[seat]._replace(status="out"))
    table.tell("out", car=seat, reason=reason, **details)


def lose(table: Table, seat: int, cost: Points) -> None:
    """Takes wear points, with what follows from that: debris, and perhaps the end of the car's race."""
    car = table.cars[seat].paying(cost)
    table.put(car)
    if ("chassis" in cost or "engine" in cost) and not car.cell.in_pits:
        table.debris |= car.cell.bit
    for part in VITAL_PARTS:
        if part in cost and car.wear[part] == 0:
            put_out(table, seat, part)


def test_debris(table: Table, seat: int, cells: int) -> None:
    table.do_next(*[partial(_test, seat=seat, test="debris")] * cells)


def test_collision(table: Table, seat: int) -> None:
    mover = table.cars[seat]
    near = mover.cell.touches
    touching = [car for car in table.cars if car.cell.bit & near and car.racing]
    if touching and mover.racing:
        _test_all(table, "collision", seat, [mover, *touching])


def test_engines(table: Table, seat: int) -> None:
    _test_all(table, "engine", seat, (c for c in table.cars if c.on_track and c.gear in STRAINED_GEARS))


def _test_all(table: Table, test: str, mover: int, cars: Iterable[Car]) -> None:
    in_turn = sorted(running_order(cars), key=lambda car: car.seat != mover)
    table.tell("tests", car=mover, test=test, cars=[car.seat for car in in_turn])
    table.do_next(*[partial(_test, seat=car.seat, test=test) for car in in_turn])


def _test(table: Table, seat: int, test: str) -> None:
    if table.cars[seat].racing:
        table.roll_black(seat, test, partial(_tested, test=test))


def _tested(table: Table, seat: int, face: Face, test: str) -> None:
    part, worst = TESTS[test]
    cost = points(**{part: 1}) if face.value <= worst else {}
    table.tell("test", car=seat, test=test, roll=face.value, cost=dict(cost))
    if cost:
        lose(table, seat, cost)
