"""What the companion's pages give away, and how they are found again."""

import pytest

from tests.web.cardboard_night import CardboardNight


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
