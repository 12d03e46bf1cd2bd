from playwright.sync_api import expect

from tests.browser.screen import keep_two_cars


def two_people(page):
    page.goto("/new")
    keep_two_cars(page)
    page.get_by_label("Who drives car 2").select_option("person")
    page.get_by_label("Name of driver 1").fill("Ada")
    page.get_by_label("Name of driver 2").fill("Bruno")


def save_preset(page, name, button):
    page.get_by_role("button", name="Save as…").click()
    page.get_by_label("Name of the preset").fill(name)
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.locator("[name=preset] :checked")).to_have_text(name)


def test_a_preset_saved_on_one_device_is_raced_on_another(new_screen):
    name = "<i>Juniors</i>"
    page = new_screen().page
    page.goto("/new")
    page.select_option("[name=book]", "formula-d-basic")
    expect(page.locator("[name=slipstream]")).to_be_hidden()
    save_preset(page, name, "Save")
    page.get_by_text("House rules").click()
    page.get_by_label("Wear points per car").fill("15")
    page.get_by_label("A forgiving race").check()
    expect(page.locator("[name=preset] :checked")).to_have_text("Not saved")
    save_preset(page, name, "Overwrite")

    screen = new_screen()
    screen.page.context.add_cookies(page.context.cookies())
    two_people(screen.page)
    screen.page.select_option("[name=preset]", label=name)
    screen.page.get_by_role("button", name="Start the race").click()
    screen.waiting()
    assert screen.gauges() == {"pool": 15}
    screen.page.goto(screen.page.url.partition("#")[0] + "/rules")
    expect(screen.page.locator("main")).to_contain_text("one pool of wear points (15)")
    expect(screen.page.locator("main")).to_contain_text("keeps its last point")

    page.get_by_label("Delete this preset").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator("[name=preset]")).not_to_contain_text(name)


def test_a_driver_with_fewer_points_builds_after_the_weather(screen):
    page = screen.page
    two_people(page)
    page.get_by_label("Build of car 1").click()
    page.get_by_label("Wear points for this car").first.fill("18")
    page.get_by_text("House rules").click()
    page.get_by_label("Build after the weather").check()
    page.get_by_label("Roll our own dice").check()
    page.select_option("[name=grid]", "given")
    page.get_by_role("button", name="Start the race").click()
    page.get_by_label("Less: Fuel").click()
    page.reload()
    expect(page.locator("#confirm")).to_be_disabled()
    page.get_by_label("More: Tyres").click()
    page.click("#confirm")
    expect(page.locator("#headline")).to_have_text("Bruno, build your car")
    page.click("#confirm")
    expect(page.locator("body")).to_have_attribute("data-waiting", "die")
    builds = [list(car["build"].values()) for car in screen.record()["cars"]]
    assert builds == [[6, 3, 2, 3, 2, 2], [6, 3, 3, 3, 3, 2]]


def test_builds_home_circuits_and_a_grid_by_hand_reach_the_race(screen):
    page = screen.page
    two_people(page)
    page.get_by_text("House rules").click()
    page.get_by_label("Wear points per car").fill("24")
    page.get_by_label("Extra tyre points at home").fill("2")
    page.get_by_label("Extra tyre points at home").blur()
    page.select_option("[name=grid]", "given")
    # With their own dice, the race waits at the start roll of the car on pole.
    page.get_by_label("Roll our own dice").check()
    page.get_by_label("Home circuit of driver 2").check()
    page.get_by_label("Move car 2 up the grid").click()
    page.get_by_label("Build of car 1").click()
    build = page.locator(".build").first
    expect(build).to_contain_text("All 24 points are placed")
    build.get_by_label("Less: Fuel").click()
    build.get_by_label("More: Tyres").click()
    tyres = int(build.locator("output").first.text_content())
    page.get_by_role("button", name="Start the race").click()
    screen.waiting()

    pole, second = screen.record()["cars"]
    assert (pole["name"], second["name"]) == ("Bruno", "Ada")
    assert screen.gauges()["tyres"] == tyres + 2
