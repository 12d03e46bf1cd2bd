from playwright.sync_api import expect

from formulade import new_race
from formulade.records.writer import record_of
from tests.bots.studies import driven
from tests.web.racing import mid_race


def test_a_turning_point_leads_from_the_review_to_its_turn_in_the_replay(screen):
    page, race = screen.page, driven(new_race("monza", ["Ada", "<b>Bruno"], laps=1), seed=1, slips=0.3)
    screen.open_record(record_of(race))
    page.click("#open-review")
    link = page.locator(".turning-points a").last
    words = link.text_content()
    link.click()
    expect(page.locator(".turning-points [aria-current]")).to_have_text(words)
    page.get_by_role("slider", name="Chances of winning").press("Home")
    expect(page.locator("#subline")).to_have_text("Round 1 · Ada")


def test_a_spectator_sees_them_live_and_a_driver_is_not_offered_them(screen, phone):
    screen.open_record(mid_race())
    expect(screen.page.locator("#show-chances")).to_be_hidden()
    page, asked = phone.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(screen.page.url)
    phone.waiting()
    assert not [url for url in asked if "/chances/" in url or "/chances?" in url]
    page.tap("#show-chances")
    page.reload()
    expect(page.locator("#order .chance").first).to_contain_text("%")
    line = page.locator(".chances .series polyline").first
    assert len(line.get_attribute("points").split()) == 2
    for _ in ("gear", "move"):
        screen.click_an_answer()
        screen.answer_taken()
        screen.waiting()
    page.wait_for_selector(".chances .series polyline[points*=' 500.0,']", state="attached")
