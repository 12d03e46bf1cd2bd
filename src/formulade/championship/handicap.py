"""The points that each driver builds with in a round: their own, less a handicap for leading the table."""

from typing import NamedTuple

from formulade.championship.model import Championship
from formulade.championship.standings import driver_table
from formulade.engine.car import fewest_points
from formulade.play.setup import SeatChanges, with_points


class DriverPoints(NamedTuple):
    name: str
    place: int | None
    """None for a driver who has yet to score."""
    usual: int
    points: int
    car: SeatChanges

    @property
    def unusual(self) -> bool:
        return self.car["points"] is not None or self.points != self.usual


def allowances(season: Championship, number: int) -> list[DriverPoints]:
    """The leader's first. The round's own results don't count, so its tables all start alike.

    The leader gives up `handicap` points, and each place after that one point less.
    """
    rules, race = season.options.rules.rules(), season.round(number).name
    earlier = [result for result in season.results() if result.race != race]
    places = {line.name: line.place for line in driver_table(earlier, season.scoring) if line.points > 0}
    found = []
    for driver in season.drivers:
        own, place = rules.for_driver(driver.points), places.get(driver.name)
        given_up = max(season.handicap + 1 - place, 0) if place else 0
        points = max(own.build_points - given_up, fewest_points(rules))
        car = with_points(
            driver.build, rules, driver.points, None if points == rules.build_points else points
        )
        found.append(DriverPoints(driver.name, place, own.build_points, points, car))
    return sorted(found, key=lambda each: (each.place is None, each.place))


def cars_for(season: Championship, number: int) -> dict[str, SeatChanges]:
    """By driver, the fields of their seat. A saved build is scaled for this round only."""
    return {each.name: each.car for each in allowances(season, number)}
