import hashlib
import json
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from formulade.circuits.drawing import draw_board
from formulade.circuits.drawing.raster import as_png
from formulade.circuits.lookup import built_in
from tests.browser.tour import made
from tests.web.racing import set_up

MONZA = built_in("monza")
ON_SCREEN = """async ([x, y]) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const spot = new DOMPoint(x, y).matrixTransform(document.querySelector("#marks").getScreenCTM());
  return [spot.x, spot.y];
}"""


class Bench:
    """The canvas of the cell editor or of the tracing page."""

    def __init__(self, page, touch=False):
        self.page, self._press = page, page.touchscreen.tap if touch else page.mouse.click

    def settle(self):
        self.page.wait_for_selector('#canvas[data-settled="true"]', state="attached")

    def place(self, spot):
        self.settle()
        return self.page.evaluate(ON_SCREEN, list(spot))

    def tap(self, *spots):
        for spot in spots:
            self._press(*self.place(spot))

    def take(self, tool):
        self.page.click(f'button[data-tool="{tool}"]')

    def stored(self):
        """The graph that the server has."""
        html = self.page.request.get(self.page.url).text()
        return json.loads(re.search('id="data">(.*)</script>', html)[1])["graph"]

    def save(self):
        self.page.click("#save")
        expect(self.page.locator("#state")).to_have_text("Saved")


def ahead(cell, steps):
    return ahead(cell.ahead, steps - 1) if steps else cell


def centre(cell):
    return next(each["pose"][:2] for each in MONZA.document["cells"] if each["id"] == cell.id)


FIRST = min((cell for cell in MONZA.cells.values() if cell.lane == 1), key=lambda cell: cell.progress)
STRAIGHT = ahead(FIRST, 6)


def test_a_picture_is_traced_mended_and_raced_on_and_kept_from_strangers(screen, new_screen):
    page, bench, drawing = screen.page, Bench(screen.page), draw_board(MONZA.document)
    left, top, *sides = map(float, ElementTree.fromstring(drawing).attrib["viewBox"].split())

    def in_picture(cell):
        return [(at - edge) * 1800 / max(sides) for at, edge in zip(centre(cell), (left, top), strict=True)]

    page.goto("/circuits/trace")
    page.set_input_files(
        "#picture-file", {"name": "Attic.png", "mimeType": "image/png", "buffer": as_png(drawing, 1800)}
    )
    page.wait_for_selector('#canvas[data-stage="line"]')
    bench.tap(in_picture(FIRST), in_picture(ahead(FIRST, 3)))
    page.click("#trace")
    page.click("#accept")

    stops = [corner.stops for corner in MONZA.corners.values()]
    unanswered, walk = list(stops), page.locator("#walk[data-kind]")
    while (kind := walk.get_attribute("data-kind")) != "name":
        place = page.text_content("#walk-count")
        page.click(f"#walk-stops :text('{unanswered.pop(0)}')" if kind == "stops" else "#walk-on")
        expect(page.locator("#walk-count")).not_to_have_text(place)
    page.reload()
    expect(walk).to_have_attribute("data-kind", "name")
    expect(page.locator("#walk-name")).to_have_value("Attic")

    bench.tap(in_picture(STRAIGHT))
    page.click("#remove")
    expect(page.locator("#verdict")).to_contain_text("seems to be missing")
    bench.take("add")
    bench.tap(in_picture(STRAIGHT))
    bench.settle()
    expect(page.locator("#verdict .sound")).to_be_visible()
    page.click("#walk-race")

    page.wait_for_url(re.compile(r"/new\?circuit="))
    circuit = page.url[-32:]
    board = page.request.get(f"/api/circuits/{circuit}/file").json()
    assert [corner["stops"] for corner in board["corners"]] == stops
    with page.expect_response(re.compile(r"/races/\w+/picture")) as fetched:
        page.goto(made(page, "/api/races", set_up("Ada", "Bruno", circuit=circuit))["url"])
    assert fetched.value.headers["content-type"] == "image/webp"
    while screen.waiting() != "move":
        screen.click_an_answer()
    screen.click_an_answer()
    screen.answer_taken()

    stranger, digest = new_screen().page, hashlib.sha256(fetched.value.body()).hexdigest()
    for address in ("/", "/circuits", "/new"):
        assert "Attic" not in stranger.request.get(address).text()
    for known in ("Attic", digest, digest[:32]):
        for address in (f"/circuits/{known}/picture", f"/races/{known}/picture"):
            assert not stranger.request.get(address).ok, address
    assert circuit not in stranger.request.get(page.url).text()
    assert stranger.request.get(fetched.value.url).ok, "The race's link opens it."


def test_unfinished_cells_outlast_a_reload_and_a_second_tab(screen, console_errors):
    page, bench = screen.page, Bench(screen.page)
    page.goto("/circuits/monza/cells")
    bench.tap(centre(STRAIGHT))
    page.keyboard.press("Delete")
    bench.take("add")
    bench.tap([at + 90 for at in centre(STRAIGHT)])
    page.reload()
    expect(page.locator("#verdict .problem")).to_contain_text("to mend before racing")
    bench.save()
    assert STRAIGHT.id not in [cell["id"] for cell in bench.stored()["cells"]]

    second = Bench(page.context.new_page())
    second.page.goto(page.url.partition("?")[0])
    second.page.fill("#name", "Theirs")
    second.save()
    page.fill("#name", "Mine")
    page.click("#save")
    page.get_by_role("dialog").get_by_role("button", name="Save as a copy").click()
    expect(page.locator("#state")).to_have_text("Saved")
    assert (bench.stored()["name"], second.stored()["name"]) == ("Mine", "Theirs")
    console_errors[:] = [error for error in console_errors if "409" not in error]


def test_cells_are_edited_by_keyboard_and_by_touch(screen, phone):
    page, bench = screen.page, Bench(screen.page)
    page.goto("/circuits/monza/cells")
    bench.settle()
    page.focus("#canvas")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("s")
    expect(page.locator("#counts")).to_contain_text(f"Cells: {len(MONZA.cells) + 1}.")
    page.keyboard.press("Control+z")
    expect(page.locator("#counts")).to_contain_text(f"Cells: {len(MONZA.cells)}.")

    page, bench = phone.page, Bench(phone.page, touch=True)
    page.goto("/circuits/monza/cells")
    bench.take("arrows")
    bench.tap(centre(STRAIGHT), centre(STRAIGHT.ahead))
    bench.save()
    cell = next(cell for cell in bench.stored()["cells"] if cell["id"] == STRAIGHT.id)
    assert len(cell["next"]) == 2
    assert STRAIGHT.ahead.id not in cell["next"]
