"""Being away, and the stand-in who drives meanwhile."""

from datetime import UTC, datetime

import pytest

from formulade.bots.roster import make_bot
from tests.web.online import Guest, asked, events, in_the_lobby, play, started
from tests.web.racing import Player, set_up
from tests.web.test_round_clock import CLOCK, at, go_to, late, pair, round_of  # noqa: F401

# ruff: noqa: F811


def on(day):
    return datetime.fromtimestamp(at(day, 0) / 1000, UTC).isoformat()


@pytest.fixture
def levels_used(monkeypatch):
    used = []
    monkeypatch.setattr(
        "formulade.play.autoplay.make_bot", lambda name, aim: used.append(name) or make_bot(name, aim)
    )
    return used


def test_the_chosen_stand_in_plays_at_once_and_everyone_is_told(pair, levels_used):
    host, guest = pair
    guest.send("away", until=on(9), stand_in="amateur")
    assert (guest.update["needed_by"], guest.update["stand_ins"]) == (None, {"1": "amateur"})
    play(host, answers=6)
    assert round_of(host) > 2
    assert (set(levels_used), late(host)) == ({"amateur"}, [])
    assert (host.update["away"], host.update["stand_ins"]) == ({"1": at(9, 0)}, {"0": "rookie"})
    assert events(host, "away") == [{"type": "away", "car": 1, "until": at(9, 0)}]


def test_the_level_serves_a_driver_who_is_late(pair, go_to, levels_used):
    for player in pair:
        player.send("away", stand_in="amateur")
    assert pair[0].prompt
    go_to(at(2), *pair)
    assert (set(levels_used), late(pair[0]), events(pair[0], "away")) == ({"amateur"}, [0, 1], [])


def test_someone_who_was_late_and_then_goes_away_is_not_missing(pair, go_to):
    go_to(at(2), *pair)
    pair[1].send("away", until=on(9))
    assert pair[1].update["absent"] == [0]


def test_what_is_left_out_stays_and_only_a_change_is_told(pair, new_client):
    host, guest = pair
    guest.send("away", until=on(9))
    guest.send("away", stand_in="club")
    guest.send("away", until=on(9))
    guest.send("away", until=on(12))
    assert Guest(new_client(), host.id).update["away"] == {"1": at(12, 0)}
    for _ in range(2):
        guest.send("away", until=None)
    assert [event["until"] for event in events(guest, "away")] == [at(9, 0), at(12, 0)]
    assert (len(events(guest, "back")), guest.update["stand_ins"]) == (1, {"1": "club"})
    assert guest.update["needed_by"] == at(2)
    assert Guest(new_client(), host.id).frames == guest.frames


def test_an_absence_runs_out_by_itself(pair, go_to):
    _, guest = pair
    guest.send("away", until=on(2))
    assert 'id="come-back"' in guest.client.get("/").text
    go_to(at(2, 0), guest)
    assert (guest.update["away"], events(guest, "back")) == ({}, [{"type": "back", "car": 1}])
    home = guest.client.get("/").text
    assert "Orders due" in home
    assert 'id="come-back"' not in home


@pytest.mark.parametrize("clock", [{"round_clock": CLOCK}, {"turn_seconds": 86_400}])
def test_with_everyone_away_the_race_waits_for_the_first_to_return(client, stranger, go_to, clock):
    host, guest = started(client, stranger(), **clock)
    guest.send("away", until=on(8))
    host.send("away", until=on(20))
    go_to(at(7), host)
    assert (round_of(host), late(host), host.update["round_deadline"]) == (1, [], None)
    assert "Your turn" not in client.get("/").text
    go_to(at(8, 1), guest)
    assert (round_of(guest), late(guest), bool(guest.prompt)) == (1, [], True)
    assert guest.update["needed_by"] > at(9, 0)


def test_a_stand_in_drives_a_qualifying_lap(client, stranger, go_to):
    host, guest = started(client, stranger(), grid="timed")
    guest.send("away", until=on(9))
    assert [event["car"] for event in events(guest, "lap_time")] == [1]
    assert asked(host, guest) is host


def test_a_seats_next_holder_is_here_and_has_the_usual_stand_in(pair, stranger):
    host, guest = pair
    guest.send("away", until=on(9), stand_in="pro")
    host.send("free-seat", seat=1)
    next_holder = Guest(stranger(), host.id)
    next_holder.send(
        "join", invitation=host.client.post(f"{host.path}/invitation").json()["link"].split("#")[1]
    )
    assert (next_holder.update["away"], next_holder.update["stand_ins"]) == ({}, {"1": "rookie"})


def test_a_bad_absence_is_refused(pair, stranger, client):
    host, guest = pair
    dates = [on(1), "2027-06-01T00:00Z", "1970-01-01T00:00Z", "9999-12-31T23:59Z", "2027-03-09T00:00", "soon"]
    for field, value in [*(("until", date) for date in dates), ("stand_in", "person"), ("stand_in", "")]:
        reply = guest.attempt("away", **{field: value})
        assert (reply.status_code, reply.json()["field"]) == (422, field)
    assert Guest(stranger(), host.id).attempt("away", until=on(9)).status_code == 403
    host.answer(retire=True)
    for not_driving in (host, in_the_lobby(client)[0]):
        assert "not driving" in not_driving.attempt("away", until=on(9)).json()["error"]


def test_one_call_covers_every_race_that_someone_is_driving_in(client, stranger, go_to):
    bruno = stranger()
    (first, _), (second, retired), (third, _) = (started(client, bruno) for _ in range(3))
    play(second, answers=2)
    asked(retired).answer(retire=True)
    third.send("away", stand_in="club")
    Player.of_setup(bruno, set_up("Bruno", "Cleo"))
    in_the_lobby(bruno)
    assert set(bruno.post("/api/away", json={"until": on(9)}).json()["races"]) == {first.id, third.id}
    assert [each.stored()["away"] for each in (first, second, third)] == [
        {"1": at(9, 0)},
        {},
        {"1": at(9, 0)},
    ]
    bruno.post("/api/away", json={"until": None})
    assert [each.stored()["away"] for each in (first, third)] == [{}, {}]
    assert stranger().post("/api/away", json={"until": on(9)}).json() == {"races": []}
