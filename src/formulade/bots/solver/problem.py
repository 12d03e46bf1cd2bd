"""What is to be solved: one car, alone on a board."""

from dataclasses import dataclass

from formulade.engine.board import Board
from formulade.engine.car import Car, Compound, mechanics_for, stock_build, stops_on_the_grid
from formulade.engine.dice import Weather
from formulade.engine.rulebook import DEFAULT_RULES, Rules


@dataclass(frozen=True)
class Problem:
    """The least expected number of rounds driven, plus `out_cost` if the car goes out. Debris is ignored."""

    board: Board
    laps: int
    out_cost: float = 30
    rules: Rules = DEFAULT_RULES
    build: tuple[tuple[str, int], ...] = ()
    """Points by part; by default the stock car.

    The solution covers every car with no more of each part, but a pit stop renews up to this build.
    """
    weather: Weather = "sun"
    compound: Compound = "hard"
    seat: int = 0
    """Whose box the car uses."""
    simple_stops: bool = False
    """Leaves out repairs and changes of compound, which makes the problem several times smaller."""
    old_tyres: bool = False
    """Also covers sets fitted before lap 1, so that it can stand for the later laps of a longer race."""
    pole_only: bool = False
    """Keeps only the values from pole."""

    @property
    def car(self) -> Car:
        """As new, on pole."""
        build = {**stock_build(self.rules), **dict(self.build)}
        mechanics = 0 if self.simple_stops else mechanics_for(self.laps, self.rules)
        return Car(
            "",
            self.seat,
            self.board.grid[0],
            stops=stops_on_the_grid(self.board.grid[0]),
            build=build,
            wear=build,
            compound=self.compound,
            mechanics=mechanics,
        )

    @property
    def skies(self) -> tuple[bool, ...]:
        """Whether it may be raining, the start's weather first."""
        changes = self.weather == "changeable" and not self.rules.qualifying
        return (False, True) if changes else (self.weather == "rain",)

    @property
    def approximations(self) -> list[str]:
        """Where the solution is not exact, in words."""
        rules, changeable = self.rules, len(self.skies) > 1
        notes = {
            "Changeable weather is taken never to settle.": changeable and rules.edition.weather_settles,
            "Tyres chosen just after a 20 in 5th or a 30 in 6th are chosen knowing that roll's weather.": (
                changeable and rules.compounds and self.laps > 1 and not self.simple_stops
            ),
            "A car forgiven on a 20 in 5th or a 30 in 6th is taken not to roll for the weather.": (
                rules.forgiving and changeable
            ),
            "An engine failure forgiven after overshooting into a corner is not counted as a stop there.": (
                rules.forgiving and not rules.qualifying
            ),
            "A car never redlines to a cell that it could brake for when new.": rules.redline,
            "Pit stops make no repairs and keep the same compound.": self.simple_stops and self.laps > 1,
        }
        return [note for note, applies in notes.items() if applies]
