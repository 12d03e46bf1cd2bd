"""What people do beside playing: going back, clicking twice, turning the phone, missing a button."""

from playwright.sync_api import expect

from tests.browser.tour import asked, made
from tests.web.racing import mid_race, set_up


def with_own_dice(screen, *names):
    screen.page.goto(made(screen.page, "/api/races", set_up(*names, own_dice=True))["url"])
    asked(screen.page, "die")
    return screen.page


def test_going_back_shows_the_race_as_it_stands(screen):
    page = screen.page
    screen.open_record(mid_race())
    page.click('.gear[data-gear="3"]')
    asked(page, "move")
    question = screen.question()
    page.goto("/circuits")
    page.go_back()
    assert screen.question() == question


def test_a_double_click_does_not_answer_the_next_question_too(screen):
    page = with_own_dice(screen, "Ada", "Bruno")
    page.get_by_role("button", name="Roll for me").click()
    expect(page.locator("#headline")).to_contain_text("Bruno")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert screen.waiting() == "die"
    assert screen.prompt()["seat"] == 1


def test_a_finger_can_correct_a_die_before_it_counts_or_type_its_number(phone):
    page = with_own_dice(phone, "Ada", "Bruno", "Cleo")
    expect(page.locator(".faces button")).to_have_count(20)
    for face in page.locator(".faces > *").all():
        expect(face).to_be_in_viewport(ratio=1)
    page.tap('[data-face="1"]')
    page.tap('[data-face="9"]')
    page.get_by_role("button", name="Confirm").tap()
    expect(page.locator("#commentary p")).to_have_text(["Ada rolls 9 for the grid."])

    expect(page.locator("#headline")).to_contain_text("Bruno")
    asked(page, "die")
    typed, big = page.locator(".faces input"), page.locator("#controls .confirm")
    typed.fill("71")
    big.tap()
    expect(page.locator("#controls").get_by_role("alert")).to_contain_text("must be at most 20")
    typed.fill("17")
    big.tap()
    expect(page.locator("#commentary p")).to_contain_text(["Bruno rolls 17 for the grid."])


def test_taking_back_another_persons_move_names_it_and_asks(screen):
    page = screen.page
    screen.open_record(mid_race(rival="person", log=[{"gear": 3}, {"die": 6}]))
    page.locator(".choice").first.click()
    asked(page, "gear")
    page.click("#take-back")
    expect(page.get_by_role("dialog")).to_contain_text("Take back Ada’s move of 6 cells?")
    page.get_by_role("button", name="Let it stand").click()
    assert screen.prompt()["seat"] == 1
    page.click("#take-back")
    page.get_by_role("dialog").get_by_role("button", name="Take back").click()
    asked(page, "move")


def test_a_long_name_leaves_the_instruction_in_view(phone):
    headline = with_own_dice(phone, "Maria Antonietta Della Valle Sforza", "Bruno").locator("#headline")
    assert headline.evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1"
    )


def test_the_dashboard_alone_can_be_played_sideways(phone):
    page = phone.page
    phone.open_record(mid_race())
    page.set_viewport_size({"width": 640, "height": 360})
    page.goto(f"{page.url}?view=phone")
    page.tap('.gear[data-gear="3"]')
    asked(page, "move")
    expect(page.locator(".choice").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#confirm")).to_be_in_viewport(ratio=1)
