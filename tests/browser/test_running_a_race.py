"""The host's and the guests' ways to run an online race, each at a screen of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_online import join, take_turns
from tests.web.racing import set_up


@pytest.fixture
def lobby(screen, phone):
    """Ada hosts, and Bruno has joined on a phone."""
    screen.page.goto("/")
    plan = set_up("Ada", "Guest", online=True, open_seats=[1], grid="given")
    screen.page.goto(screen.page.request.post("/api/races", data=plan).json()["url"])
    join(phone, screen.page.locator(".share input").input_value(), "Bruno")
    return screen, phone


@pytest.fixture
def racing(lobby):
    lobby[0].page.get_by_role("button", name="Start the race").click()
    for each in lobby:
        each.page.wait_for_selector("#board")
    take_turns(lobby, 5)
    return lobby


def from_the_menu(screen, name, confirmed=True):
    screen.page.click("#open-menu")
    button = screen.page.get_by_role("button", name=name, include_hidden=True)
    for summary in (
        screen.page.locator("#menu details:not([open])").filter(has=button).locator("summary").all()
    ):
        summary.click()
    screen.page.locator("#menu").locator(button).click()
    if confirmed:
        screen.page.locator("dialog:not(#menu) button.primary").click()


def on_the_notice(screen, name):
    screen.page.locator("#notices").get_by_role("button", name=name).click()


def test_a_guest_is_asked_before_leaving_and_can_come_back(lobby):
    page = lobby[1].page
    page.get_by_role("button", name="Free the seat: Bruno").click()
    page.locator("dialog").get_by_role("button", name="Free the seat").click()
    page.goto(page.url.partition("#")[0])
    page.get_by_role("button", name="Take this seat").click()
    expect(page.locator("#state")).to_contain_text("You have a seat")


def test_the_table_settles_a_rewind_a_clock_a_bot_and_a_seat(racing):
    host, guest = racing
    from_the_menu(host, "Rewind")
    expect(guest.page.locator("#notices")).to_contain_text("Ada asks to rewind to")
    assert host.record()["rewinds"] == []
    on_the_notice(guest, "Agree")
    expect(host.page.locator("#commentary")).to_contain_text("The race goes back to")

    host.page.click("#open-menu")
    host.page.click("#menu-clock summary")
    host.page.get_by_role("radio", name="A clock for each turn").check()
    host.page.get_by_label("Time for each turn").select_option("3600")
    guest.page.click("#open-menu")
    guest.page.keyboard.press("Escape")
    host.page.get_by_role("button", name="Set the clock").click()
    expect(guest.page.locator("#turn-clock")).to_be_visible()

    from_the_menu(host, "Hand to a bot: Bruno")
    on_the_notice(guest, "Ask to drive again")
    on_the_notice(host, "Agree")
    expect(guest.page.locator("#notices")).to_be_empty()

    from_the_menu(host, "Free the seat: Bruno")
    expect(guest.page.locator("#notices")).to_contain_text("The host has taken your seat away.")


def test_a_rematch_is_offered_to_all(racing):
    for _ in racing:
        driver = next(each for each in racing if each.prompt())
        driver.page.wait_for_selector(f'body[data-waiting="{driver.prompt()["kind"]}"]', state="attached")
        driver.answered = driver.prompt()
        from_the_menu(driver, "Retire")
        driver.answer_taken()
    host, guest = racing
    guest.page.get_by_role("button", name="Race again").click()
    expect(host.page.locator("#notices")).to_contain_text("rematch")
    on_the_notice(host, "Join the rematch")
    expect(host.page.locator("#state")).to_contain_text("You have a seat")
    assert host.page.url == guest.page.url
