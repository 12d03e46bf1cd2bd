"""The companion for cardboard on one device that goes round, beside a television."""

from playwright.sync_api import expect

from tests.browser.companion import CompanionScreen

_FITS = "document.documentElement.scrollHeight <= innerHeight && field.scrollHeight <= field.clientHeight"


def _drag_by_touch(page, row, target):
    touches = page.context.new_cdp_session(page)
    for kind, over in (("touchStart", row), ("touchMove", target)):
        box = over.bounding_box()
        point = {"x": box["x"] + 20, "y": box["y"] + box["height"] / 2}
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_one_device_goes_round(phone, screen):
    page, device, television = phone.page, CompanionScreen(phone.page), CompanionScreen(screen.page)
    page.goto("/cardboard/new")
    page.get_by_label("Name of driver 1", exact=True).fill("<b>Ada")
    for _ in range(6):
        page.get_by_role("button", name="Add a driver").click()
    page.get_by_role("button", name="Go to the grid").click()
    page.get_by_role("button", name="Set the grid by hand").click()
    rows = device.sheet.get_by_role("listitem")
    expect(device.sheet).not_to_have_attribute("aria-busy", "true")
    _drag_by_touch(page, rows.nth(2), rows.nth(0))
    expect(rows.locator("strong")).to_contain_text(["Player 3", "<b>Ada", "Player 2"])
    page.get_by_role("button", name="Move <b>Ada up").press("ArrowUp")
    device.confirm()
    device.start()
    screen.page.set_viewport_size({"width": 1280, "height": 720})
    screen.page.goto(f"{page.url}?view=tv")

    device.roll(10)
    device.turn(1, 2)
    page.get_by_role("button", name="Overshot").dblclick(delay=60)
    page.get_by_role("button", name="1 cell").click()
    # The next driver's die lies under it.
    page.get_by_role("button", name="Confirm: −1 tyre").dblclick(delay=150)
    expect(television.gauge("<b>Ada", "tyres")).to_have_text("Tyres: 5 of 6")
    assert screen.page.evaluate(_FITS)

    device.roll(7)
    # The second tap lands on the die's numbers.
    page.get_by_role("button", name="1st gear").dblclick(delay=60)
    expect(television.sign).to_contain_text("Player 3Roll the 1st gear die")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Yes, undo it").click()
    expect(television.log).to_contain_text("The host undoes: Player 3 takes 1st gear")
    page.reload()
    expect(device.sign).to_contain_text("Player 3 Choose a gear")
