"""How long a player waits in Quick race at the default pace: from choosing a cell to their next question.

The page's own clock times it, in a real browser on a real server, so the bots' thinking is included.
Usage: python -m benchmarks.pace [--races N] [--pace NAME]
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from playwright.sync_api import Page, ViewportSize, sync_playwright

from benchmarks.clicks import sensible_answer
from tools.local_server import LocalServer
from tools.programs import system_chromium

TARGET_SECONDS = 3
_WINDOW: ViewportSize = {"width": 1280, "height": 800}
# It gives the milliseconds to the next question, or null once the player's car has left the race.
_PRESS_AND_WAIT = """(selector) => new Promise((resolve) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    const gone = document.querySelector("#order .person .fate");
    if (!gone && !document.body.dataset.waiting) return;
    watcher.disconnect();
    resolve(gone ? null : performance.now() - began);
  });
  watcher.observe(document.body, { attributeFilter: ["data-waiting"] });
  document.querySelector(selector).click();
  if (document.body.dataset.waiting) document.querySelector("#confirm").click();
})"""


def waits(page: Page) -> Iterator[float]:
    """Plays one race. A wait counts if it ends in the next turn, and not in a tow or a pit stop."""
    page.goto(page.request.post("/api/quick-race").json()["url"])
    page.wait_for_selector('body[data-waiting]:not([data-waiting=""])', state="attached")
    address = f"/api{urlsplit(page.url).path}?seen=1000000"
    while prompt := page.request.get(address).json()["prompt"]:
        answer = sensible_answer(prompt)
        key = next((key for key in ("gear", "move") if key in answer), None)
        waited = page.evaluate(_PRESS_AND_WAIT, f'[data-{key}="{answer[key]}"]' if key else "#confirm")
        if waited is None:
            return
        if key != "gear" and page.get_attribute("body", "data-waiting") == "gear":
            yield waited / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=3)
    parser.add_argument("--pace", default="normal", choices=["leisurely", "turns", "normal", "fast"])
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=system_chromium()) as browser,
    ):
        page = browser.new_page(base_url=server.url, viewport=_WINDOW)
        page.set_default_timeout(120_000)
        page.add_init_script(f"""localStorage.setItem("formulade.pace", '"{arguments.pace}"')""")
        seconds = [wait for _ in range(arguments.races) for wait in waits(page)]
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"{len(seconds)} turns: median {median(seconds):.1f} s, 95th percentile {slow:.1f} s")
    if median(seconds) > TARGET_SECONDS:
        sys.exit(f"That is above the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
