"""How a circuit drives: a few races of bots, and where they came to grief."""

from collections import Counter
from dataclasses import dataclass, field

from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, FinishedRace, Simulation
from formulade.engine.board import Board
from formulade.engine.race import Race

RACES, LAPS = 3, 2


@dataclass
class BotReport:
    starters: int = 0
    rounds: list[int] = field(default_factory=list)
    """What each finisher took for the whole race."""
    overshoots: Counter[str] = field(default_factory=Counter)
    """By the cell where the move ended."""
    corners: Counter[str] = field(default_factory=Counter)
    """The same overshoots, by corner."""
    outs: Counter[str] = field(default_factory=Counter)
    """By the cell where the car left the race."""

    @property
    def rounds_a_lap(self) -> float | None:
        """None if no car finished."""
        return sum(self.rounds) / len(self.rounds) / LAPS if self.rounds else None

    def add(self, result: FinishedRace) -> None:
        self.starters += len(result.race.cars)
        self.rounds += result.rounds.values()
        self.outs.update(car.cell.id for car in result.race.cars if car.status == "out")
        race = Race(result.race.start)
        for answer in result.race.log:
            race = race.answer(answer)
            for event in race.events:
                if event["type"] == "move" and event["overshoot"] and event["corner"]:
                    self.overshoots[race.cars[event["car"]].cell.id] += 1
                    self.corners[event["corner"]] += 1


def bot_laps(board: Board, races: int = RACES) -> BotReport:
    """A full grid of `pro` bots in the sun. The dice are fixed, so one board always gets one report."""
    bot = make_bot("pro")
    simulation = Simulation(
        board, [BotSeat(str(n), bot) for n in range(1, len(board.grid) + 1)], LAPS, seed=1
    )
    report = BotReport()
    for number in range(races):
        report.add(simulation.race(number))
    return report
