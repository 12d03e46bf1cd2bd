import json
import math

import pytest

from formulade.circuits import builtin
from formulade.store.judgings import Judgings
from tests.web.racing import Player, set_up

SQUARE = {
    "format": 1,
    "name": "Square",
    "lap": 90,
    "points": [[0, 0, 70], [900, 0, 70], [900, 500, 70], [0, 500]],
    "line": 0.65,
    "pit_side": "right",
    "corners": [{"name": "First", "at": 1, "stops": 1}, {"name": "Last", "at": 3, "stops": 2}],
}
CROWDED = {**SQUARE, "corners": [*SQUARE["corners"], {"name": "Extra", "at": 1.05, "stops": 1}]}


def save(client, layout=SQUARE):
    reply = client.post("/api/circuits", json=layout)
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def file_of(client, name):
    return client.get(f"/api/circuits/{name}/file").json()


def test_a_saved_circuit_is_offered_and_raced_everywhere(client):
    name = save(client, {**SQUARE, "name": "<b>Square</b>"})
    for path in ("/circuits", "/new", "/time-trial", "/seasons/new", f"/circuits/{name}/edit"):
        text = client.get(path).text
        assert name in text
        assert "<b>Square" not in text
    assert client.post("/api/races", json=set_up("Ada", "Bruno", circuit=name)).status_code == 201
    assert client.post("/api/time-trials", json={"circuit": name, "name": "Ada"}).status_code == 201
    drivers = [{"name": "Ada", "colour": "#112233"}, {"name": "Bruno", "colour": "#445566"}]
    plan = {"name": "Cup", "drivers": drivers, "rounds": [{"name": "Home", "circuit": name}]}
    season = client.post("/api/seasons", json=plan).json()["id"]
    assert client.post(f"/api/seasons/{season}/rounds/1/race").status_code == 201


def test_editing_or_deleting_a_circuit_leaves_its_races_alone(client, new_client):
    name = save(client)
    race = client.post("/api/races", json=set_up("Ada", "Bruno", circuit=name)).json()["id"]
    record = client.get(f"/api/races/{race}/record").json()
    assert client.put(f"/api/circuits/{name}?revision=1", json={**SQUARE, "lap": 120}).status_code == 200
    assert "120 cells" in client.get("/circuits").text
    assert new_client().get(f"/api/races/{race}/record").json() == record
    assert client.delete(f"/api/circuits/{name}").status_code == 204
    assert name not in client.get("/circuits").text
    assert new_client().get(f"/api/races/{race}/record").json() == record


def test_a_stale_or_unsound_save_changes_nothing(client):
    name = save(client)
    client.put(f"/api/circuits/{name}?revision=1", json={**SQUARE, "lap": 100})
    assert client.put(f"/api/circuits/{name}?revision=1", json=SQUARE).status_code == 409
    assert "Extra" in client.put(f"/api/circuits/{name}?revision=2", json=CROWDED).json()["error"]
    assert file_of(client, name)["lap"] == 100


def test_a_built_in_circuit_is_only_copied(client):
    assert "Monza (copy)" in client.get("/circuits/monza/edit").text
    assert "built-in" in client.put("/api/circuits/monza", json=SQUARE).json()["error"]
    assert "built-in" in client.delete("/api/circuits/Monza").json()["error"]


def test_each_copy_has_a_name_of_its_own(client):
    def copy(name):
        return client.post("/api/circuits?copy=true", json={**SQUARE, "name": name}).json()["title"]

    long = "The longest name that a circuit may have"
    assert [copy(long), copy(long)] == [long, "The longest name that a circuit m (copy)"]
    assert [copy("Monza"), copy("Monza (copy)")] == ["Monza (copy)", "Monza (copy 2)"]
    assert "Monza (copy 3)" in client.get("/circuits/monza/edit").text


def test_a_link_to_a_deleted_circuit_gets_a_plain_sentence(client, stranger):
    name = save(client)
    client.delete(f"/api/circuits/{name}")
    for page in ("view", "edit", "print"):
        reply = stranger().get(f"/circuits/{name}/{page}")
        assert (reply.status_code, name in reply.text) == (404, False)
        assert "This circuit is no longer here" in reply.text


