"""A championship with guests, from the invitation to the first race."""

from playwright.sync_api import expect

SHEET = b"race,driver,team,position\nSpa,Ada,Red,1\nSpa,Bruno,Red,2\nSpa,Cleo,Blue,3\n"


def test_guests_join_a_season_from_a_sheet_and_meet_in_its_lobby(screen, phone, new_screen):
    host, cleo, dino = screen.page, phone.page, new_screen().page
    host.goto("/seasons")
    host.set_input_files("#sheet", {"name": "Club.csv", "mimeType": "text/csv", "buffer": SHEET})
    host.get_by_role("link", name="Edit").click()
    host.click("#add-round")
    host.get_by_label("Time for each turn").select_option(label="1 day")
    host.click("#save")
    host.get_by_role("link", name="Edit").click()
    expect(host.get_by_label("Time for each turn")).to_have_value("86400")
    host.click("#save")
    host.click("#to-drivers")
    host.get_by_label("That’s me: Ada").click()
    expect(host.get_by_label("Set free: Ada")).to_be_visible()
    invitation = host.locator(".share input").input_value()

    cleo.goto(invitation)
    cleo.get_by_label("That’s me: Cleo").click()
    expect(cleo.locator("#yours")).to_have_text("You drive as Cleo.")
    dino.goto(invitation)
    dino.get_by_label("Your name").fill("Dino")
    dino.get_by_role("button", name="Join").click()
    expect(host.locator("#people")).to_contain_text("Dino")

    host.get_by_role("link", name="Races and tables").click()
    host.get_by_role("button", name="Start the race").click()
    cleo.locator("#coming").get_by_role("link", name="Go to the race").click()
    expect(cleo.locator("#entry-title")).to_have_text("Your car")
    expect(host.locator("#clock")).to_contain_text("for each turn")
    host.get_by_role("button", name="Start the race").click()
    cleo.wait_for_selector("#seats", state="detached")
