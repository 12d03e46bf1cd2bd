"""The running order and the classification (rules, part 3)."""

from collections.abc import Iterable

from formulade.engine.board import MOST_LANES
from formulade.engine.car import Car


def _position(car: Car) -> tuple[int, float, int, int, int]:
    cell = car.cell
    corner = cell.corner or cell.coming
    from_inside = MOST_LANES if cell.in_pits else abs(cell.lane - (corner.inside if corner else 0))
    return -car.lap, -cell.progress, -car.gear, from_inside, car.seat


def running_order(cars: Iterable[Car]) -> list[Car]:
    """The cars still racing, leader first."""
    return sorted([car for car in cars if car.status == "racing"], key=_position)


def standings(cars: Iterable[Car]) -> list[Car]:
    """Every car: the finishers, those still racing, then those that are out, by how far they got."""
    return sorted(cars, key=lambda car: (car.status == "out", car.racing, car.place or 0, _position(car)))