@pytest.mark.parametrize("layout", [CROWDED, {**SQUARE, "corners": [SQUARE["corners"][0]] * 2}])
def test_a_shared_file_with_a_problem_is_handed_back_to_be_mended(client, layout):
    assert client.post("/api/circuits/file", json=layout).json()["layout"]["corners"] == layout["corners"]
    assert "Your circuits" not in client.get("/circuits").text


def test_a_shared_file_comes_back_as_the_same_circuit(client):
    shared = client.get("/api/circuits/suzuka/file").content
    assert len(shared) < 3000
    name = client.post("/api/circuits/file", content=shared).json()["id"]
    assert client.get(f"/api/circuits/{name}/file").content == shared


def test_a_board_is_taken_only_if_sound(client):
    board = builtin.board_document("monza")
    name = client.post("/api/circuits/file", json=board).json()["id"]
    assert file_of(client, name)["grid"] == board["grid"]
    assert "no centre line" in client.get(f"/circuits/{name}/edit").text
    first, *others = board["cells"]
    stray = {**first, "id": "stray", "touches": []}
    assert (
        client.post("/api/circuits/file", json={**board, "cells": [first, *others, stray]}).status_code == 422
    )


@pytest.mark.parametrize("content", [b'{"cells": 3}', b'{"format": 1, "points": 3}'])
def test_a_file_that_is_no_circuit_is_refused(client, content):
    assert client.post("/api/circuits/file", content=content).status_code == 422
    assert "Your circuits" not in client.get("/circuits").text


@pytest.mark.parametrize("content", [b"", b"no loop here", b"[1, 2]", b"\x89\0\0"])
def test_any_other_file_is_left_to_the_outlines_preview(client, content):
    assert client.post("/api/circuits/file", content=content).json() == {"outline": True}
    assert client.post("/api/outlines/read", content=content).status_code == 422
    assert "Your circuits" not in client.get("/circuits").text


def test_a_file_may_be_10_mb(client):
    def send(size):
        return client.post("/api/circuits/file", content=json.dumps(SQUARE).ljust(size)).json()

    assert send(10_000_000)["title"] == "Square"
    assert "10 MB" in send(10_000_001)["error"]


def test_a_draft_has_its_cells_and_says_where_the_problems_are(client):
    assert client.post("/api/circuits/draft", json=SQUARE).json()["problems"] == []
    draft = client.post("/api/circuits/draft", json=CROWDED).json()
    (problem,) = draft["problems"]
    assert "Extra" in problem["text"]
    assert math.dist([each / draft["scale"] for each in problem["at"]], [900, 0]) < 100
    assert {kind for kind, _ in draft["layers"]} == {"straight", "bend", "grid", "pit"}


def test_the_bots_report_adds_up(client):
    report = client.post("/api/circuits/report", json=SQUARE).json()
    assert report["starters"] == 30
    assert 5 < report["rounds"] < 20
    by_corner = sum(count for _, count in report["corners"])
    assert sum(count for _, _, count in report["overshoots"]) == by_corner > 0


def test_a_test_drive_is_alone_and_saves_no_circuit(client):
    race = client.post("/api/circuits/test-drive", json=SQUARE).json()["id"]
    assert client.get(f"/api/races/{race}").json()["prompt"]
    assert len(client.get(f"/api/races/{race}/record").json()["cars"]) == 1
    assert "Your circuits" not in client.get("/circuits").text


def test_a_test_drive_takes_the_place_of_ones_own_last(client, stranger):
    def drive(visitor, last):
        return visitor.post(f"/api/circuits/test-drive?last={last}", json=SQUARE).json()["id"]

    first = drive(client, "gone")
    second = drive(client, first)
    drive(stranger(), second)
    home = client.get("/").text
    assert (first in home, second in home) == (False, True)
    trial = client.post("/api/time-trials", json={"circuit": "monza", "name": "Ada"})
    for other in (trial.json()["id"], client.post("/api/races", json=set_up("Ada", "Bruno")).json()["id"]):
        drive(client, other)
        assert client.get(f"/api/races/{other}").is_success


def test_a_test_drive_is_neither_rated_nor_judged(client, database):
    alone = Player(client, client.post("/api/circuits/test-drive", json=SQUARE))
    alone.move()
    alone.answer(retire=True)
    assert (alone.update["over"], alone.update["unrated"]) == (True, "trial")
    assert Judgings(database).drivers(alone.id) == {}
