"""A championship with guests, from the invitation to the first race."""

from playwright.sync_api import expect

SHEET = b"race,driver,team,position\nSpa,Ada,Red,1\nSpa,Bruno,Red,2\nSpa,Cleo,Blue,3\n"


def test_guests_join_a_season_and_follow_it_from_race_to_race(screen, phone, new_screen, console_errors):
    host, cleo, dino = screen.page, phone.page, new_screen().page
    host.goto("/seasons")
    host.set_input_files("#sheet", {"name": "Club.csv", "mimeType": "text/csv", "buffer": SHEET})
    host.click("#save")
    host.get_by_role("link", name="Edit").click()
    host.click("#add-round")
    host.get_by_role("radio", name="A clock for each turn").check()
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

    host.goto(f"{invitation.partition('/drivers')[0]}/rounds/2/result")
    host.get_by_role("button", name="Clear the round").click()
    expect(host.get_by_role("dialog")).to_contain_text("Cleo")
    host.get_by_role("dialog").get_by_role("button", name="Clear the round").click()
    expect(cleo.locator("#deleted")).to_contain_text("called off")
    host.get_by_role("button", name="Start the race").click()
    cleo.locator("#coming").get_by_role("link", name="Go to the race").click()
    expect(cleo.locator("#entry-title")).to_have_text("Your car")
    # The guest's page learns from a refusal that its race is gone.
    console_errors[:] = [error for error in console_errors if "status of 404" not in error]
