"""What a driver sees while others play, and on coming back."""

from playwright.sync_api import expect

from benchmarks.clicks import sensible_answer
from tests.browser.screen import until
from tests.browser.tour import asked, made
from tests.web.racing import mid_race, set_up

_STOP_THE_CLOCK = "{ const now = performance.now(); performance.now = () => now; }"
_IN_THE_BAR = """() => [...document.querySelectorAll(".bar > *")]
  .filter((each) => each.offsetWidth).map((each) => each.getBoundingClientRect().toJSON())"""


def test_the_next_gear_can_be_chosen_while_the_others_still_drive(new_screen):
    screen = new_screen(pace="normal", reduced_motion="no-preference")
    page = screen.page
    screen.open_record(mid_race(log=[{"gear": 3}, {"die": 6}]))
    page.evaluate(_STOP_THE_CLOCK)
    page.locator(".choice").first.click()
    expect(page.locator("#headline")).to_have_text("Ada, your next gear")
    expect(page.locator('.gear[data-gear="2"] .odds')).to_be_visible()
    page.hover('.gear[data-gear="2"]')
    [second] = (option for option in screen.prompt()["options"] if option["gear"] == 2)
    expect(page.locator(".reach")).to_have_count(len(second["reach"]))
    page.evaluate("delete performance.now; document.querySelector('.gear[data-gear=\"2\"]').click()")
    asked(page, "move")
    assert screen.record()["log"][-2] == {"gear": 2}
    expect(page.locator("#order .gap").last).to_contain_text("cells behind Ada")


def test_someone_who_comes_back_on_a_phone_is_told_what_they_missed(phone):
    page = phone.page
    plan = set_up("Ada", "Bruno", "Cleo", circuit="spa", online=True, grid="given", turn_seconds=86400)
    race = f"/races/{made(page, '/api/races', plan)['id']}"
    made(page, f"/api{race}/start", {"seen": 0})
    page.goto(race)
    phone.waiting()
    expect(page.locator("#turn-clock")).to_be_visible()
    boxes = page.evaluate(_IN_THE_BAR)
    assert all(box["right"] <= 360 and box["width"] >= 40 for box in boxes)
    expect(page.locator(".bar h1")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[...document.fonts].some(({ status }) => status === 'loaded')")

    def asking():
        update = page.request.get(f"/api{race}").json()
        return update["prompt"] and update

    page.goto("/")
    for _ in range(6):
        update = until(asking)
        answer = sensible_answer(update["prompt"])
        made(page, f"/api{race}/answer", {"seen": len(update["frames"]), "answer": answer})
    page.goto(race)
    expect(page.locator("#missed")).to_contain_text("While you were away")
    expect(page.locator("#missed p").first).to_contain_text("Ada is")
    page.reload()
    phone.waiting()
    expect(page.locator("#missed")).to_be_empty()
