from playwright.sync_api import expect

from tests.web.racing import mid_race


def test_a_turn_by_keyboard_alone(new_screen):
    screen = new_screen(pace="fast", reduced_motion="no-preference")
    keyboard = screen.page.keyboard
    assert screen.open_record(mid_race()) == "gear"
    keyboard.press("3")
    assert screen.waiting() == "move"
    second = screen.prompt()["options"][1]["move"]
    keyboard.press("ArrowRight")
    keyboard.press("ArrowRight")
    expect(screen.page.locator(".marker.chosen")).to_have_attribute("data-cell", second)
    keyboard.press("Enter")
    assert screen.waiting() == "gear"
    log = screen.record()["log"]
    assert (log[0], log[2]) == ({"gear": 3}, {"move": second})


def drag(page, x, y, by):
    # Playwright itself can only tap.
    chromium = page.context.new_cdp_session(page)
    for kind, offset in (("touchStart", 0), ("touchMove", by / 2), ("touchMove", by), ("touchEnd", None)):
        points = [] if offset is None else [{"x": x, "y": y + offset}]
        chromium.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_turn_by_touch_on_a_phone(phone):
    page, confirm = phone.page, phone.page.locator("#confirm")
    phone.open_record(mid_race())
    page.tap('.gear[data-gear="3"]')
    _, cells = phone.question()
    assert [cell for cell in cells if not phone.on_the_board(*phone.place_of(cell))] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    place = phone.place_of(cells[0])
    drag(page, *place, by=30)
    assert phone.place_of(cells[0]) != place
    expect(confirm).to_be_disabled()

    page.touchscreen.tap(*phone.place_of(cells[0]))
    expect(confirm).to_be_enabled()
    expect(confirm).to_be_in_viewport(ratio=0.99)
    assert len(phone.record()["log"]) == 2
    confirm.tap()
    assert phone.waiting() == "gear"
    assert phone.record()["log"][2] == {"move": cells[0]}


def test_a_costly_move_is_charged_what_was_shown(screen):
    page = screen.page
    screen.open_record(mid_race(log=[{"gear": 3}, {"die": 8}]))
    before = screen.gauges()
    braking = next(option for option in screen.prompt()["options"] if option["cost"] == {"brakes": 2})
    expect(page.locator(f'.marker[data-cell="{braking["move"]}"] text')).to_have_text("2")
    screen.click_cell(braking["move"])
    expect(page.locator('.gauge[data-part="brakes"]')).to_contain_text("−2")
    expect(page.locator("#confirm")).to_contain_text("2 brake")
    page.click("#confirm")
    assert screen.waiting() == "gear"
    assert screen.gauges() == {**before, "brakes": before["brakes"] - 2}


def test_a_spare_stop_is_not_counted_and_a_test_says_what_fails_it(screen):
    cars = [
        {"name": "Ada", "cell": "M93", "lap": 1, "gear": 2, "stops": 3},
        {"name": "Bruno", "cell": "M60", "lap": 1, "gear": 1},
    ]
    log = [{"gear": 1}, {"die": 1}, {"move": "M97"}]
    rules = {"book": "formula-d"}
    page = screen.page
    screen.open_record(
        mid_race(cars=cars, log=log, debris=["M97"], rules=rules, weather="rain", own_dice=True)
    )
    expect(page.locator("#subline")).to_contain_text("The test fails on 1–5")
    expect(page.locator("#cockpit")).to_contain_text("Stops 2/2")
    page.click('[data-face="6"]')
    expect(page.get_by_role("log")).to_contain_text("Ada is still in Ascari, with every stop made.")
