"""The home page: its welcome, what to do next, and one's own results."""

import re

import pytest
from sqlalchemy import event, update

from formulade.store.tables import races
from tests.web.online import asked, started
from tests.web.racing import Player, set_up

DAY = 24 * 3600


def to_do(client):
    return client.get("/").text.partition('id="next"')[2].partition("</ul>")[0]


def left_off(client, *names):
    return Player.of_setup(client, set_up(*names, own_dice=True)).id


def season(client):
    drivers = [{"name": driver, "colour": "#e0262d"} for driver in ("Ada", "Bruno")]
    rounds = [{"name": "Opener", "circuit": "monza"}, {"name": "Finale"}]
    plan = {"name": "Winter", "drivers": drivers, "rounds": rounds}
    return client.post("/api/seasons", json=plan).json()["id"]


def test_only_a_newcomer_is_asked_whether_they_have_played(client):
    client.put("/api/me", json={"name": "Ada"})
    assert "Never played?" in client.get("/").text
    left_off(client, "Ada", "Bruno")
    home = client.get("/").text
    assert ("Never played?" in home, "Welcome back, Ada" in home) == (False, True)


def test_others_who_wait_come_before_the_one_race_last_left_at_this_screen(client, stranger, pass_time):
    waited_for = asked(*started(client, stranger(), own_dice=True))
    _, latest = (left_off(waited_for.client, "Ada", "Bruno") for _ in range(2))
    assert re.findall(r"/races/(\w+)", to_do(waited_for.client)) == [waited_for.id, latest]
    pass_time(8 * DAY)
    assert re.findall(r"/races/(\w+)", to_do(waited_for.client)) == [waited_for.id]


def test_a_seasons_next_round_is_offered_to_its_organiser_and_its_guests(client, stranger, pass_time):
    winter, guest = season(client), stranger()
    invitation = client.post(f"/api/seasons/{winter}/invitation").json()["link"].partition("#")[2]
    assert winter not in to_do(guest)
    guest.post(f"/api/seasons/{winter}/join", json={"name": "Bruno", "invitation": invitation})
    for visitor in (client, guest):
        assert all(text in to_do(visitor) for text in (winter, "Opener", "Round 1 of 2"))
    pass_time(90 * DAY)
    assert winter not in to_do(client)


@pytest.mark.parametrize(
    ("place", "own", "result"),
    [
        (1, {"status": "finished"}, "1st of 5"),
        (3, {"status": "finished"}, "3rd of 5"),
        (4, {"status": "finished"}, "4th of 5"),
        (5, {"status": "out", "seat": 0, "lap": 2}, "Out on lap 2"),
        (5, {"status": "out"}, "Did not finish"),
    ],
)
def test_a_finished_race_shows_ones_own_result(client, database, place, own, result):
    left_off(client, "Ada", "Bruno")
    order = [
        {"name": f"Bot {n}", "colour": "#ffffff", "person": False, "status": "finished"} for n in range(4)
    ]
    order.insert(place - 1, {"name": "Ada", "colour": "#e0262d", "person": True, **own})
    summary = {"circuit": "Monza", "laps": 2, "lap": 2, "finished": True, "turn": None, "order": order}
    with database.begin() as db:
        db.execute(update(races).values(summary=summary, finished=True))
    home = client.get("/").text
    assert (result in home, "Won by Bot 0" in home) == (True, place > 1)


def test_the_page_replays_no_race_and_more_races_take_no_more_queries(new_client, database):
    client = new_client()

    def queries():
        fresh, seen = new_client(), []
        event.listen(database, "before_cursor_execute", note := lambda *call: seen.append(call[2]))
        fresh.get("/")
        event.remove(database, "before_cursor_execute", note)
        assert not fresh.app.state.races.memory.versions()
        return len(seen)

    counts = []
    for _ in range(2):
        season(client)
        left_off(client, "Ada", "Bruno")
        counts.append(queries())
    assert counts[0] == counts[1] < 40
