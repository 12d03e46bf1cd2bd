"""A championship from its form to its champion."""

from collections import Counter

from playwright.sync_api import expect

from formulade.records.reader import read_record
from tests.browser.screen import known_as

POINTS = [25, 18, 15]
TEAMS = {"Player": "Aquila", "Gualdi": "Aquila", "Moreau": "Borealis"}
_KEEP_DRIVERS = """(count) => {
  const buttons = () => [...document.querySelectorAll('[aria-label="Remove this driver"]')];
  for (let left = buttons().length; left > count; left--) buttons().at(-1).click();
}"""


def table(page, which):
    names, points = (page.locator(f"#{which} {cell}").all_text_contents() for cell in ("b", ".points"))
    return list(zip(names, map(int, points), strict=True))


def open_short_season(page):
    """Three drivers, and two races of one lap."""
    known_as(page, "Player")
    page.goto("/seasons")
    page.click("#new-season")
    expect(page.locator(".entrant")).to_have_count(10)
    page.get_by_label("Remove this driver").last.click()
    # Each real click costs as much as all of these.
    page.evaluate(_KEEP_DRIVERS, len(TEAMS))
    while page.locator("#calendar li").count() > 2:
        page.get_by_label("Remove round 3").click()
    for n in (1, 2):
        page.get_by_label(f"Circuit of round {n}").select_option("monza")
        page.get_by_label(f"Laps of round {n}").fill("1")
    page.select_option("#common-points", "25, 18, 15, 12, 10, 8, 6, 4, 2, 1")


def race(screen):
    """Begins the qualifying lap, and leaves the rest to a bot. Gives the finishers, in order."""
    page = screen.page
    page.get_by_role("button", name="Start the race").click()
    assert screen.waiting() == "ready"
    page.click("#confirm")
    page.wait_for_selector('body:is([data-waiting="gear"], [data-waiting="move"])', state="attached")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Hand to a bot").click()
    page.locator("dialog[open] [value=yes]").click()
    waits = 'body:is([data-waiting="ready"], [data-waiting="over"])'
    while page.wait_for_selector(waits, state="attached").get_attribute("data-waiting") == "ready":
        page.click("#confirm")
    cars = read_record(screen.record()).standings
    page.click("#to-season")
    return [car.name for car in cars if car.status == "finished"]


def test_a_season_with_timed_qualifying_survives_a_restart(screen, server):
    page = screen.page
    open_short_season(page)
    page.select_option('[name="grid"]', "timed")
    page.click("#save")
    first = race(screen)
    expect(page.locator("#coming")).to_contain_text("Round 2 of 2")
    season = page.url
    page.goto("about:blank")
    server.restart()
    page.goto(season)
    second = race(screen)
    page.click("#to-champion")

    drivers, teams = Counter(dict.fromkeys(TEAMS, 0)), Counter(dict.fromkeys(TEAMS.values(), 0))
    for finishers in (first, second):
        for name, points in zip(finishers, POINTS, strict=False):
            drivers[name] += points
            teams[TEAMS[name]] += points
    leaders = [name for name in sorted(drivers) if drivers[name] == max(drivers.values())]
    # With these points, equal totals come only from the same places, so countback parts nobody.
    expect(page.locator("#champion")).to_have_text(", ".join(leaders))
    assert table(page, "drivers") == sorted(drivers.items(), key=lambda row: (-row[1], row[0]))
    assert dict(table(page, "constructors")) == teams


def test_a_cardboard_result_is_entered_by_touch_and_corrected_by_keyboard(phone):
    page = phone.page
    open_short_season(page)
    page.click("#save")
    page.get_by_role("link", name="Enter the result").first.tap()
    for name in ("Moreau", "Player"):
        page.locator("#pool").get_by_text(name).tap()
    page.fill("#newcomer", "Dino")
    page.keyboard.press("Enter")
    page.get_by_label("How Dino ended").select_option("DNF")
    page.select_option("#pole", "Player")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.tap("#save")
    expect(page.locator("#yearbook tbody td:nth-child(2)")).to_have_text(["1", "2P", "DNF", ""])

    page.get_by_role("link", name="See or correct").click()
    page.get_by_label("Move Player up").press("Enter")
    page.get_by_label("Team, penalty and note for Moreau").press("Enter")
    page.get_by_label("Points added or taken").fill("-3")
    page.get_by_label("Note", exact=True).fill("Cut the chicane")
    page.keyboard.press("Enter")
    expect(page.locator("#notes")).to_contain_text("Moreau · −3 · Cut the chicane")
    assert table(page, "drivers")[:2] == [("Player", 25), ("Moreau", 15)]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_team_keeps_its_points_if_the_organiser_says_that_it_was_renamed(screen):
    page = screen.page
    open_short_season(page)
    page.click("#save")
    page.get_by_role("link", name="Enter the result").first.click()
    page.locator("#pool").get_by_text("Player").click()
    page.click("#save")
    page.get_by_role("link", name="Edit").click()
    teams, question = page.get_by_label("Team", exact=True), page.get_by_label("is a new name for Aquila")
    teams.nth(0).fill("Falco")
    expect(question).to_have_count(0)
    teams.nth(1).fill("Falco")
    question.check()
    page.click("#save")
    expect(page.locator("#constructors b").first).to_have_text("Falco")
    assert table(page, "constructors") == [("Falco", 25), ("Borealis", 0)]


def test_the_forms_keep_what_is_typed_mark_a_fault_and_ask_about_a_clash(screen, console_errors):
    page = screen.page
    open_short_season(page)
    names = page.locator("#roster").get_by_label("Name", exact=True)
    names.nth(2).fill("gualdi")
    page.reload()
    expect(page.locator("#calendar li")).to_have_count(2)
    page.click("#save")
    expect(names.nth(2)).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#roster")).to_contain_text("Two drivers are called gualdi.")
    names.nth(2).fill("Moreau")
    page.click("#save")

    page.get_by_role("link", name="Edit").click()
    page.fill("#season-name", "Mine")
    other = page.context.new_page()
    other.goto(page.url)
    other.fill("#season-name", "Theirs")
    other.get_by_label("Name of round 1").fill("Opener")
    other.click("#save")
    expect(other.locator("h1")).to_have_text("Theirs")
    page.reload()
    page.click("#save")
    page.get_by_role("button", name="Save mine").click()
    expect(page.locator("h1")).to_have_text("Mine")
    expect(page.locator("#coming h2")).to_have_text("Opener")
    assert [error for error in console_errors if "status of 4" not in error] == []
    console_errors.clear()


def test_a_driver_added_in_a_sheets_gap_takes_that_place(screen):
    page = screen.page
    rows = [f"Lakeside,{name},{place}" for name, place in zip("ABCDE", (1, 2, 3, 5, 6), strict=True)]
    made = page.request.post("/api/seasons/sheet", data="\n".join(["race,driver,position", *rows]))
    page.goto(f"{made.json()['url']}/rounds/1/result")
    page.fill("#newcomer", "Fabio")
    page.keyboard.press("Enter")
    page.get_by_label("Move Fabio up").press("Enter")
    page.fill("#note", "Fabio was left off the sheet")
    page.reload()
    page.get_by_label("Move Fabio up").press("Enter")
    page.click("#save")
    expect(page.locator("#notes")).to_contain_text("left off the sheet")
    assert table(page, "drivers") == list(zip([*"ABC", "Fabio", *"DE"], (10, 6, 4, 3, 2, 1), strict=True))
