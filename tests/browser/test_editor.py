import json
import math

from playwright.sync_api import expect

from tests.browser.screen import give_name
from tests.web.test_circuits import CROWDED

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><circle r="9"/></svg>'


def settle(page):
    page.wait_for_selector('#canvas[data-settled="true"]')


def layout_in(page):
    with page.expect_download() as shared:
        page.click("#share")
    return json.loads(shared.value.path().read_bytes())


def centre_of(page, kind, index=0):
    settle(page)
    box = page.locator(f'[data-kind="{kind}"][data-index="{index}"] .reach').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stroke(page, first, *others):
    page.mouse.move(*first)
    page.mouse.down()
    for spot in others:
        page.mouse.move(*spot)
    page.mouse.up()


def test_draw_a_circuit_change_a_corner_save_it_and_race_on_it(screen):
    page = screen.page
    page.goto("/circuits")
    page.click("text=Draw a circuit")
    page.wait_for_load_state()
    page.set_input_files("#picture", {"name": "map.svg", "mimeType": "image/svg+xml", "buffer": PICTURE})
    expect(page.locator("#picture-controls")).to_be_visible()
    stroke(page, *((460 + 340 * math.cos(n / 4), 420 + 190 * math.sin(n / 4)) for n in range(26)))
    expect(page.locator("#verdict")).to_have_text("Ready to race")

    page.fill("#name", "Kitchen table")
    page.locator("#corners [name=name]").first.fill("Teapot")
    page.locator("#corners [name=cells]").first.fill("3")
    page.locator("#corners [name=stops]").first.select_option("1")
    page.click("#save")
    expect(page.locator("#state")).to_have_text("Saved")
    page.click("#race")
    page.click("text=Start the race")
    give_name(page, "Ada")
    screen.waiting()
    board = screen.record()["board"]
    assert board["name"] == "Kitchen table"
    assert {corner["name"]: corner["stops"] for corner in board["corners"]}["Teapot"] == 1


def test_dragging_undoing_and_reloading(screen):
    page = screen.page
    page.goto("/circuits/new")
    page.click("#plain")
    plain = layout_in(page)
    x, y = centre_of(page, "side", 1)
    stroke(page, (x, y), (x, y - 30), (x, y - 60))
    dented = layout_in(page)
    assert len(dented["points"]) == 5
    assert [corner["at"] for corner in dented["corners"]] == [0, 1, 3, 4]

    stroke(page, centre_of(page, "corner", 0), centre_of(page, "corner", 1))
    expect(page.locator("#verdict")).to_contain_text("need a straight cell between them")
    expect(page.locator(".fault")).to_have_count(1)
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert layout_in(page) == plain
    page.click("#redo")
    page.reload()
    assert layout_in(page) == dented

    page.click("#bots")
    expect(page.locator("#report")).to_contain_text("Rounds a lap")
    expect(page.locator("#findings .overshoot").first).to_be_visible()
    page.click("#drive")
    screen.waiting()
    assert len(screen.record()["cars"]) == 1
    page.get_by_role("link", name="Circuit editor").click()
    settle(page)
    assert layout_in(page) == dented


def test_the_keyboard_moves_adds_and_removes_points(screen):
    page = screen.page
    page.goto("/circuits/monza/edit")
    settle(page)
    handles, advice = (page.locator(part).bounding_box() for part in ("#handles", "#advice"))
    assert handles["y"] + handles["height"] <= advice["y"]
    monza = layout_in(page)
    page.focus("#canvas")
    for key in ("n", "a", "Delete", "n", "ArrowDown"):
        page.keyboard.press(key)
    edited = layout_in(page)
    assert edited["points"][0][1] > monza["points"][0][1]
    assert edited["points"][1:] == monza["points"][1:]
    assert edited["corners"] == monza["corners"]


def test_a_phone_draws_point_by_point_and_turns_the_lap_round(phone):
    page = phone.page
    page.goto("/circuits/new")
    for spot in ((50, 190), (300, 190), (300, 300), (50, 300)):
        page.touchscreen.tap(*spot)
    page.keyboard.press("Escape")
    expect(page.locator("#sketch circle")).to_have_count(0)
    page.tap("#undo")
    page.touchscreen.tap(52, 192)
    expect(page.locator("#verdict")).to_have_text("Ready to race")
    drawn = layout_in(page)
    page.tap("#reverse")
    assert layout_in(page)["points"] == drawn["points"][::-1]
    settle(page)
    expect(page.locator("#verdict")).to_have_text("Ready to race")


def drop(page, name, text):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        [name, text],
    )


