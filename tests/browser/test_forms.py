"""What every form does alike: errors beside their fields, drafts, early presses and double taps."""

from playwright.sync_api import expect

from tests.browser.screen import known_as


def test_an_error_stands_by_its_field_until_it_is_put_right_and_nothing_typed_is_lost(phone, console_errors):
    page = phone.page
    known_as(page, "Bruno")
    page.goto("/new")
    name, laps, start = page.get_by_label("Name of driver 2"), page.get_by_label("Laps"), page.locator("#go")
    notes = page.locator(".problem.beside")
    name.fill("  ")
    laps.fill("1500")
    start.tap()
    expect(notes).to_contain_text("“Laps” must be at most")
    expect(laps).to_be_focused()

    page.reload()
    expect(laps).to_have_value("1500")
    start.tap()
    laps.fill("1")
    expect(notes).to_have_count(0)
    start.tap()
    expect(page.locator(".seat").nth(1).get_by_role("alert")).to_contain_text("“Name of driver 2” ")
    expect(name).to_have_attribute("aria-invalid", "true")
    assert "422" in console_errors.pop()
    name.fill("Ada")
    expect(notes).to_have_count(0)
    expect(name).not_to_have_attribute("aria-invalid", "true")


def test_a_press_before_the_script_works_and_a_double_click_acts_once(screen):
    page, held, posts = screen.page, [], []
    known_as(page, "Ada")
    page.route("**/setup/main.js", lambda route: held.append(route))
    page.on("request", lambda request: request.url.endswith("/api/races") and posts.append(request))
    page.goto("/new", wait_until="commit")
    family = page.locator("#family")
    expect(family).to_be_disabled()
    expect(family).to_have_css("filter", "grayscale(1) opacity(0.45)")
    family.click(force=True)
    held.pop().continue_()
    expect(page.get_by_label("A forgiving race")).to_be_checked()
    expect(page.get_by_label("A forgiving race")).to_be_visible()

    page.unroute("**/setup/main.js")
    page.locator("#go").dblclick()
    page.wait_for_url("**/races/*")
    assert [post.post_data_json["rules"]["forgiving"] for post in posts] == [True]
    page.goto("/new")
    expect(page.locator(".seat")).to_have_count(4)
    expect(page.get_by_label("A forgiving race")).not_to_be_checked()


def test_a_page_whose_script_is_lost_says_so(screen, console_errors):
    page = screen.page
    page.route("**/setup/seats.js", lambda route: route.abort(), times=1)
    page.goto("/new")
    expect(page.locator("#family")).to_be_disabled()
    page.get_by_role("link", name="Load it again").click(force=True)
    expect(page.locator("#family")).to_be_enabled()
    assert "ERR_FAILED" in console_errors.pop()


def test_a_complaint_about_a_build_goes_once_it_is_put_right(screen):
    page = screen.page
    page.clock.install()
    page.goto("/new")
    page.get_by_label("Build of car 1", exact=True).click()
    page.get_by_role("button", name="Less: Tyres").click()
    # A change sets the bots studying after a pause, but not for a build that the server would refuse.
    page.locator('[name="laps"]').dispatch_event("change")
    page.clock.run_for(1000)
    page.click("#go")
    expect(page.locator(".seat").first.get_by_role("alert")).to_have_text("Player: 1 point left to place.")
    page.get_by_role("button", name="More: Tyres").click()
    expect(page.locator(".problem:visible").filter(has_text="point")).to_have_count(0)


def test_a_whole_link_pasted_over_a_cut_one_opens(new_screen, console_errors):
    mine, other = new_screen().page, new_screen().page
    mine.goto("/me")
    link = mine.locator("input[readonly]").first.input_value()
    other.goto(link[:-9])
    expect(other.locator("#status")).to_contain_class("problem")
    other.goto(link)
    other.wait_for_url("/")
    assert "status of 4" in console_errors.pop()
