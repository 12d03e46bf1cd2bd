"""How long the editor takes from a moved point to the new cells on the screen, in Chromium, on a real server.

Usage: python -m benchmarks.editor [--moves N] [CIRCUIT ...]
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from formulade.circuits import builtin
from tools.local_server import LocalServer
from tools.programs import system_chromium

TARGET_MS = 150

_REDRAW = """(key) => new Promise((resolve) => {
  const began = performance.now();
  // The cells change just before a frame is painted, and the timer runs just after.
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    setTimeout(() => resolve(performance.now() - began));
  }).observe(document.getElementById("cells"), { childList: true });
  document.getElementById("canvas").dispatchEvent(new KeyboardEvent("keydown", { key }));
})"""


def redraws(page: Page, url: str, moves: int) -> list[float]:
    page.goto(url)
    page.wait_for_selector('#canvas[data-settled="true"]')
    page.press("#canvas", "n")
    return [page.evaluate(_REDRAW, "ArrowUp" if move % 2 else "ArrowDown") for move in range(moves)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuits", nargs="*", default=builtin.names())
    parser.add_argument("--moves", type=int, default=10, help="on each circuit")
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=system_chromium()).new_page()
        page.goto(f"{server.url}/circuits")
        urls = [f"{server.url}/circuits/{name}/edit" for name in arguments.circuits]
        times = [ms for url in urls for ms in redraws(page, url, max(arguments.moves, 2))]
    slow = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{len(times)} redraws: median {median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    if slow > TARGET_MS:
        sys.exit(f"That is above the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
