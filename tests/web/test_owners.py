"""Each visitor's seasons, circuits, presets and bests are their own."""

import hashlib
import json
import re

import pytest
from sqlalchemy import create_engine, text

from formulade.circuits.lookup import built_in
from formulade.library.bests import course
from formulade.store.database import migrate, open_database
from formulade.store.documents import MOST_OWNED
from formulade.store.keys import Keys, new_token
from formulade.web.startup.app import make_app
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.racing import Player, set_up
from tests.web.test_circuits import SQUARE, save
from tests.web.test_seasons import Organiser, plan
from tests.web.test_trials import finish_a_lap, ghost_for

PRESET = {"name": "Club", "options": {}}


def bests_of(client):
    return re.findall(r'data-delete="(/api/bests/\w+)"', client.get("/time-trial").text)


def test_a_season_is_seen_by_its_link_without_controls_and_all_time_tables_stay_apart(client, stranger):
    mine, theirs = Organiser.of_plan(client), Organiser.of_plan(other := stranger())
    mine.enter(1, "Ada")
    theirs.enter(1, "Cleo", "Ada")
    listed = other.get("/seasons").text
    assert mine.id not in listed
    assert re.findall(r'class="points">(\d+)<', listed) == ["10", "6"]
    for control in ("data-delete", "data-post", "/edit", "/line-up", '/result"'):
        assert control in mine.page()
        assert control not in other.get(mine.url).text


def test_a_circuit_is_raced_and_copied_by_its_link(client, stranger):
    name, other = save(client), stranger()
    for path in ("/circuits", "/new", "/time-trial", "/seasons/new"):
        assert name not in other.get(path).text
    assert other.get(f"/new?circuit={name}").text.split('name="circuit" value="')[1].startswith(name)
    assert "Edit a copy" in other.get(f"/circuits/{name}/view").text
    assert '"revision":null' in other.get(f"/circuits/{name}/edit").text
    assert '"revision":1' in client.get(f"/circuits/{name}/edit").text
    assert other.post("/api/races", json=set_up("Ada", "Bruno", circuit=name)).status_code == 201
    assert "Square" in Organiser.of_plan(other, rounds=[{"name": "Away", "circuit": name}]).page("/edit")


def test_two_people_may_use_one_name_for_a_preset(client, stranger):
    other = stranger()
    made = [each.post("/api/presets", json=PRESET).json() for each in (client, other)]
    assert [each.get("/api/presets").json() for each in (client, other)] == [made[:1], made[1:]]


@pytest.mark.parametrize(
    ("kind", "body"), [("season", plan()), ("circuit", SQUARE), ("preset", {**PRESET, "name": "Two"})]
)
def test_the_cap_is_for_each_person(client, stranger, monkeypatch, kind, body):
    monkeypatch.setitem(MOST_OWNED, kind, 1)
    first = client.post(path := f"/api/{kind}s", json={**body, "name": "One"}).json()
    assert "You have 1 of these" in client.post(path, json=body).json()["error"]
    assert stranger().post(path, json=body).status_code == 201
    client.delete(f"{path}/{first['id']}")
    assert client.post(path, json=body).status_code == 201


def test_bests_have_a_cap_and_can_be_deleted(client, new_client, monkeypatch):
    monkeypatch.setitem(MOST_OWNED, "best", 1)
    lap = finish_a_lap(client)
    assert client.post("/api/time-trials", json={"circuit": "monza", "name": "Bruno"}).status_code == 422
    assert ghost_for(client, "Ada")
    client.delete(bests_of(client)[0])
    new_client().get(lap.path)
    assert bests_of(client) == []


def test_nobody_elses_lap_reaches_my_bests(client, stranger):
    lap, other = finish_a_lap(client), stranger()
    ghost = ghost_for(client, "Ada")
    assert ghost_for(other, "Ada") is None
    record = lap.record()
    Player.of_record(other, {**record, "clock": [0] * len(record["clock"]), "trial": True})
    assert bests_of(other) == []
    finish_a_lap(other)
    assert len({*bests_of(client), *bests_of(other)}) == 2
    assert ghost_for(client, "Ada") == ghost


def test_no_copy_of_a_race_scores_in_the_season(client, stranger):
    club, other = Organiser.of_plan(client), stranger()
    race = Player(client, club.start(1))
    race.watch_to_the_end()
    waiting = {"id": club.id, "name": "Club", "round": 2}
    record, before = race.record(), club.season
    record["weekend"]["setup"]["season"] = waiting
    choice = next(n for n, entry in enumerate(record["log"]) if "move" in entry)
    copies = [
        other.post("/api/records", json={**record, "season": waiting}),
        other.post(f"{race.path}/again"),
        other.post(f"{race.path}/review/play-on", json={"entry": choice}),
    ]
    races = client.app.state.races
    for made in copies:
        assert races.game(Player(other, made).id).weekend.setup.season is None
    assert other.post("/api/races", json=set_up("Ada", "Bruno", season=waiting)).status_code == 422

    # Even a race that did carry the link would not count.
    weekend = races.game(race.id).weekend
    setup = weekend.setup.model_copy(update={"season": weekend.setup.season.model_copy(update=waiting)})
    forged = races.create(weekend.board, setup, owner="someone")
    while not races.game(forged).over:
        assert races.runner.wake(forged).result() is None
    assert club.season == before


def test_what_was_stored_before_owners_is_the_operators(tmp_path):
    monza = course(built_in("monza"))
    lap = {"score": 30, "rolls": 30, "wear": 0, "minutes": 0, "milliseconds": 900, "paths": []}
    card = {"title": "Old ring", "thumbnail": "", "cells": 90, "corners": 2, "stops": 3, "rain": 0}
    preset = hashlib.sha256(b"club").hexdigest()[:16]
    stored = {
        ("season", "5ea5"): plan(name="Old league"),
        ("circuit", "c19c"): {"layout": SQUARE, "card": card, "board": "{}"},
        ("preset", preset): PRESET,
        ("best", hashlib.sha256(f"{monza}/ada".encode()).hexdigest()): {
            **lap,
            "circuit": "Monza",
            "course": monza,
            "name": "Ada",
            "race": "gone",
        },
    }
    old = create_engine(f"sqlite:///{tmp_path / 'formulade.sqlite'}")
    with old.begin() as db:
        migrate(db, "0002")
        for (kind, key), content in stored.items():
            row = {"kind": kind, "id": key, "content": json.dumps(content)}
            db.execute(text("INSERT INTO documents VALUES (:kind, :id, 1, 0, :content)"), row)
    old.dispose()

    database = open_database(tmp_path)
    app = make_app(database)
    operator, other = (
        AppClient(app, headers=bearer(token)) for token in (Keys(database).for_operator(), new_token())
    )
    lists = {"/seasons": "Old league", "/circuits": "Old ring", "/api/presets": "Club", "/time-trial": "Ada"}
    for path, name in lists.items():
        assert (name in operator.get(path).text, name in other.get(path).text) == (True, False)
    assert ghost_for(operator, "Ada")["score"] == 30
    assert operator.post("/api/presets", json=PRESET).status_code == 422
    (preset,) = (each["id"] for each in operator.get("/api/presets").json())
    assert operator.put(f"/api/presets/{preset}", json=PRESET).is_success
    best = bests_of(operator)[0].rpartition("/")[2]
    for kind, key in [("season", "5ea5"), ("circuit", "c19c"), ("preset", preset), ("best", best)]:
        assert [each.delete(f"/api/{kind}s/{key}").status_code for each in (other, operator)] == [403, 204]
    database.dispose()
