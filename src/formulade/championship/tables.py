"""What a championship's results add up to."""

from collections import Counter
from functools import cached_property
from itertools import accumulate

from formulade.championship.careers import SeasonResults
from formulade.championship.model import Championship
from formulade.championship.rounds import TEAM_CARS
from formulade.championship.standings import Standing, driver_table, points_for, team_table
from formulade.championship.title import contenders


class Tables:
    def __init__(self, season: Championship) -> None:
        self.season = season
        self.results = season.results()
        self.left = season.races_left
        self.entrants = {driver.name: driver for driver in season.drivers}
        self.poles = Counter(name for round_ in season.rounds for name in round_.poles)

    @cached_property
    def drivers(self) -> list[Standing]:
        regulars = [driver.name for driver in self.season.drivers if not driver.reserve]
        return driver_table(self.results, self.season.scoring, entrants=regulars)

    @cached_property
    def teams(self) -> list[Standing]:
        entered = (driver.team for driver in self.season.drivers if driver.team and not driver.reserve)
        return team_table(self.results, self.season.scoring, entrants=list(dict.fromkeys(entered)))

    @property
    def champions(self) -> list[str]:
        """More than one only if countback can't part them."""
        return [] if self.left else [row.name for row in self.drivers if row.place == 1]

    @cached_property
    def contenders(self) -> list[str]:
        return contenders(self.drivers, self.left, self.season.scoring)

    @cached_property
    def team_contenders(self) -> list[str]:
        return contenders(self.teams, self.left, self.season.scoring, cars=TEAM_CARS)

    def running_totals(self, drivers: list[str]) -> dict[str, list[float]]:
        """Each driver's points at the start, and after every round that has been raced."""
        races = [round_.name for round_ in self.season.rounds if round_.placings]
        won = {(r.driver, r.race): points_for(r, self.season.scoring) for r in self.results}
        return {name: list(accumulate((won.get((name, r), 0) for r in races), initial=0)) for name in drivers}

    def for_careers(self) -> SeasonResults:
        return SeasonResults(self.results, self.season.scoring, list(self.poles.elements()), not self.left)
