"""The companion's seats, storage and sockets. Its rules are tested in tests/cardboard."""

import pytest
from sqlalchemy import func, select
from starlette.websockets import WebSocketDisconnect

from formulade.errors import StaleError
from formulade.store.tables import documents
from tests.web.cardboard_night import CardboardNight
from tests.web.test_online_seasons import League


@pytest.fixture
def night(client):
    return CardboardNight(client, turn_seconds=60)


@pytest.fixture
def drivers(night, stranger):
    """Bruno and Cleo, each on a phone. Round 1 is over."""
    phones = [stranger(), stranger()]
    for seat, phone in enumerate(phones):
        assert night.join(phone, seat).json()["mine"] == [seat]
    night.do("start")
    night.play(3)
    return phones


def test_a_double_tap_is_refused_but_two_drivers_may_tap_at_once(night, drivers):
    (bruno, cleo), seen = drivers, night.view()["seen"]
    assert night.send("debris", cleo, seen, seat=1).status_code == 200
    assert night.send("debris", cleo, seen, seat=1).status_code == 409
    assert night.send("overshoot", bruno, seen, seat=0, cells=1).status_code == 200
    assert night.send("undo", seen=seen).status_code == 409
    assert night.send("undo", seen=seen + 9).status_code == 409
    assert night.view()["seen"] == seen + 2


def test_a_driver_may_do_only_what_is_theirs(night, drivers, stranger):
    bruno, cleo = drivers
    assert [bool(car["offers"]) for car in night.view(bruno)["cars"]] == [True, False, False]
    night.do("order", cleo, seats=[0, 2, 1])
    assert night.do("gear", bruno, seat=0, gear=2)["may_undo"]
    for kind, fields in (("undo", {}), ("retire", {"seat": 0}), ("correct", {"seat": 1, "gear": 6})):
        assert night.send(kind, cleo, **fields).status_code == 403
    assert night.send("order", stranger(), seats=[0, 1, 2]).status_code == 403
    assert night.do("undo", bruno)["awaited"]["kind"] == "gear"
    night.do("retire", seat=2)
    night.do("retire", cleo, seat=1)
    assert night.send("order", cleo, seats=[0, 2, 1]).status_code == 403
    assert night.do("retire", bruno, seat=0)["stage"] == "over"
    assert night.send("undo", bruno).status_code == 403


def test_a_finish_whose_result_cannot_be_stored_is_not_stored_either(night, drivers, monkeypatch):
    def refuse(*_):
        raise StaleError("No.")

    monkeypatch.setattr("formulade.library.race_endings.cardboard_finished", refuse)
    night.do("retire", seat=0)
    seen = night.do("retire", seat=1)["seen"]
    assert night.send("retire", seat=2).status_code == 409
    assert (night.view()["stage"], len(night.host.get(f"{night.path}/log").json())) == ("race", seen)


def test_a_seat_has_one_holder_who_is_a_host_only_while_they_hold_it(night, drivers):
    bruno, cleo = drivers
    assert night.join(cleo, 0).status_code == 409
    assert night.join(cleo, 3).status_code == 422
    night.host.post(f"{night.path}/host", json={"seat": 0})
    assert night.do("correct", bruno, seat=1, gear=3)["host_seats"] == [0]
    assert bruno.delete(night.path).status_code == 403
    night.host.post(f"{night.path}/free-seat", json={"seat": 0})
    assert not night.view(bruno)["host"]
    assert night.join(cleo, 0).json()["mine"] == [0, 1]


def test_one_persons_two_cars_are_taken_together(client, stranger):
    seats = [{"name": name, "colour": "#e0262d", "pair": 1} for name in ("Ada", "Ada II")]
    seats[1]["second"] = True
    assert CardboardNight(client, seats=seats).join(stranger(), 1).json()["mine"] == [0, 1]


@pytest.mark.parametrize(
    "action",
    [
        {"type": "fly"},
        {"type": "retire", "seat": 3},
        {"type": "gear", "seat": 0, "gear": 4},
        {"type": "gear", "seat": 1, "gear": 1},
        {"type": "roll", "seat": 0, "purpose": "engine"},
        {"type": "order", "seats": [0, 0, 1]},
        {"type": "touch", "seat": 0, "cars": [0, 7]},
        {"type": "crash", "seat": 0, "reason": "rear_end", "other": 8},
        {"type": "overshoot", "seat": 0, "cells": 5},
        {"type": "build", "seat": 0, "build": {}},
    ],
)
def test_an_impossible_action_is_refused_and_stores_nothing(client, action):
    night = CardboardNight(client)
    night.do("start")
    night.play(3)
    before = night.view()
    reply = client.post(f"{night.path}/actions", json={"seen": before["seen"], "action": action})
    assert (reply.status_code, night.view()) == (422, before)


def test_another_server_replays_the_pages_of_the_log_and_both_go_on(client, new_client, monkeypatch):
    monkeypatch.setattr("formulade.library.companions._PAGE", 4)
    night, other = CardboardNight(client), new_client()
    night.do("start")
    night.play(3)
    for by in (other, client, other):
        night.do("gear", by, seat=0, gear=2)
        night.do("roll", by, seat=0, purpose="gear")
        assert night.view(other) == night.view()
        night.do("undo", by)
        night.do("undo", by)
    assert len(other.get(f"{night.path}/log").json()) == night.view()["seen"] == 22


def test_screens_hear_of_each_change_from_any_server_and_of_the_deletion(client, new_client, night):
    with client.websocket_connect(f"ws://127.0.0.1{night.path}/live") as socket:
        assert socket.receive_json()["stage"] == "grid"
        night.do("start")
        assert socket.receive_json()["timer"]["seconds"] == 60
        night.do("timer", new_client())
        assert socket.receive_json()["timer"] is None
        client.delete(night.path)
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 4404


def test_it_is_listed_for_its_people_and_deleting_leaves_nothing(night, drivers, stranger, database):
    listed = [by.get("/api/cardboard").json() for by in (night.host, drivers[0], stranger())]
    assert [[(each["round"], each["host"]) for each in own] for own in listed] == [
        [(2, True)],
        [(2, False)],
        [],
    ]
    night.host.delete(night.path)
    with database.connect() as db:
        assert db.scalar(select(func.count()).select_from(documents)) == 0


def test_a_full_log_is_refused(night, monkeypatch):
    monkeypatch.setattr("formulade.live.cardboard_table.MOST_ACTIONS", 1)
    night.do("start")
    assert "at most 1 actions" in night.send("undo").json()["error"]


def test_a_co_organiser_hosts_the_championships_table_for_as_long_as_they_are_one(client, stranger):
    league, bruno = League.of_plan(client, driver="person"), stranger()
    league.join(bruno, "Bruno")
    night = CardboardNight(client, client.post(f"/api{league.url}/rounds/1/cardboard"))
    assert not night.view(bruno)["host"]
    client.post(path := f"/api{league.url}/organisers", json={"name": "Bruno"})
    assert night.do("weather", bruno, weather="rain")["raining"]
    client.delete(path, params={"name": "Bruno"})
    assert night.send("undo", bruno).status_code == 403
