"""What the race page costs a browser: bytes on a cold load, and main-thread work in each frame.

Ten bots race at normal pace, with sound, while the board is dragged round in circles. A frame's work is
every task of the page's main thread, in a Chromium trace, from one frame's start to the next one's.
Usage: python -m benchmarks.race_page [--seconds N] [CIRCUIT ...]
A circuit is a built-in one's name, or a shared file, which may have a picture.
"""

import argparse
import json
import math
import sys
import tempfile
import time
from bisect import bisect
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from formulade.play.setup import default_seats
from tools.local_server import LocalServer
from tools.programs import system_chromium

TARGET_KB, TARGET_MS = 500, 10
WIDTH, HEIGHT = 1280, 800
_CARS = "[...document.querySelectorAll('.car:not(.ghost) .disc + text')]"
_PLACES = (
    f"Object.fromEntries({_CARS}.map((n) => [n.textContent, n.closest('.car').getAttribute('transform')]))"
)


def cold_load(page: Page, circuit: str) -> float:
    """Opens a new race. Gives the kilobytes, with headers, that had come when the first car pulled away."""
    if (file := Path(circuit)).is_file():
        circuit = page.request.post("/api/circuits/file", data=file.read_bytes()).json()["id"]
    seats = [{**seat.model_dump(), "driver": "rookie"} for seat in default_seats("Player")]
    made = page.request.post("/api/races", data={"circuit": circuit, "laps": 2, "seats": seats})
    sizes: list[int] = []
    network = page.context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
    network.send("Network.enable")
    page.goto(made.json()["url"])
    page.wait_for_selector('.trail:not([points=""])', state="attached")
    network.detach()
    return sum(sizes) / 1000


def drag_round(page: Page, seconds: float) -> None:
    page.mouse.move(WIDTH / 3 + 150, HEIGHT / 3)
    page.mouse.down()
    began = time.monotonic()
    while (gone := time.monotonic() - began) < seconds:
        page.mouse.move(WIDTH / 3 + 150 * math.cos(2 * gone), HEIGHT / 3 + 150 * math.sin(2 * gone))
    page.mouse.up()


def work_by_frame(events: list[dict[str, Any]], clock: str) -> list[float]:
    """Milliseconds, by the wall clock ("dur") or the thread's own CPU time ("tdur")."""
    frames = [event for event in events if event["name"] == "BeginMainThreadFrame"]
    [(thread, _)] = Counter((frame["pid"], frame["tid"]) for frame in frames).most_common(1)
    starts = sorted(frame["ts"] for frame in frames if (frame["pid"], frame["tid"]) == thread)
    work = [0.0] * (len(starts) + 1)
    for task in events:
        if task["name"] == "RunTask" and (task["pid"], task["tid"]) == thread:
            # By its end, since a frame starts a moment inside its own task.
            work[bisect(starts, task["ts"] + task.get("dur", 0))] += task.get(clock, 0) / 1000
    return work[1:-1]


def measure(browser: Browser, url: str, circuit: str, seconds: float) -> bool:
    # A page carries its language's sentences, and the French are the longest.
    page = browser.new_page(base_url=url, locale="fr", viewport={"width": WIDTH, "height": HEIGHT})
    page.set_default_timeout(120_000)
    kilobytes = cold_load(page, circuit)
    page.keyboard.press("+")
    before = page.evaluate(_PLACES)
    browser.start_tracing(
        page=page,
        categories=[
            "devtools.timeline",
            "disabled-by-default-devtools.timeline",
            "disabled-by-default-devtools.timeline.frame",
        ],
    )
    drag_round(page, seconds)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    moved = sum(place != before[car] for car, place in page.evaluate(_PLACES).items())
    page.close()
    print(f"{circuit}: {kilobytes:.0f} kB; {moved} cars moved")
    slow = {}
    for clock, title in (("dur", "wall clock"), ("tdur", "thread CPU")):
        work = work_by_frame(events, clock)
        slow[clock] = quantiles(work, n=20, method="inclusive")[-1]
        print(f"  {title}: median {median(work):.1f} ms, 95th percentile {slow[clock]:.1f} ms")
    return kilobytes < TARGET_KB and slow["dur"] <= TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuits", nargs="*", default=["monza", "monaco", "spa"])
    parser.add_argument("--seconds", type=float, default=15, help="of dragging, on each circuit")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=system_chromium()) as browser,
    ):
        met = [measure(browser, server.url, circuit, arguments.seconds) for circuit in arguments.circuits]
    if not all(met):
        sys.exit(f"That misses the target of {TARGET_KB} kB and {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
