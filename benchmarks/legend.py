"""How one `legend` fares among nine `champion`, and how long it thinks. Prints Markdown.

The races are of two laps in the sun, on circuits that the evaluator was not trained on.
"""

import argparse
import gc
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple
from zlib import crc32

from benchmarks.bots import LAPS, share, table
from formulade import load_board
from formulade.bots.bot import Bot
from formulade.bots.legend import Legend
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.engine.race import Race
from formulade.study.training.boards import HELD_OUT


class TimedLegend(Legend):
    def __init__(self) -> None:
        super().__init__()
        self.seconds: list[float] = []

    def answer(self, race: Race) -> Answer:
        began = process_time()
        answer = super().answer(race)
        self.seconds.append(process_time() - began)
        return answer


class LegendsRaces(NamedTuple):
    circuit: str
    places: list[int]
    wins: int
    outs: int
    rivals_out: int
    decisions: list[float]
    """The processor time of each."""
    field_seconds: float
    """For all the races of ten `legend`."""


def simulation(board: Board, bots: Sequence[Bot], seed: int) -> Simulation:
    seats = [BotSeat(str(seat), bot) for seat, bot in enumerate(bots)]
    # A seed for each circuit, or they would all draw the same grids.
    return Simulation(board, seats, LAPS, seed + crc32(board.name.encode()))


def measure(circuit: str, races: int, fields: int, seed: int) -> LegendsRaces:
    board, legend, champion = load_board(circuit), TimedLegend(), make_bot("champion")
    field = simulation(board, [Legend()] * MAX_CARS, seed)
    field.prepare()
    # As in the server, so that no decision is charged for a sweep of all that came before.
    gc.freeze()
    places, wins, outs, rivals_out = [], 0, 0, 0
    for number in range(races):
        # Each seat has its own box, and some boxes are better than others.
        seat = number % MAX_CARS
        bots = [legend if other == seat else champion for other in range(MAX_CARS)]
        race = simulation(board, bots, seed).race(number).race
        car, rivals = race.cars[seat], race.cars[:seat] + race.cars[seat + 1 :]
        places.append(race.standings.index(car) + 1)
        wins += car.place == 1
        outs += car.status == "out"
        rivals_out += sum(rival.status == "out" for rival in rivals)
    began = process_time()
    for number in range(fields):
        field.race(number)
    seconds = process_time() - began
    return LegendsRaces(board.name, places, wins, outs, rivals_out, legend.seconds, seconds)


def together(found: list[LegendsRaces]) -> LegendsRaces:
    _, places, wins, outs, rivals_out, decisions, seconds = zip(*found, strict=True)
    return LegendsRaces(
        "All", [*chain(*places)], sum(wins), sum(outs), sum(rivals_out), [*chain(*decisions)], sum(seconds)
    )


def row(found: LegendsRaces) -> list[str]:
    races = len(found.places)
    return [
        found.circuit,
        share(found.wins, races, 1),
        f"{fmean(found.places):.2f} ± {1.96 * stdev(found.places) / races**0.5:.2f}",
        share(found.outs, races, 1),
        share(found.rivals_out, races * (MAX_CARS - 1), 1),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=600, help="among nine `champion`, for each circuit")
    parser.add_argument("--fields", type=int, default=10, help="races of ten `legend`, for each circuit")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("circuits", nargs="*", default=HELD_OUT)
    races, fields, seed, circuits = vars(parser.parse_args()).values()
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(partial(measure, races=races, fields=fields, seed=seed), circuits))
    whole = together(found)
    table(["Circuit", "Wins", "Mean place", "Out", "`champion` out"], [*map(row, found), row(whole)])
    times = sorted(1000 * seconds for seconds in whole.decisions)
    print(f"A decision takes {fmean(times):.2f} ms on average, and 999 in 1,000 take", end=" ")
    print(f"{times[len(times) * 999 // 1000]:.0f} ms or less. The slowest took {times[-1]:.0f} ms.")
    print(f"Of {len(times)} decisions, {sum(time > 50 for time in times)} took more than 50 ms.")
    print(f"Ten `legend` run {fields * len(found) / whole.field_seconds:.1f} races a second on one core.")


if __name__ == "__main__":
    main()
