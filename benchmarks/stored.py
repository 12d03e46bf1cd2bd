"""The server's start and the home page, with few stored races and with many, all of one person's.

Usage: python -m benchmarks.stored [--races 10000]
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx

from formulade.circuits.lookup import built_in
from formulade.live.races import LiveRaces
from formulade.play.setup import Setup, default_seats
from formulade.store.database import open_database
from formulade.store.keys import OPERATOR
from formulade.store.races import RaceStatus
from tools.local_server import LocalServer

_RUNNING_ONE_IN = 10


def store_copies(folder: Path, count: int) -> None:
    """Of one ten-car race, of which nine in ten are marked as finished."""
    database = open_database(folder)
    store = (races := LiveRaces(database)).store
    race_id = races.create(built_in("monza"), Setup(seats=default_seats("Player")), owner=OPERATOR)
    race, origin, played = races.get(race_id), store.origin(race_id), store.news(race_id, 0).actions
    running = race.status(0)
    finished = RaceStatus({**running.summary, "finished": True}, running.seating, [], None)
    for n in range(1, count):
        store.create(f"{n:032x}", origin, played, finished if n % _RUNNING_ONE_IN else running, race.people)
    database.dispose()


def measure(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store_copies(Path(folder), count)
        began = time.perf_counter()
        with LocalServer(Path(folder)) as server, httpx.Client(trust_env=False, timeout=60) as client:
            client.headers["Authorization"] = f"Bearer {server.operator_token}"
            client.get(server.url).raise_for_status()
            start, pages = time.perf_counter() - began, []
            for _ in range(30):
                time.sleep(0.2)
                pages.append(client.get(server.url).raise_for_status().elapsed.total_seconds())
    print(f"{count} races: first page {start:.2f} s after the start, home page {1000 * median(pages):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    for count in (200, parser.parse_args().races):
        measure(count)


if __name__ == "__main__":
    main()
