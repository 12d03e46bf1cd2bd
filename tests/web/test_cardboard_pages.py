"""What the companion's pages give away, and how they are found again."""

import pytest

from tests.web.cardboard_night import CardboardNight
from tests.web.test_seasons import embedded


@pytest.mark.parametrize("view", ["", "?view=tv"])
def test_only_a_host_is_shown_the_invitation(client, stranger, view):
    night, driver = CardboardNight(client), stranger()
    night.join(driver, 0)
    address = f"/cardboard/{night.id}"
    assert night.invitation in client.get(address).text
    shown = driver.get(address + view)
    assert shown.status_code == 200
    assert night.invitation not in shown.text
    assert "segno" not in shown.text


def test_the_home_page_lists_a_race_for_its_host_and_its_drivers(client, stranger):
    night, driver = CardboardNight(client, name="<Friday>"), stranger()
    night.join(driver, 0)
    listed = ["&lt;Friday&gt;" in visitor.get("/").text for visitor in (client, driver, stranger())]
    assert listed == [True, True, False]


def test_tonights_race_comes_first_and_an_old_one_only_in_the_list(client, monkeypatch):
    seats = [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Bruno")]
    link = f'href="/cardboard/{client.post("/api/cardboard", json={"seats": seats}).json()["id"]}"'

    def links():
        return [part.count(link) for part in client.get("/").text.split('id="running"')]

    assert links() == [1, 1]
    monkeypatch.setattr("formulade.web.routes.home._NIGHT_SECONDS", -60)
    assert links() == [0, 1]


def test_a_finished_race_is_listed_with_its_winner(client):
    night = CardboardNight(client)
    night.do("start")
    night.do("retire", seat=0)
    night.do("correct", seat=2, status="finished")
    night.do("retire", seat=1)
    assert "Won by Dino" in client.get("/").text
    night.do("undo")
    assert "Won by" not in client.get("/").text


def test_a_championship_on_cardboard_begins_with_no_bot_and_no_round_on_screen(client):
    plan = embedded(client.get("/seasons/new?cardboard=1").text)["plan"]
    assert {driver["driver"] for driver in plan["drivers"]} == {"person"}
    assert {round_["circuit"] for round_ in plan["rounds"]} == {""}
