"""How long a real server takes over a click on the last lap of ten-car races, as a page sends it.

It times the acknowledgement, and the next question, which comes by the socket after the nine bots' turns.
Usage: python -m benchmarks.clicks [--races N] [CIRCUIT ...]
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
from websockets.sync.client import connect

from formulade.play.setup import default_seats
from formulade.store.keys import new_token
from tools.local_server import LocalServer

TARGET_MS = 10
LAPS = 2

Json = dict[str, Any]


def sensible_answer(prompt: Json) -> Json:
    """Good enough to reach the last lap more often than not."""

    def promise(option: Json) -> float:
        odds = option["odds"]
        risk = 30 * odds.get("out", 0) + 3.5 * odds.get("pay", 0) + sum(option["cost"].values())
        return float(option["gear"] - risk)

    kind, options = prompt["kind"], prompt["options"]
    if kind == "gear":
        return {"gear": max(options, key=promise)["gear"]}
    return {"move": options[0]["move"]} if kind in ("move", "slipstream") else dict(options[0])


def new_race(client: httpx.Client, circuit: str) -> str:
    seats = [seat.model_dump() for seat in default_seats("Player")]
    made = client.post("/api/races", json={"circuit": circuit, "laps": LAPS, "seats": seats})
    path: str = f"/races/{made.raise_for_status().json()['id']}"
    client.get(path).raise_for_status()
    return f"/api{path}"


def last_lap_clicks(client: httpx.Client, race: str) -> list[tuple[float, float]]:
    """Each click's milliseconds to its reply, and to the next question."""
    address = f"ws://{client.base_url.netloc.decode()}{race}/live"
    with connect(address, additional_headers={"Authorization": client.headers["Authorization"]}) as socket:
        clicks, lap, update = [], 0, json.loads(socket.recv())
        while prompt := update["prompt"]:
            seen = update["first"] + len(update["frames"])
            body = {"seen": seen, "answer": sensible_answer(prompt), "wait": False}
            began, last_lap = time.perf_counter(), lap == LAPS
            client.post(f"{race}/answer", json=body).raise_for_status()
            acknowledged, version = time.perf_counter(), update["version"]
            while update["version"] == version or not any(
                update[key] for key in ("prompt", "parked", "over")
            ):
                update = json.loads(socket.recv())
                for frame in update["frames"]:
                    lap = frame["cars"].get("0", {}).get("lap", lap)
            if last_lap:
                clicks.append((1000 * (acknowledged - began), 1000 * (time.perf_counter() - began)))
    return clicks


def report(title: str, times: list[float]) -> float:
    if len(times) < 2:
        sys.exit("Too few races reached the last lap. Ask for more with --races.")
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{title}: {len(times)} clicks, median {median(times):.1f} ms, 95th percentile {slow:.1f} ms")
    return slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuits", nargs="*", default=["monza", "monaco", "spa"])
    parser.add_argument("--races", type=int, default=12, help="on each circuit")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        client.headers["Authorization"] = f"Bearer {new_token()}"
        races = (new_race(client, circuit) for circuit in arguments.circuits for _ in range(arguments.races))
        clicks = [click for race in races for click in last_lap_clicks(client, race)]
    report("To the next question", [asked for _, asked in clicks])
    if report("To the acknowledgement", [acknowledged for acknowledged, _ in clicks]) > TARGET_MS:
        sys.exit(f"That is above the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
