import json

from playwright.sync_api import expect

from tests.web.racing import mid_race


def test_two_people_with_their_own_dice_start_in_the_rain(screen):
    page, headline = screen.page, screen.page.locator("#headline")
    page.goto("/new")
    for car in range(10, 2, -1):
        page.get_by_label(f"Remove car {car}", exact=True).click()
    page.get_by_label("Who drives car 2").select_option("person")
    page.get_by_label("Name of driver 1").fill("Ada")
    page.get_by_label("Name of driver 2").fill("<b>Bruno</b>")
    page.select_option("[name=weather]", "rain")
    page.get_by_label("Choice of tyres").check()
    page.get_by_label("Roll our own dice").check()
    page.get_by_role("button", name="Start the race").click()

    expect(headline).to_have_text("Ada, roll the black die")
    page.click('[data-face="5"]')
    expect(headline).to_have_text("<b>Bruno</b>, roll the black die")
    page.keyboard.type("12")
    page.keyboard.press("Enter")
    expect(headline).to_have_text("Ada, choose your tyres")
    page.click("[data-tyres=wet]")
    expect(headline).to_have_text("<b>Bruno</b>, choose your tyres")
    page.click("[data-tyres=soft]")
    assert screen.waiting() == "die"
    expect(page.locator("#subline")).to_contain_text("You stall on 1 · A flying start on 20")

    record = screen.record()
    assert (record["weather"], record["own_dice"]) == ("rain", True)
    assert [car["compound"] for car in record["cars"]] == ["wet", "soft"]
    expect(page.locator("#viewport")).to_contain_class("raining")


def test_changing_the_language_keeps_what_was_entered(screen):
    page = screen.page
    page.goto("/new")
    page.get_by_label("Name").first.fill("Ada")
    page.select_option('[name="weather"]', "rain")
    page.select_option(".language", "it")
    expect(page.get_by_label("Nome").first).to_have_value("Ada")
    expect(page.locator('[name="weather"]')).to_have_value("rain")


def test_a_race_that_begins_under_way_has_no_lights(screen):
    screen.page.goto("/")
    file = {"name": "race.json", "mimeType": "application/json", "buffer": json.dumps(mid_race()).encode()}
    screen.page.set_input_files("[data-upload]", file)
    expect(screen.page.locator("#commentary")).to_contain_text("Round 2")
    expect(screen.page.locator("#commentary")).not_to_contain_text("Lights out")
