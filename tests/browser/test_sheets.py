"""Opening a results sheet."""

from playwright.sync_api import expect

from tests.championship.sheets.making import FILES


def test_a_sheet_is_checked_before_it_is_saved_and_not_saved_twice_unasked(phone):
    page = phone.page
    page.goto("/seasons")
    page.set_input_files("#sheet", FILES / "points-column.csv")
    expect(page.locator("#drivers .points")).to_have_text(["13", "11", "7"])
    page.get_by_label("Count the sheet’s own points").uncheck()
    page.get_by_label("Points table").select_option("10, 6, 4, 3, 2, 1")
    expect(page.locator("#drivers .points")).to_have_text(["16", "16", "8"])
    expect(page.locator("#columns .ignored")).to_have_text("Points")
    page.click("#cancel")

    for again in (False, True):
        page.set_input_files("#sheet", FILES / "two-seasons.csv")
        expect(page.locator("#save")).to_be_disabled()
        page.get_by_label("Which season?").select_option("2032")
        expect(page.locator("#races tbody tr")).to_have_text("Lakeside Bruno Neri 2")
        expect(page.locator("#twin")).to_have_count(int(again))
        page.click("#save")
        if again:
            page.get_by_role("button", name="Save a second copy").click()
        expect(page.locator("h1")).to_have_text("two-seasons 2032")
        page.goto("/seasons")
    expect(page.locator(".listed")).to_have_count(2)
