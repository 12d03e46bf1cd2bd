"""A league's race: its host is in India, and a guest has a phone in Dubai. There the clocks never change."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.screen import keep_two_cars, known_as
from tests.browser.test_online import join
from tests.web.racing import set_up

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CLOCK = {"hour": 19, "minute": 30, "zone": "Asia/Calcutta", "skip_weekends": True}
IN_DUBAI = r"6:00\sPM"


@pytest.fixture
def host(new_screen):
    return new_screen(timezone_id="Asia/Kolkata")


@pytest.fixture
def guest(new_screen):
    return new_screen(timezone_id="Asia/Dubai", **PHONE)


def update_of(page):
    return page.request.get(f"/api/races/{page.url.split('/races/')[1][:32]}").json()


def start(host, guest):
    join(guest, host.page.locator(".share input").input_value(), "Bruno")
    host.page.get_by_role("button", name="Start the race").click()
    for each in (host, guest):
        each.waiting()


def test_a_host_picks_the_hour_and_a_guest_sees_it_in_their_own_time(host, guest):
    page = host.page
    known_as(page, "Ada")
    page.goto("/new?online")
    page.select_option('[name="grid"]', "given")
    keep_two_cars(page)
    daily = page.locator('[data-kind="round"] > label')
    expect(daily).to_contain_text("or 35 days if someone is always late")
    daily.click()
    page.get_by_label("Each round’s deadline").fill("19:30")
    page.get_by_label("Skip weekends").check()
    expect(daily).to_contain_text("or 49 days if")
    page.reload()
    page.get_by_role("button", name="Get the invitation").click()
    join(guest, page.locator(".share input").input_value(), "Bruno")
    expect(guest.page.locator("#clock")).to_contain_text(re.compile(f"a round each weekday, by {IN_DUBAI}"))
    page.get_by_role("button", name="Start the race").click()
    expect(guest.page.locator("#turn-clock")).to_contain_text(re.compile(f"Orders by.*{IN_DUBAI}"))
    assert update_of(guest.page)["round_clock"] == CLOCK

    host.waiting()
    page.click("#open-menu")
    page.click("#menu-clock summary")
    page.get_by_label("No clock").check()
    page.get_by_role("button", name="Set the clock").click()
    expect(guest.page.locator("#notices")).to_contain_text("asks to change the clock: no time limit.")
    guest.page.get_by_role("button", name="Agree").tap()
    expect(page.locator("#commentary")).to_contain_text("The clock has changed: no time limit.")
    expect(page.locator("#turn-clock")).to_be_hidden()


def test_a_driver_goes_away_from_two_races_and_is_back_in_one_tap(host, guest):
    host.page.goto("/")
    races = []
    for _ in range(2):
        plan = set_up("Ada", "Guest", online=True, open_seats=[1], grid="given", round_clock=CLOCK)
        # The race waits for Ada's start. Had she stalled, the stand-in would play Bruno's turn.
        plan["own_dice"] = True
        races.append((made := host.page.request.post("/api/races", data=plan).json())["id"])
        host.page.goto(made["url"])
        start(host, guest)
    page, day = guest.page, datetime.now(ZoneInfo("Asia/Dubai")) + timedelta(days=9)
    page.tap("#open-menu")
    page.tap("#menu-away summary")
    page.select_option('[name="stand_in"]', "pro")
    page.get_by_label("Back on").fill(f"{day:%Y-%m-%d}")
    page.get_by_role("button", name="Be away until then").tap()
    until = f"until {day:%b} {day.day}"
    expect(page.locator("#notices")).to_contain_text(f"You are away {until}.")
    expect(host.page.locator("#commentary")).to_contain_text(re.compile(rf"Bruno is away {until}, 1:30\sAM"))
    expect(host.page.locator('#order [data-presence="away"]')).to_contain_text("Bruno")
    assert page.request.get(f"/api/races/{races[0]}").json()["stand_ins"] == {"1": "pro"}
    page.locator("#notices").get_by_role("button", name="I’m back").tap()
    expect(host.page.locator("#commentary")).to_contain_text("Bruno is back.")

    host.page.goto(f"/races/{races[0]}")
    expect(host.page.locator("#commentary")).to_contain_text("Bruno is back.")
    page.goto("/")
    expect(page.locator("#next .deadline")).to_have_text([re.compile(IN_DUBAI)] * 2)
    page.get_by_text("Going away?").tap()
    page.get_by_label("Back on").fill(f"{day:%Y-%m-%d}")
    page.get_by_role("button", name="Be away until then").tap()
    expect(page.locator("mark.away")).to_have_count(2)
    page.get_by_role("button", name="I’m back").tap()
    expect(page.locator("#next mark")).to_have_text(["Orders due"] * 2)


def test_a_championship_keeps_its_hour_when_it_is_edited_from_elsewhere(guest):
    page = guest.page
    page.goto("/")
    drivers, rounds = [{"name": "Ada", "colour": "#e0262d"}], [{"name": "Monza", "circuit": "monza"}]
    plan = {"name": "Club", "drivers": drivers, "rounds": rounds, "round_clock": CLOCK}
    edit = f"/seasons/{page.request.post('/api/seasons', data=plan).json()['id']}/edit"
    page.goto(edit)
    page.get_by_label("Skip weekends").uncheck()
    page.tap("#save")
    page.wait_for_selector("#coming")
    page.goto(edit)
    expect(page.get_by_label("Each round’s deadline")).to_have_value("19:30")
    expect(page.get_by_label("Time zone")).to_have_value(CLOCK["zone"])
    expect(page.get_by_label("Skip weekends")).not_to_be_checked()
