"""What a championship's results add up to."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from formulade.championship.all_time import SeasonResults
from formulade.championship.model import Championship, Entry
from formulade.championship.points import BestRounds, level_in, race_scoring, races_of
from formulade.championship.results import total
from formulade.championship.rounds import TEAM_CARS
from formulade.championship.standings import Standing, driver_table, team_table
from formulade.championship.title import RaceToCome, contenders
from formulade.engine.car import MAX_CARS


class Tables:
    def __init__(self, season: Championship) -> None:
        self.season = season
        self.results = season.results()
        self.left = season.races_left
        self.entrants = {driver.name: driver for driver in season.drivers}
        self.poles = Counter(result.driver for result in self.results if result.pole and not result.sprint)
        self.level = level_in(self.results)
        self._regulars = [driver for driver in season.drivers if not driver.reserve]

    @cached_property
    def drivers(self) -> list[Standing]:
        return driver_table(self.results, self.season.scoring, (driver.name for driver in self._regulars))

    @cached_property
    def teams(self) -> list[Standing]:
        return team_table(self.results, self.season.scoring, (driver.team for driver in self._regulars))

    @property
    def champions(self) -> list[str]:
        """More than one only if countback can't part them."""
        return [] if self.left else [row.name for row in self.drivers if row.place == 1]

    @cached_property
    def contenders(self) -> list[str]:
        return self._contenders(self.drivers, lambda entry: entry.driver, [1], self.season.scoring.best)

    @cached_property
    def team_contenders(self) -> list[str]:
        # At two tables, both of a team's cars can win.
        split = len(self._regulars) > MAX_CARS or any(round_.split for round_ in self.season.rounds)
        cars = [1] * TEAM_CARS if split else [TEAM_CARS]
        return self._contenders(self.teams, lambda entry: entry.team, cars, None)

    def _contenders(
        self, table: list[Standing], name_of: Callable[[Entry], str], cars: list[int], best: int | None
    ) -> list[str]:
        anyone = {row.name: cars for row in table}
        to_come = []
        for round_ in self.season.rounds:
            seated: dict[str, list[int]] = {}
            for waiting in (each for each in round_.tables if not each.placings):
                for name, seats in Counter(map(name_of, waiting.line_up)).items():
                    seated.setdefault(name, []).append(seats)
            scoring = race_scoring(self.season.scoring, round_.points_table, round_.sprint)
            to_come.append(
                RaceToCome(round_.name, scoring, round_.sprint, seated if round_.placings else anyone)
            )
        calendar = {round_.name: round_.sprint for round_ in self.season.rounds}
        return contenders(table, to_come, BestRounds(calendar, best))

    def running_totals(self, drivers: list[Standing]) -> dict[str, list[float]]:
        """Each driver's points at the start, and as the table stood after every round that has been raced."""
        totals: dict[str, list[float]] = {row.name: [0] for row in drivers}
        so_far: dict[str, bool] = {}
        for race, sprint in races_of(self.results).items():
            so_far[race] = sprint
            best = BestRounds(so_far, self.season.scoring.best)
            for row in drivers:
                scores = {name: score for name, score in row.scores.items() if name in so_far}
                adjustment = total(row.adjustments.get(name, 0) for name in so_far)
                totals[row.name].append(best.points(scores, [adjustment]))
        return totals

    def for_all_time(self) -> SeasonResults:
        return SeasonResults(self.results, self.season.scoring, not self.left)
