"""What is under a bridge can still be seen and chosen."""

from playwright.sync_api import expect

from formulade.circuits.builder import build_board
from formulade.circuits.drawing import under_bridges
from formulade.circuits.layout import read_layout
from tests.circuits.soundness import EIGHT


def test_a_car_drives_under_a_bridge(screen):
    board = build_board(read_layout(EIGHT))
    below = [name for name in under_bridges(board) if name.startswith("M")][1]
    above = [cell["id"] for cell in board["cells"] if cell.get("level") and cell["lane"] == 1][2]
    cars = [
        {"name": "Ada", "cell": f"M{int(below[1:]) - 4}", "lap": 2, "gear": 2},
        {"name": "Bo", "cell": above, "lap": 1, "gear": 2},
    ]
    record = {"format": 1, "board": board, "laps": 2, "round": 5, "cars": cars}
    assert screen.open_record(record | {"log": [{"gear": 2}, {"die": 4}]}) == "move"
    expect(screen.page.locator(f'.marker.under[data-cell="{below}"]')).to_be_visible()
    screen.click_cell(below)
    expect(screen.page.locator(".car.under")).to_contain_text("Ada")
    expect(screen.page.locator(".car.under ~ .car.person")).to_contain_text("Bo")
