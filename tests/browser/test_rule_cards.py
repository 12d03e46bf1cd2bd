"""Rule cards, the reasons for cells that are not on offer, and the printed summary."""

import re
from itertools import product
from typing import get_args

import pypdfium2
import pytest
from playwright.sync_api import expect

from formulade.circuits.lookup import built_in
from formulade.engine.corners import Crash
from formulade.engine.reasons import Why
from formulade.engine.rulebook import EDITIONS
from formulade.library.boards import geometry
from tests.web.racing import mid_race

HOUSE_RULES = {"slipstream": "once", "compounds": True, "redline": True, "forgiving": True}
WORDIEST = "slipstream=once&compounds=true&redline=true&forgiving=true&points=24&home_tyres=2&pit_gear=3"

_RULES_OF_EVENTS = """async () => {
  const { SENTENCES } = await import("/static/js/race/sentences.js");
  const { ruleOf } = await import("/static/js/race/event-rules.js");
  const reasons = ["retired", "chassis", "engine", "suspension", "rear_end", "blocked"];
  const events = [
    ...Object.keys(SENTENCES).map((type) => ({ type, test: "engine" })),
    ...["collision", "debris"].map((test) => ({ type: "test", test })),
    ...reasons.map((reason) => ({ type: "out", reason })),
    ...["short", "overshoot", "redlined"].map((how) => ({ type: "move", [how]: 1 })),
    { type: "move", short: 1, blocked: true },
    { type: "move", cause: "tow" },
  ];
  return events.map((event) => [event.type, ruleOf(event)]);
}"""
_RULES_OF_REASONS = """async (all) => {
  const { inWords } = await import("/static/js/race/why-words.js");
  return all.map((why) => [why, inWords({ why })?.[1]]);
}"""
_ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".pieces").getScreenCTM());
  return [at.x, at.y];
}"""


def card_on_show(page):
    return page.locator("#rule-card[open] h3")


def topics(page):
    page.keyboard.press("?")
    expect(card_on_show(page)).to_be_visible()
    options = page.locator("#rule-card option").all()
    found = {option.get_attribute("value").removeprefix("rule-") for option in options}
    page.keyboard.press("Escape")
    return found


def test_every_kind_of_commentary_and_every_reason_has_a_card(screen):
    screen.open_record(mid_race("person", rules=HOUSE_RULES))
    page = screen.page
    whys = [*get_args(Why), *get_args(Crash)]
    wanted, cards = page.evaluate(_RULES_OF_EVENTS) + page.evaluate(_RULES_OF_REASONS, whys), topics(page)
    assert len(wanted) > 50
    assert [kind for kind, topic in wanted if topic not in cards] == []


@pytest.mark.parametrize("book", ["formula-de", "formula-d-basic"])
def test_every_gauge_opens_its_own_card_loaded_on_demand(screen, book):
    page, fetched = screen.page, []
    page.on("request", lambda request: fetched.append(request.url))
    screen.open_record(mid_race("person", rules={"book": book}))
    assert not [url for url in fetched if url.endswith(("/rules", "/rule-card.js", "/reasons"))]
    assert page.locator(".gauge:not([data-rule])").count() == 0
    for link in page.locator("#cockpit [data-rule]").all():
        link.click()
        expect(
            page.locator(f"#rule-card[open] #rule-{link.get_attribute('data-rule')} .diagram")
        ).to_be_visible()
        page.keyboard.press("Escape")


def test_the_keyboard_and_a_flag_open_cards(screen):
    screen.open_record(mid_race())
    page = screen.page
    page.keyboard.press("3")
    expect(page.locator("#commentary p").last).to_contain_text("Ada rolls")
    page.focus("#commentary")
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(card_on_show(page)).to_have_text("Gears")
    page.keyboard.press("Escape")
    page.focus("#cockpit")
    for key in ("ArrowRight",) * 4 + ("Enter",):
        page.keyboard.press(key)
    expect(card_on_show(page)).to_have_text("Brakes")
    page.keyboard.press("Escape")
    page.click("#whole-board")
    screen.place_of(screen.prompt()["options"][0]["move"])
    sign = re.search(r'data-flag="(.*?)"', page.request.get("/circuits/monza.svg").text())
    left, top, right, bottom = map(float, sign[1].split())
    page.mouse.click(*page.evaluate(_ON_SCREEN, [(left + right) / 2, (top + bottom) / 2]))
    expect(card_on_show(page)).to_have_text("Corners and flags")
    assert screen.prompt()["kind"] == "move"


@pytest.mark.parametrize("device", ["screen", "phone"])
def test_a_cell_that_is_not_on_offer_says_why(request, device):
    screen = request.getfixturevalue(device)
    screen.open_record(mid_race())
    page = screen.page
    page.keyboard.press("3")
    page.wait_for_selector(".marker")
    # After a high roll a phone has room only for the cells on offer, so the car is dragged into the open.
    offered = screen.prompt()["options"][0]["move"]
    y = screen.place_of(offered)[1]
    page.mouse.move(220, y)
    page.mouse.down()
    page.mouse.move(120, y, steps=4)
    page.mouse.up()
    screen.place_of(offered)
    place = page.evaluate(_ON_SCREEN, geometry(built_in("monza"))[built_in("monza").grid[0].id]["pose"])
    assert screen.on_the_board(*place)
    (page.mouse.move if device == "screen" else page.touchscreen.tap)(*place)
    expect(page.locator(".why-not")).to_contain_text("you must drive at least one cell")
    if device == "screen":
        page.mouse.click(*place)
    page.get_by_role("button", name="The rule", exact=True).click()
    expect(card_on_show(page)).to_have_text("Braking")


@pytest.mark.parametrize("locale", ["en", "it"])
def test_the_wordiest_summary_prints_on_one_page(new_screen, locale):
    page = new_screen(locale=locale).page
    for book, paper in product(EDITIONS, ("A4", "Letter")):
        page.goto(f"/how-to-play/summary?book={book}&{WORDIEST}")
        printed = pypdfium2.PdfDocument(page.pdf(format=paper))
        assert len(printed) == 1, (book, paper)
        assert page.locator(".one-page h3").last.text_content() in printed[0].get_textpage().get_text_range()
