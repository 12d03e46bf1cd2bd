"""How `club` fares in fields of ten over two laps, and how long it thinks. Prints a Markdown table."""

import argparse
from time import process_time

from formulade.bots.club import Club
from formulade.bots.simulation import Entrant, Simulation
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules

LAPS = 2
CONDITIONS: tuple[tuple[Weather, bool], ...] = (
    ("sun", False),
    ("rain", False),
    ("rain", True),
    ("changeable", True),
)
"""The weather, and whether compounds and slipstream are in use."""


class TimedClub(Club):
    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.turns = 0

    def answer(self, race: Race) -> Answer:
        began = process_time()
        answer = super().answer(race)
        self.seconds.append(process_time() - began)
        self.turns += "gear" in answer
        return answer


def measure(board: Board, weather: Weather, rules: Rules, races: int) -> list[str]:
    bot = TimedClub()
    bot.prepare(board, LAPS, rules)
    entrants = [Entrant(str(seat), bot) for seat in range(MAX_CARS)]
    simulation = Simulation(board, entrants, LAPS, 1, weather, rules)
    rounds = [finish for number in range(races) for finish in simulation.race(number).rounds.values()]
    seconds = sorted(bot.seconds)
    return [
        f"{1 - len(rounds) / (races * MAX_CARS):.1%}",
        f"{sum(rounds) / len(rounds):.1f}",
        f"{1000 * sum(seconds) / len(seconds):.2f}",
        f"{1000 * seconds[len(seconds) * 99 // 100]:.1f}",
        f"{1000 * sum(seconds) / bot.turns:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=20, help="for each row")
    parser.add_argument("circuits", nargs="*", default=builtin.names())
    arguments = parser.parse_args()
    print("| Circuit | Weather | Options | Out | Rounds | ms a decision | 99th percentile | ms a turn |")
    print("|---" * 8 + "|")
    preparations = []
    for board in map(built_in, arguments.circuits):
        began = process_time()
        Club().prepare(board, LAPS, Rules(slipstream=True, compounds=True))
        preparations.append(f"{board.name} {process_time() - began:.2f} s")
        for weather, options in CONDITIONS:
            figures = measure(board, weather, Rules(slipstream=options, compounds=options), arguments.races)
            print(
                "|", " | ".join([board.name, weather, "on" if options else "off", *figures]), "|", flush=True
            )
    print(f"\nPreparation, with compounds: {', '.join(preparations)}.")


if __name__ == "__main__":
    main()
