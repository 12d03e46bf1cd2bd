from playwright.sync_api import expect

from tests.circuits.importing.outlines import BARE_DEGREES
from tests.circuits.importing.test_valle_alta import FILES


def opened(page, file):
    page.goto("/circuits")
    page.set_input_files("#file", file)
    return page.locator("dialog.outline")


def test_a_lap_is_seen_and_chosen_before_anything_is_saved(phone):
    page = phone.page
    dialog = opened(page, FILES / "ways-kart-track.geojson")
    expect(dialog).to_contain_text("Found 2 laps")
    expect(dialog.get_by_role("status")).to_have_text("3.29 km · Anticlockwise")
    dialog.get_by_text("1.10 km").click()
    expect(dialog.locator(".notice")).to_contain_text("a kart track")
    expect(dialog.get_by_label("Name")).to_have_value("Kart track")
    dialog.get_by_role("button", name="Cancel").click()
    page.reload()
    expect(page.locator("[data-delete]")).to_have_count(0)

    dialog = opened(page, FILES / "ways-kart-track.geojson")
    dialog.get_by_label("Name").fill("Home")
    dialog.get_by_label("Direction").select_option("clockwise")
    dialog.locator(".picture").tap()
    expect(dialog.get_by_label("Start")).not_to_have_value("")
    dialog.get_by_role("button", name="Build the circuit").click()
    page.wait_for_url("**/edit*")
    assert page.request.get(f"/api/circuits/{page.url.split('/')[-2]}/file").json()["name"] == "Home"


def test_the_order_of_a_tables_columns_is_asked_for(screen):
    file = {"name": "lake_side.csv", "mimeType": "text/csv", "buffer": BARE_DEGREES.encode()}
    dialog = opened(screen.page, file)
    expect(dialog.get_by_role("button", name="Build the circuit")).to_be_disabled()
    dialog.get_by_text("Latitude first").click()
    expect(dialog.get_by_role("status")).to_have_text("3.60 km · Clockwise")
    expect(dialog.get_by_label("Name")).to_have_value("Lake Side")
