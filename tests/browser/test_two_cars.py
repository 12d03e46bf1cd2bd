"""Two cars for one person, and the rounds' dates, as people set them up."""

from playwright.sync_api import expect

from tests.browser.screen import give_name


def test_a_league_of_two_car_teams_meets_every_week(new_screen):
    host, guest = (new_screen(timezone_id=zone).page for zone in ("Europe/Rome", "America/New_York"))
    host.goto("/new")
    host.get_by_label("Two cars each").check()
    host.get_by_label("Name of driver 1", exact=True).fill("Ada")
    expect(host.get_by_label("Name of driver 2")).to_have_value("Ada II")
    expect(host.locator("#seats > li")).to_have_count(10)

    host.goto("/seasons/new")
    host.get_by_label("Two cars each").check()
    host.get_by_text("Dates and times").click()
    host.get_by_label("Starting on").fill("2027-03-25")
    host.click("#fill-dates")
    host.click("#save")
    give_name(host, "Ada")
    host.click("#to-drivers")

    guest.goto(host.locator(".share input").input_value())
    guest.get_by_label("Your name").fill("Bruno")
    guest.get_by_role("button", name="Join").click()
    expect(guest.locator("#yours")).to_have_text("You drive as Bruno, Bruno II.")
    expect(guest.locator("#rounds time").nth(0)).to_contain_text("Mar 25, 2027, 3:30")
    expect(guest.locator("#rounds time").nth(1)).to_contain_text("Apr 1, 2027, 2:30")
