"""The race screen, as a player handles it."""

import time
from urllib.parse import urlsplit

from benchmarks.clicks import sensible_answer

PATIENCE_MS = 90_000
"""The server solves at low priority, so a first race on a circuit waits long while other tests run."""
CENTRE_ONCE_STILL = """async (marker) => {
  const centre = () => {
    const { x, y, width, height } = marker.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  for (let last = centre(); ; last = centre()) {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    if (String(last) === String(centre())) return last;
  }
}"""


def until(look):
    """The first true value that `look` gives."""
    began = time.monotonic()
    while not (seen := look()):
        waited = time.monotonic() - began
        assert waited < PATIENCE_MS / 1000, "It never happened."
        # Looking takes the processor from whatever is being waited for.
        time.sleep(min(0.01 + waited / 3, 0.5))
    return seen


def keep_two_cars(page):
    """On the set-up page, at a fraction of the cost of eight clicks."""
    page.get_by_label("Remove car 10", exact=True).click()
    page.evaluate("""() => {
      for (let n = 9; n > 2; n--) document.querySelector(`[aria-label="Remove car ${n}"]`).click();
    }""")


def known_as(page, name):
    """As someone who has given their name before, and so is not asked."""
    assert page.request.put("/api/me", data={"name": name}).ok


def give_name(page, name):
    """Answers the question that a newcomer is asked."""
    page.fill('dialog [name="name"]', name)
    page.click("dialog .primary")


class Screen:
    def __init__(self, page):
        self.page = page

    def open_record(self, record):
        made = self.page.request.post("/api/records", data=record)
        assert made.ok, made.text()
        self.page.goto(made.json()["url"])
        return self.waiting()

    def waiting(self):
        """The kind of question on show, or "over", once the page has settled."""
        body = self.page.wait_for_selector('body[data-waiting]:not([data-waiting=""])', state="attached")
        return body.get_attribute("data-waiting")

    def _from_server(self, route):
        return self.page.request.get(f"/api{urlsplit(self.page.url).path}{route}").json()

    def prompt(self):
        return self._from_server("?seen=1000000")["prompt"]

    def stage(self):
        return [f["changes"]["stage"] for f in self._from_server("")["frames"] if "stage" in f["changes"]][-1]

    def answer_taken(self):
        """Waits until the server has moved on from the question that was last clicked."""
        until(lambda: self.prompt() != self.answered)

    def record(self):
        return self._from_server("/record")

    def question(self):
        """The headline, and the cells on offer."""
        self.waiting()
        cells = self.page.locator(".marker").evaluate_all("all => all.map((each) => each.dataset.cell)")
        return self.page.text_content("#headline"), cells

    def gauges(self):
        read = "all => all.map((each) => [each.dataset.part, each.querySelectorAll('.full').length])"
        return dict(self.page.locator("#cockpit .gauge").evaluate_all(read))

    def place_of(self, cell):
        return self.page.locator(f'.marker[data-cell="{cell}"] circle').first.evaluate(CENTRE_ONCE_STILL)

    def on_the_board(self, x, y):
        """False for a point that is off the screen, or under a button."""
        return self.page.evaluate("([x, y]) => !!document.elementFromPoint(x, y)?.closest('#board')", [x, y])

    def click_cell(self, cell):
        place = self.place_of(cell)
        assert self.on_the_board(*place), f"{cell} can't be clicked at {place}"
        self.page.mouse.click(*place)

    def click_an_answer(self):
        prompt = self.answered = self.prompt()
        answer = sensible_answer(prompt)
        if "gear" in answer:
            self.page.click(f'.gear[data-gear="{answer["gear"]}"]')
        if "move" in answer:
            self.click_cell(answer["move"])
        if "pit" in answer or "ready" in answer or ("move" in answer and prompt["options"][0]["cost"]):
            self.page.click("#confirm")
