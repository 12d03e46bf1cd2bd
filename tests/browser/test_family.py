"""A parent and a child at one tablet."""

import pytest
from playwright.sync_api import expect

from tests.web.racing import mid_race


@pytest.fixture
def tablet(new_screen):
    return new_screen(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True)


def test_a_family_race_is_one_forgiving_lap_and_keeps_the_names_typed(tablet):
    page = tablet.page
    page.goto("/new")
    expect(page.get_by_label("Name of driver 2")).to_be_in_viewport()
    page.get_by_label("Name of driver 1", exact=True).fill("Ada")
    page.get_by_role("button", name="Family race").tap()
    page.get_by_role("button", name="Start the race").tap()
    tablet.waiting()
    record = tablet.record()
    assert (record["laps"], record["rules"]["forgiving"]) == (1, True)
    drivers = [(car["name"], car.get("driver", "person")) for car in record["cars"]]
    assert drivers == [("Ada", "person"), ("Player 2", "person"), ("Pruitt", "rookie"), ("Seixas", "rookie")]


def test_the_guided_lap_leads_to_a_family_race(tablet):
    page = tablet.page
    page.goto("/")
    page.evaluate("localStorage.setItem('formulade.first-lap', JSON.stringify({ lesson: 8, answers: [] }))")
    page.goto("/learn")
    page.get_by_role("link", name="Family race").tap()
    expect(page.locator("#seats .seat")).to_have_count(4)
    expect(page.get_by_label("A forgiving race")).to_be_checked()


def test_a_gear_that_throws_the_race_away_is_asked_about(tablet):
    page, record = tablet.page, mid_race()
    record["cars"][0] |= {"gear": 5, "wear": {"tyres": 1}}
    tablet.open_record(record)
    page.tap('.gear[data-gear="6"]')
    expect(page.get_by_role("dialog")).to_contain_text(
        "In 6th gear, the chance of going out of the race is 50%."
    )
    page.get_by_role("button", name="Cancel").tap()
    assert (tablet.waiting(), tablet.record()["log"]) == ("gear", [])
    page.tap('.gear[data-gear="6"]')
    with page.expect_response("**/answer*"):
        page.get_by_role("button", name="Roll anyway").tap()
    assert tablet.record()["log"][0] == {"gear": 6}
