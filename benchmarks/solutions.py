"""The disk that `pro` and `champion` need for the built-in circuits, and the memory to solve and read it.

One process solves everything, as a worker does. Then another races on every circuit, as a server does.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.bots.solver.cache import cache_folder, supplied_by
from formulade.bots.workload import solve_packed
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.dice import Weather
from formulade.engine.rulebook import Rules

RULES = Rules(compounds=True)
LEVELS = ("pro", "champion")


def usage() -> str:
    """Of this process, on Linux."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    now, peak = (int(status[field].split()[0]) * 1024 / 1e6 for field in ("VmRSS", "VmHWM"))
    return f"{now:.0f} MB now, {peak:.0f} MB at most, {process_time():.0f} s of CPU time"


def race_on(circuit: str, laps: int, weather: Weather) -> None:
    seats = [BotSeat(str(seat), make_bot(level)) for seat, level in enumerate(LEVELS * 5)]
    simulation = Simulation(built_in(circuit), seats, laps, 1, weather, RULES)
    simulation.prepare()
    simulation.race(0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=2)
    parser.add_argument("--weather", nargs="+", default=["sun", "rain", "changeable"])
    parser.add_argument("circuits", nargs="*", default=builtin.names())
    parser.add_argument("--keep", metavar="DIR", help="an empty folder to leave the solutions in")
    arguments = parser.parse_args()
    with (
        TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, get_context("spawn")) as worker,
        supplied_by(lambda problem: worker.submit(solve_packed, problem).result()),
    ):
        os.environ["FORMULADE_CACHE"] = arguments.keep or scratch
        for weather in arguments.weather:
            for circuit in arguments.circuits:
                race_on(circuit, arguments.laps, weather)
            sizes = [file.stat().st_size for file in cache_folder().iterdir()]
            print(f"With {weather}: {len(sizes)} solutions, {sum(sizes) / 1e6:.0f} MB", flush=True)
        print(f"The worker: {worker.submit(usage).result()}\nThe races: {usage()}")


if __name__ == "__main__":
    main()
