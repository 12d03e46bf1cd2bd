from playwright.sync_api import expect

from tests.browser.screen import give_name
from tests.web.racing import mid_race

MOST_CLICKS = 400


def test_a_quick_race_is_clicked_to_the_podium(screen):
    page = screen.page
    page.goto("/")
    page.get_by_role("button", name="One lap").click()
    give_name(page, "Ada")
    moves = 0
    for _ in range(MOST_CLICKS):
        if (kind := screen.waiting()) == "over":
            break
        moves += kind == "move"
        if kind == "move" and moves in (1, 8):
            before = screen.question()
            page.reload()
            assert screen.question() == before
        screen.click_an_answer()
    expect(page.locator(".podium")).to_be_visible()
    expect(page.locator(".classification tbody tr")).to_have_count(10)
    expect(page.locator("#headline")).to_contain_text(page.text_content(".podium strong"))

    page.click("#watch-replay")
    expect(page.locator("#subline")).to_contain_text("Round 1 ")
    on_the_grid = page.inner_html("#order")
    page.locator(".scrubber input").fill("60")
    expect(page.locator("#subline")).not_to_contain_text("Round 1 ")
    assert page.inner_html("#order") != on_the_grid
    page.locator(".scrubber").get_by_role("button", name="Result").click()

    finished = page.url
    page.get_by_role("button", name="Race again").click()
    page.wait_for_url(lambda url: not url.startswith(finished))
    assert screen.waiting() != "over"


def test_an_open_page_plays_on_after_the_server_is_killed(screen, server, console_errors):
    screen.open_record(mid_race(log=[{"gear": 3}, {"die": 6}]))
    before = screen.question()
    server.restart()
    screen.page.reload()
    assert screen.question() == before
    screen.click_an_answer()
    assert screen.waiting() == "gear"
    screen.page.click("#take-back")
    assert screen.question() == before
    console_errors[:] = [error for error in console_errors if "WebSocket" not in error]
