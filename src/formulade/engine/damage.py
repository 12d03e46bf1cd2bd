"""Collisions, engines, debris, and going out (rules, part 8)."""

from collections.abc import Iterable
from functools import partial

from formulade.engine.board import Cell
from formulade.engine.car import VITAL_PARTS, Car, Points, one_point
from formulade.engine.dice import Face
from formulade.engine.events import Accident, Test
from formulade.engine.gears import STRAINED_GEARS
from formulade.engine.rulebook import Rules
from formulade.engine.table import Table

TESTS = {"collision": "chassis", "engine": "engine", "debris": "suspension"}
"""The part that each test puts at risk."""


def at_stake(test: str, rules: Rules, raining: bool) -> tuple[Points, int]:
    """What failing a test costs, and the highest roll that fails it: 0 where there are no tests."""
    edition = rules.edition
    risk = (
        edition.collision
        if test == "collision"
        else edition.engine
        if test == "engine"
        else edition.suspension
    )
    return one_point(TESTS[test], rules), 0 if rules.qualifying else risk.wet if raining else risk.dry


def take_out(table: Table, seat: int, accident: Accident) -> None:
    table.put(table.cars[seat]._replace(status="out"))
    table.tell({"type": "out", "car": seat, **accident})


def put_out(table: Table, seat: int, accident: Accident) -> None:
    """Ends the car's race, unless the race is a forgiving one."""
    if not table.rules.forgiving:
        take_out(table, seat, accident)
        if table.rules.edition.wreck_debris:
            table.debris |= table.cars[seat].cell.bit & table.board.track
        return
    table.put(table.cars[seat]._replace(gear=0))
    table.tell({"type": "forgiven", "car": seat, **accident})
    table.tell({"type": "spin", "car": seat})
    table.count_stop(seat)


def rear_end(table: Table, seat: int, hit: int | None) -> None:
    """A blocked car has no move. It runs into the car in front, if there is one."""
    if hit is None:
        put_out(table, seat, {"reason": "blocked"})
        return
    cost = one_point("chassis", table.rules)
    put_out(table, seat, {"reason": "rear_end", "other": hit, "cost": dict(cost)})
    lose(table, hit, cost)


def lose(table: Table, seat: int, cost: Points) -> None:
    """Takes wear points, with what follows from that: debris, and perhaps the end of the car's race."""
    car = table.cars[seat].paying(cost)
    broken = next((part for part in VITAL_PARTS if part in cost and car.wear[part] == 0), None)
    if not (broken and table.rules.forgiving):
        table.put(car)
        leave_debris(table, car, cost)
    if broken:
        put_out(table, seat, {"reason": broken})


def leave_debris(table: Table, car: Car, cost: Points) -> None:
    if ("chassis" in cost or "engine" in cost) and not car.cell.in_pits:
        table.debris |= car.cell.bit


def test_debris(table: Table, seat: int, cells: int) -> None:
    if not table.rules.qualifying:
        table.do_next(*[partial(_test, seat=seat, test="debris")] * cells)


def collision_cells(cell: Cell, rules: Rules) -> int:
    """The cells where another car brings a test on one that ends its turn on `cell`."""
    return cell.touches if rules.edition.collides_behind else cell.touches & ~cell.behind


def test_collision(table: Table, seat: int) -> None:
    mover = table.cars[seat]
    near = collision_cells(mover.cell, table.rules)
    if near & table.occupied(seat) and mover.racing:
        touching = [car for car in table.cars if car.cell.bit & near and car.racing]
        test_all(table, "collision", seat, [mover, *touching])


def test_engines(table: Table, seat: int) -> None:
    test_all(table, "engine", seat, (c for c in table.cars if c.on_track and c.gear in STRAINED_GEARS))


def test_all(table: Table, test: Test, mover: int, cars: Iterable[Car]) -> None:
    if table.rules.qualifying:
        return
    in_turn = sorted(table.in_order(cars), key=lambda car: car.seat != mover)
    table.tell({"type": "tests", "car": mover, "test": test, "cars": [car.seat for car in in_turn]})
    table.do_next(*[partial(_test, seat=car.seat, test=test) for car in in_turn])


def _test(table: Table, seat: int, test: Test) -> None:
    if table.cars[seat].racing:
        table.roll_black(seat, test, partial(_tested, test=test))


def _tested(table: Table, seat: int, face: Face, test: Test) -> None:
    point, worst = at_stake(test, table.rules, table.raining)
    cost = point if face.value <= worst else {}
    table.tell({"type": "test", "car": seat, "test": test, "roll": face.value, "cost": dict(cost)})
    if cost:
        lose(table, seat, cost)
