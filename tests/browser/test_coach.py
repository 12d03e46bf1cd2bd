from playwright.sync_api import expect

from formulade import new_race
from formulade.records.writer import record_of
from tests.bots.studies import BOARD, driven
from tests.browser.screen import known_as
from tests.browser.tabs import painted
from tests.web.racing import mid_race, set_up


def advice(screen):
    return screen._from_server("/advice")["ranking"]


def test_taking_a_hint_for_the_gear_and_the_move(screen):
    page = screen.page
    screen.open_record(mid_race())
    page.keyboard.press("h")
    best = advice(screen)[0]["answer"]["gear"]
    expect(page.locator(".gear.recommended")).to_have_attribute("data-gear", str(best))
    expect(page.locator("#advice li")).to_have_count(3)
    expect(page.locator("#advice .best")).to_contain_text("3rd: ")
    page.click(".gear.recommended")
    assert screen.waiting() == "move"
    expect(page.locator("#advice")).to_be_hidden()

    page.click("#ask-coach")
    cell = advice(screen)[0]["answer"]["move"]
    expect(page.locator(".recommendation")).to_have_attribute("data-cell", cell)
    page.click("#advice .best")
    page.click("#confirm")
    screen.waiting()
    assert screen.record()["log"][2] == {"move": cell}


def test_the_tutor_lets_a_driver_think_again_or_go_on(phone):
    page = phone.page
    phone.open_record(mid_race())
    page.tap("#open-menu")
    page.check('[name="tutor"]')
    page.keyboard.press("Escape")
    page.tap('.gear[data-gear="1"]')
    page.get_by_role("button", name="Think again").tap()
    expect(page.locator(".gear.recommended")).to_be_in_viewport()
    assert phone.record()["log"] == []
    page.tap('.gear[data-gear="1"]')
    page.get_by_role("button", name="Go on anyway").tap()
    page.wait_for_selector('body[data-waiting="move"]')
    assert phone.record()["log"][0] == {"gear": 1}


def test_a_tutor_left_on_unrates_no_later_race_unasked(screen):
    page = screen.page
    page.goto("/")
    page.evaluate("localStorage['formulade.tutor'] = localStorage['formulade.warned-of-unrating'] = true")
    page.goto(page.request.post("/api/races", data=set_up("Ada", "Bruno", grid="given")).json()["url"])
    page.get_by_role("dialog", name="Keep the tutor on?").get_by_role("button", name="Cancel").click()
    screen.click_an_answer()
    screen.answer_taken()
    assert screen._from_server("")["unrated"] is None
    expect(page.locator('[name="tutor"]')).not_to_be_checked()


def test_a_race_set_up_without_the_coach_offers_none(screen):
    page = screen.page
    known_as(page, "Ada")
    page.goto("/new")
    page.uncheck('[name="coach"]')
    page.click("form .primary.big")
    screen.waiting()
    expect(page.locator('#ask-coach, [name="tutor"]')).to_have_count(0)


def test_opening_a_review_and_playing_on(screen):
    page, race = screen.page, driven(new_race("monza", ["Ada", "<b>Bruno"], laps=1), seed=1, slips=0.3)
    assert screen.open_record(record_of(race)) == "over"
    page.click("#open-review")
    expect(page.locator("#accounts tr")).to_have_count(2)
    page.locator("#accounts").get_by_role("button", name="<b>Bruno").click()
    page.locator("#measures").get_by_role("button", name="Chance of winning").click()
    expect(page.locator("#sum-luck")).to_contain_text("% to win")
    expect(page.locator("#chart .series")).to_have_count(3)
    expect(page.locator("#mistakes button")).to_have_count(3)
    page.locator("#mistakes button").nth(1).click()
    expect(page.locator(".end.made").first).to_be_visible()
    expect(page.locator(".end.better").first).to_be_visible()
    drivers = screen._from_server("")["drivers"]
    entry = next(driver for driver in drivers if driver["seat"] == 1)["mistakes"][1]["entry"]

    page.click("#play-on")
    assert screen.waiting() in ("gear", "move")
    expect(page.locator("#headline")).to_contain_text("<b>Bruno")
    assert screen.record()["log"] == race.log[:entry]


def test_a_phone_shows_whole_names_in_the_review(phone):
    phone.open_record(record_of(driven(new_race("monza", ["Niccolò Della Valle", "Bo"], laps=1), seed=1)))
    phone.page.tap("#open-review")
    name = phone.page.locator("#accounts").get_by_text("Niccolò Della Valle")
    assert name.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_board_that_was_hidden_is_never_stretched_far(screen):
    """Chromium would go on painting it at that size, and the tab could hang."""
    page, race = screen.page, driven(new_race("monza", ["Ada", "Bruno"], laps=1), seed=1, slips=0.3)
    screen.open_record(record_of(race))
    page.add_init_script(
        """window.stretches = [];
        new MutationObserver((changes) => {
          const slides = changes.map(({ target }) => target).filter((each) => each.matches(".slide"));
          stretches.push(...slides.map(({ style }) => new DOMMatrix(style.transform).a));
        }).observe(document, { subtree: true, attributeFilter: ["style"] });"""
    )
    page.click("#open-review")
    expect(page.locator(".end.better").first).to_be_visible()
    with painted(page):
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    assert 1 <= max(page.evaluate("stretches")) <= 6


def test_a_hint_in_the_box_sets_up_the_stop(screen):
    page, box = screen.page, BOARD.box(0)
    lane = next(cell for cell in BOARD.cells.values() if cell.ahead is box)
    car = {"name": "Ada", "cell": lane.id, "lap": 1, "gear": 1, "mechanics": 2, "wear": {"brakes": 0}}
    log = [{"gear": 1}, {"die": 1}, {"move": box.id}]
    assert screen.open_record({"board": BOARD.document, "laps": 2, "cars": [car], "log": log}) == "pit"
    page.keyboard.press("h")
    expect(page.locator("#advice")).to_contain_text("Short stop, Hard: 1 in 2 to leave at once.")
    page.locator("#advice button", has_text="repairs +2 brakes").click()
    page.click("#confirm")
    screen.waiting()
    assert screen.record()["log"][3]["repair"] == {"brakes": 2}