def test_an_outline_is_shown_before_it_is_saved(screen):
    page = screen.page
    oval = "\n".join(f"{900 * math.cos(n / 10)},{400 * math.sin(n / 10)}" for n in range(63))
    page.goto("/circuits")
    drop(page, "car_park.csv", oval)
    page.click("dialog >> text=Cancel")
    expect(page.locator("#progress")).to_be_empty()
    assert "Your circuits" not in page.request.get("/circuits").text()

    page.goto("/circuits/new")
    drop(page, "car_park.csv", oval)
    page.click("text=Build the circuit")
    expect(page.locator("#state")).to_have_text("Saved")
    expect(page.locator("#name")).to_have_value("Car Park")
    expect(page.locator("#verdict")).to_have_text("Ready to race")


def test_a_shared_circuit_with_a_problem_opens_to_be_mended(screen):
    page = screen.page
    page.goto("/circuits")
    drop(page, "square.json", json.dumps(CROWDED))
    expect(page.locator("#verdict")).to_contain_text("Extra")
    page.locator("#corners [name=remove]").last.click()
    page.click("#save")
    expect(page.locator("#state")).to_have_text("Saved")


def test_a_field_says_what_is_wrong_and_nothing_else_is_kept(screen):
    page = screen.page
    page.goto("/circuits/new")
    page.fill("#name", "Teapot ring")
    page.reload()
    page.click("#plain")
    before = layout_in(page)
    assert before["name"] == "Teapot ring"
    for field, keys, mistake in (
        ("#lap", "1500", "“Lap, in cells” must be at most 300."),
        ("#corners [name=cells]", "35", "“Cells” must be at most 30."),
        ("#corners [name=name]", ["End", *["Backspace"] * 6], "“Name” can't be empty."),
    ):
        box = page.locator(field).first
        box.select_text()
        for key in keys:
            page.keyboard.press(key)
        page.click("#save")
        expect(page.locator(".problem").first).to_have_text(mistake)
        expect(box).to_be_focused()
    page.reload()
    assert layout_in(page) == before

    page.locator("#corners [name=name]").first.click()
    page.locator("#corners [name=remove]").nth(2).click(delay=100)
    assert [corner["at"] for corner in layout_in(page)["corners"]] == [0, 1, 3]


def test_two_tabs_lose_nothing(screen, console_errors):
    first, second = screen.page, screen.page.context.new_page()
    for page, name in ((first, "Lakeside"), (second, "Quarry")):
        page.goto("/circuits/new")
        page.click("#plain")
        page.fill("#name", name)
    first.click("#save")
    expect(first.locator("#state")).to_have_text("Saved")
    second.goto("/circuits")
    expect(second.locator("#drafts h3")).to_have_text(["Quarry"])

    second.get_by_role("link", name="Edit: Lakeside").click()
    second.fill("#lap", "140")
    first.fill("#lap", "130")
    first.click("#save")
    expect(first.locator("#state")).to_have_text("Saved")
    second.reload()
    expect(second.locator("#overtaken")).to_be_visible()
    second.click("#save")
    second.click("dialog .primary")
    expect(second.locator("#name")).to_have_value("Lakeside (copy)")
    first.goto("/circuits")
    for name, lap in (("Lakeside", 130), ("Lakeside (copy)", 140)):
        card = first.locator(".card", has=first.get_by_role("heading", name=name, exact=True))
        expect(card).to_contain_text(f"{lap} cells")
    expect(first.locator("#drafts h3")).to_have_text(["Quarry"])
    assert "409" in console_errors.pop()


def test_the_print_pages_link_to_the_rules_follows_the_rulebook(screen):
    page = screen.page
    page.goto("/circuits/monza/print")
    page.select_option("[name=rulebook]", "formula-d")
    link = page.get_by_role("link", name="The rules on one page")
    expect(link).to_have_attribute("href", "/how-to-play/summary?book=formula-d")
    assert link.bounding_box()["height"] < 60


def test_the_weather_is_set_and_saved_while_the_bots_race(screen):
    page = screen.page
    page.goto("/circuits/new")
    page.click("#plain")
    held = []
    page.route("**/api/circuits/report", lambda route: held.append(route))
    page.click("#bots")
    page.click("text=Weather and scenery")
    page.get_by_role("slider", name="Rain").fill("5")
    page.click("#save")
    expect(page.locator("#state")).to_have_text("Saved")
    expect(page.locator("#advice")).to_have_text("The bots are racing…")
    assert layout_in(page)["weather"]["rain"] == 5
    held[0].fulfill(json={})
