"""The guided first lap, driven only by what the page points at."""

import pytest
from playwright.sync_api import expect

from formulade.language import language
from formulade.play.first_lap import LESSONS
from tests.browser.screen import give_name

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def by_touch(screen, kind):
    page = screen.page
    if kind == "move":
        cells = page.locator(".choice.wanted").evaluate_all("all => all.map((each) => each.dataset.move)")
        places = [screen.place_of(cell) for cell in cells]
        assert all(screen.on_the_board(*place) for place in places), f"One of {cells} is hidden."
        page.touchscreen.tap(*places[0])
    page.locator(
        {"gear": ".gear.wanted", "move": "#confirm", "pit": "#confirm"}.get(kind, "#go-on")
    ).last.tap()


def by_keyboard(screen, kind):
    page = screen.page
    if kind == "gear":
        page.keyboard.press(page.locator(".gear.wanted").first.get_attribute("data-gear"))
        return
    while kind == "move" and not page.locator('.wanted[aria-pressed="true"]').count():
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")


def drive(screen, hand, until=lambda: False):
    """Gives each lesson met, with what the teacher said."""
    heard = []
    while (kind := screen.waiting()) != "licence" and not until():
        assert kind not in ("mistake", "trouble")
        heard.append(
            (screen.page.get_attribute("body", "data-lesson"), screen.page.inner_text("#lesson-words"))
        )
        hand(screen, kind)
        expect(screen.page.locator("#lesson-words")).not_to_have_text(heard[-1][1])
    return heard


@pytest.mark.parametrize(("code", "device", "hand"), [("it", PHONE, by_touch), ("en", {}, by_keyboard)])
def test_the_lap_is_completed_and_leads_to_a_race(new_screen, code, device, hand):
    screen, words = new_screen(locale=code, **device), language(code)
    page = screen.page
    page.goto("/")
    page.get_by_role("link", name=words.gettext("Learn to drive")).click()
    heard = drive(screen, hand)
    expect(page.locator('.facts [data-rule="finish"]')).to_have_count(0)
    assert list(dict(heard)) == list(LESSONS)
    italian = set(language("it").messages.values())
    assert {said in italian for _, said in heard} == {code == "it"}
    page.reload()
    expect(page.locator(".licence")).to_have_text(words.gettext("Hooray, you can drive!"))
    assert "/races/" not in page.request.get("/").text()
    page.click("#first-race")
    give_name(page, "Ada")
    page.wait_for_url("**/races/*")
    expect(page.locator("#order li")).to_have_count(4)


def test_a_mistake_is_played_out_and_tried_again_even_after_a_reload(screen):
    page = screen.page
    page.goto("/learn")
    drive(screen, by_keyboard, until=lambda: page.get_attribute("body", "data-lesson") == "corners")
    page.click('.gear[data-gear="5"]')
    expect(page.locator("#lesson-words")).to_contain_text("Too fast!")
    page.reload()
    assert screen.waiting() == "mistake"
    assert screen.gauges()["tyres"] < 6
    page.get_by_role("button", name="Try again").click()
    assert (screen.waiting(), screen.gauges()["tyres"]) == ("gear", 6)
    page.click('.gear[data-gear="4"]')
    screen.click_cell("M28")
    assert screen.waiting() == "passed"
    page.click("#restart")
    page.click("dialog .primary")
    expect(page.locator("body")).to_have_attribute("data-waiting", "welcome")


def test_neither_a_lost_connection_nor_stale_answers_leave_it_stuck(screen, console_errors):
    page = screen.page
    page.goto("/learn")
    screen.waiting()
    page.route("**/api/lessons/*", lambda route: route.abort(), times=1)
    page.click("#go-on")
    assert screen.waiting() == "trouble"
    page.click("#go-on")
    assert screen.waiting() == "move"
    page.evaluate("""localStorage["formulade.first-lap"] = '{"lesson": 1, "answers": [{"move": "Z9"}]}'""")
    page.reload()
    assert (screen.waiting(), page.inner_text("#lesson-title")) == ("gear", "Corners")
    assert len(console_errors) == 2
    console_errors.clear()


def test_a_lesson_explains_cells_and_gauges_as_a_race_does(screen):
    page = screen.page
    page.goto("/learn")
    drive(screen, by_keyboard, until=lambda: screen.waiting() == "move")
    (x, y), (before, _) = screen.place_of("R2"), screen.place_of("R1")
    page.mouse.click(2 * x - before, y)
    page.click(".why-not button")
    expect(page.locator("#rule-card .rule")).to_be_visible()
    page.keyboard.press("Escape")
    page.click('.gauge[data-part="brakes"]')
    expect(page.locator("#rule-card h3")).to_contain_text("Brak")
