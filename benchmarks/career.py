"""How often a bot in the person's seat passes each cup of the career."""

import argparse
from random import Random

from formulade.bots.aim import Aim
from formulade.bots.roster import LEVELS, make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.championship.ladder import LADDER, Cup
from formulade.championship.model import Championship, ListedDriver, Round
from formulade.championship.results import Result
from formulade.championship.standings import driver_table
from formulade.circuits.lookup import built_in

_SEASONS = 2000
"""Each is drawn from the races that were run, one for each round."""


def _races(season: Championship, round_: Round, count: int) -> list[list[Result]]:
    seats = [BotSeat(d.name, make_bot(d.driver, Aim(season.scoring.points))) for d in season.drivers]
    simulation = Simulation(built_in(round_.circuit), seats, round_.laps, 0, season.options.weather or "roll")
    return [
        [
            Result(round_.name, seats[car.seat].name, "DNF" if car.status == "out" else place)
            for place, car in enumerate(simulation.race(number).race.standings, 1)
        ]
        for number in range(count)
    ]


def passing(cup: Cup, level: str, races: int) -> float:
    season = cup.season("Cup", ListedDriver(name="Driver", colour="#e0262d", driver=level))
    rounds, draw = [_races(season, round_, races) for round_ in season.rounds], Random(0)
    tables = (
        driver_table([result for raced in rounds for result in draw.choice(raced)], season.scoring)
        for _ in range(_SEASONS)
    )
    return sum(row.name == "Driver" and row.place <= cup.places for t in tables for row in t) / _SEASONS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=20, help="for each round")
    parser.add_argument("--above", type=int, default=1, help="by how many levels the bot is above the cup")
    options = parser.parse_args()
    for step, cup in enumerate(LADDER):
        level = LEVELS[min(max(step + options.above, 0), len(LEVELS) - 1)]
        print(f"{level} in the {cup.level} cup: {passing(cup, level, options.races):.0%}", flush=True)


if __name__ == "__main__":
    main()
