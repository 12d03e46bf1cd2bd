"""The solver's CPU time and peak memory for the stock car, with nothing cached: the best of three runs."""

import argparse
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--out-cost", type=float, default=100)
    parser.add_argument("circuits", nargs="*", default=[*builtin.names(), str(PROVING_GROUND)])
    arguments = parser.parse_args()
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
