"""The solver's CPU time and peak memory for the stock car, with nothing cached: the best of three runs.

With --first it times the whole command instead, start-up included, with 95% intervals.
"""

import argparse
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks import commands
from formulade.bots.solver.cache import expected
from formulade.bots.solver.problem import Problem
from formulade.circuits import builtin
from formulade.circuits.lookup import load_board

PROVING_GROUND = Path(__file__).parents[1] / "tests" / "cases" / "proving-ground.json"
RUNS = 3


def measure(circuit: str, laps: int, out_cost: float) -> tuple[float, str]:
    problem = Problem(load_board(circuit), laps, out_cost)
    with TemporaryDirectory() as os.environ["FORMULADE_CACHE"]:
        began = process_time()
        value = expected(problem)
        seconds = process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, f"{value:.2f} | {seconds / laps:.2f} | {peak / 1e6:.0f}"


def first_solve(circuit: str, options: list[str], clone: Path) -> float:
    with TemporaryDirectory() as cache:
        return commands.seconds(clone, cache, "solve", circuit, "--laps", 1, *options)


def first_solves(circuits: list[str], runs: int, against: Path | None) -> None:
    print("| Circuit | Going out costs | Seconds |" + " The other's | Times as quick |" * bool(against))
    print("|---" * (5 if against else 3) + "|")
    for circuit in circuits:
        for cost, options in (("the default", []), ("30", ["--out-cost", "30"])):
            own, *others = commands.by_turns(partial(first_solve, circuit, options), runs, against)
            cells = [
                *map(commands.with_interval, (own, *others)),
                *(commands.ratio(it, own) for it in others),
            ]
            print("|", " | ".join([Path(circuit).stem, cost, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--out-cost", type=float, default=100)
    parser.add_argument("circuits", nargs="*", default=[*builtin.names(), str(PROVING_GROUND)])
    parser.add_argument("--first", action="store_true", help="time a first `formulade solve` of one lap")
    commands.add_options(parser)
    arguments = parser.parse_args()
    if arguments.first:
        first_solves(arguments.circuits, arguments.runs, arguments.against)
        return
    print("| Circuit |", *(f"Laps: {laps} | s a lap | MB |" for laps in arguments.laps))
    print("|---" * (1 + 3 * len(arguments.laps)) + "|")
    # A process for each, so that none inherits another's searches or its peak.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for circuit in arguments.circuits:
            cells = [
                min(pool.submit(measure, circuit, n, arguments.out_cost).result() for _ in range(RUNS))[1]
                for n in arguments.laps
            ]
            print("|", " | ".join([Path(circuit).stem, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
