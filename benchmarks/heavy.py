"""How long answers take in one race, alone and then while other people keep the server at heavy work.

The heavy work is solving for new circuits, the editor's bot laps and redrawing, PDFs, and opening records.
Usage: python -m benchmarks.heavy [--seconds N]
"""

import argparse
import itertools
import os
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.clicks import sensible_answer
from formulade.circuits import builtin
from formulade.play.setup import default_seats
from tools.local_server import LocalServer

TARGET_MS = 100
_BETWEEN_ANSWERS = 0.05
_BETWEEN_JOBS = 1

Job = Callable[[httpx.Client], httpx.Response]


def _client(server: LocalServer) -> httpx.Client:
    return httpx.Client(base_url=server.url, trust_env=False, timeout=600)


def _new_race(client: httpx.Client, circuit: str = "monza", **fields: object) -> httpx.Response:
    seats = [seat.model_dump() for seat in default_seats("Player")]
    return client.post("/api/races", json={"circuit": circuit, "seats": seats, **fields})


def answers(client: httpx.Client, seconds: float) -> tuple[list[float], str]:
    """The milliseconds of each, against nine bots, and the longest of the races."""
    times, lengths, end = list[float](), Counter[str](), time.monotonic() + seconds
    while time.monotonic() < end:
        race = f"/api/races/{_new_race(client).raise_for_status().json()['id']}"
        update = client.get(race).json()
        while (prompt := update["prompt"]) and time.monotonic() < end:
            body = {"seen": update["first"] + len(update["frames"]), "answer": sensible_answer(prompt)}
            began = time.perf_counter()
            reply = client.post(f"{race}/answer", json=body)
            times.append(1000 * (time.perf_counter() - began))
            update = reply.raise_for_status().json()
            lengths[race] += 1
            time.sleep(_BETWEEN_ANSWERS)
    return times, max(lengths, key=lengths.__getitem__)


def heavy_jobs(record: bytes) -> dict[str, Job]:
    layout = builtin.layout("spa").model_dump(mode="json", exclude_none=True)
    circuits = itertools.cycle(name for name in builtin.names() if name != "monza")
    return {
        "solving": lambda client: _new_race(client, next(circuits), laps=3),
        "bot laps": lambda client: client.post("/api/circuits/report", json=layout),
        "redrawing": lambda client: client.post("/api/circuits/draft", json=layout),
        "PDFs": lambda client: client.get("/circuits/spa/print.pdf"),
        "records": lambda client: client.post("/api/records", content=record),
    }


def keep_asking(server: LocalServer, job: Job, stop: threading.Event) -> Counter[int]:
    statuses = Counter[int]()
    with _client(server) as client:
        while not stop.wait(_BETWEEN_JOBS):
            statuses[job(client).status_code] += 1
    return statuses


def report(title: str, times: list[float]) -> float:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{title}: {len(times)} answers, median {median(times):.0f} ms,"
        f" 95th percentile {slow:.0f} ms, slowest {max(times):.0f} ms"
    )
    return slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each of the two parts")
    seconds, stop = parser.parse_args().seconds, threading.Event()
    with tempfile.TemporaryDirectory() as folder:
        # An empty cache, so that the solving is real.
        os.environ["FORMULADE_CACHE"] = folder
        with LocalServer(Path(folder)) as server, _client(server) as client, ThreadPoolExecutor(5) as pool:
            _new_race(client).raise_for_status()
            answers(client, 5)
            alone, race = answers(client, seconds)
            jobs = heavy_jobs(client.get(f"{race}/record").content)
            asking = {name: pool.submit(keep_asking, server, job, stop) for name, job in jobs.items()}
            try:
                beside, _ = answers(client, seconds)
            finally:
                stop.set()
            for name, statuses in asking.items():
                print(f"{name}, replies by status: {dict(statuses.result())}")
    report("Alone", alone)
    if report("Beside heavy work", beside) > TARGET_MS:
        sys.exit(f"That is above the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
