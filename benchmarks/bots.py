"""How the levels of bot fare over two laps in the sun, and how long they think. Prints Markdown.

With --speed it only times ten `champion` through the real command on one core, with 95% intervals.
"""

import argparse
import gc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple
from zlib import crc32

from benchmarks import commands
from formulade import load_board
from formulade.bots.bot import Bot
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.guide import careful_guide, rolled_flat_out
from formulade.bots.roster import LEVELS, make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.bots.solver.cache import solution_for
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.solution import Solution
from formulade.circuits import builtin
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.study.intervals import share_interval

LAPS = 2
PROVING_GROUND = str(Path(__file__).parents[1] / "tests" / "cases" / "proving-ground.json")


class TimedChampion(ComputerDriver):
    slowest = 0.0

    def answer(self, race: Race) -> Answer:
        began = process_time()
        answer = super().answer(race)
        self.slowest = max(self.slowest, process_time() - began)
        return answer


class Figures(NamedTuple):
    circuit: str
    optimum: float
    regrets: dict[str, list[float]]
    outs: dict[str, int]
    wins: dict[str, int]
    seconds: float
    slowest: float


def simulation(board: Board, bots: list[Bot], stock_only: bool = False) -> Simulation:
    seats = [BotSeat(str(seat), bot) for seat, bot in enumerate(bots)]
    # A seed for each circuit, or they would all draw the same grids.
    made = Simulation(board, seats, LAPS, crc32(board.name.encode()), rules=Rules(stock_only=stock_only))
    made.prepare()
    return made


def regrets(solution: Solution, bot: Bot, races: int) -> list[float]:
    """What each lone race's choices gave away. The mean is the gap to the optimum, with no luck in it."""
    alone = simulation(solution.problem.board, [bot], stock_only=True)
    lost = [0.0] * races
    for number in range(races):
        dice = Random(number)
        race = alone.on_the_grid(dice)
        while question := race.question:
            flat_out = rolled_flat_out(race)
            if question.kind not in ("gear", "move"):
                race = alone.step(race, dice)
                continue
            answer = bot.answer(race)
            taken = [option.answer for option in question.options].index(answer)
            values = [
                solution.after_shift(question.car, option, False)
                if question.kind == "gear"
                else solution.after_move(question.car, option, False, flat_out)
                for option in question.options
            ]
            lost[number] += values[taken] - min(values)
            race = race.answer(answer)
    return lost


def wins_among(board: Board, champion: Bot, rival: str, races: int) -> int:
    duel = simulation(board, [champion, *[make_bot(rival)] * (MAX_CARS - 1)])
    # As in the server, so that no decision is charged for a sweep of all that came before.
    gc.freeze()
    wins = 0
    for number in range(races):
        dice = Random(f"{duel.seed}/{number}")
        race = duel.on_the_grid(dice)
        # The rest of the race can't change who won.
        while race.cars[0].racing and not any(car.place for car in race.cars):
            race = duel.step(race, dice)
        wins += race.cars[0].place == 1
    return wins


def outs_of(board: Board, bot: Bot, races: int) -> tuple[int, float]:
    """In fields of ten alike, with the CPU seconds that they took."""
    field = simulation(board, [bot] * MAX_CARS)
    gc.freeze()
    began = process_time()
    return sum(MAX_CARS - len(field.race(number).rounds) for number in range(races)), process_time() - began


def measure(circuit: str, alone: int, fields: int, duels: dict[str, int]) -> Figures:
    board = load_board(circuit)
    solution = solution_for(Problem(board, LAPS, careful_guide(board, Rules(), LAPS).out_cost))
    lost = {level: regrets(solution, make_bot(level), alone) for level in LEVELS}
    champion = TimedChampion(CHAMPION)
    wins = {rival: wins_among(board, champion, rival, races) for rival, races in duels.items()}
    bots = {level: champion if level == "champion" else make_bot(level) for level in LEVELS}
    outs, seconds = {}, {}
    for level, bot in bots.items():
        outs[level], seconds[level] = outs_of(board, bot, fields)
    return Figures(board.name, solution.from_pole(), lost, outs, wins, seconds["champion"], champion.slowest)


def share(hits: int, trials: int, digits: int = 0) -> str:
    low, high = share_interval(hits, trials)
    return f"{hits / trials:.{digits}%} ({100 * low:.{digits}f}–{100 * high:.{digits}f})"


def above(values: list[float], optimum: float) -> str:
    return f"{fmean(values) / optimum:.1%} ± {196 * stdev(values) / len(values) ** 0.5 / optimum:.1f}"


def table(heads: list[str], rows: list[list[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(row), "|")
    print()


def races_a_second(circuit: str, races: int, cache: str, clone: Path) -> float:
    """In a new process, with the board solved. One race alone shows how long the command takes to start."""
    command = "simulate", circuit, "--bots", ",".join(["champion"] * MAX_CARS), "--laps", LAPS, "--jobs", 1
    _, start, whole = (commands.seconds(clone, cache, *command, "--races", n) for n in (1, 1, 1 + races))
    return races / (whole - start)


def speeds(circuits: list[str], races: int, runs: int, against: Path | None) -> None:
    rows = []
    for circuit in circuits:
        with TemporaryDirectory() as cache:
            own, *others = commands.by_turns(partial(races_a_second, circuit, races, cache), runs, against)
        rates = (commands.with_interval(each, 1) for each in (own, *others))
        rows.append([Path(circuit).stem, *rates, *(commands.ratio(own, other) for other in others)])
    table(["Circuit", "Races a second", *["The other's", "Times as quick"] * bool(against)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", type=int, default=40, help="lone races for each level and circuit")
    parser.add_argument("--fields", type=int, default=40, help="ten-car races for each level and circuit")
    parser.add_argument("--among-pro", type=int, default=20, help="races for each circuit")
    parser.add_argument("--among-lone", type=int, default=400, help="races for each circuit")
    parser.add_argument("circuits", nargs="*", default=[PROVING_GROUND, *builtin.names()])
    parser.add_argument("--speed", action="store_true", help="time `formulade simulate` over --fields races")
    commands.add_options(parser)
    alone, fields, among_pro, among_lone, circuits, speed, runs, against = vars(parser.parse_args()).values()
    if speed:
        speeds(circuits, fields, runs, against)
        return
    duels = {"pro": among_pro, "lone": among_lone}
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(partial(measure, alone=alone, fields=fields, duels=duels), circuits))
    levels = [f"`{level}`" for level in LEVELS]
    table(
        ["Above the optimum", "Optimum", *levels],
        [
            [f.circuit, f"{f.optimum:.2f}", *(above(f.regrets[level], f.optimum) for level in LEVELS)]
            for f in found
        ],
    )
    means = (f"`{n}` {fmean(fmean(f.regrets[n]) / f.optimum for f in found):.1%}" for n in LEVELS)
    print(f"Over all circuits: {', '.join(means)}.\n")
    starts, all_races = fields * MAX_CARS, fields * len(found)
    rows = [
        [f.circuit, *(share(f.outs[level], starts) for level in LEVELS), f"{fields / f.seconds:.1f}"]
        for f in found
    ]
    outs = (share(sum(f.outs[level] for f in found), all_races * MAX_CARS, 1) for level in LEVELS)
    rows.append(["All", *outs, f"{all_races / sum(f.seconds for f in found):.1f}"])
    table(["Out, of ten alike", *levels, "`champion` races a second"], rows)
    for rival, races in duels.items():
        wins = share(sum(f.wins[rival] for f in found), races * len(found), 1)
        print(f"One `champion` among nine `{rival}` wins {wins} of {races * len(found)} races.")
    print(f"Its slowest decision took {1000 * max(f.slowest for f in found):.0f} ms.")


if __name__ == "__main__":
    main()
