import hashlib
import json
from functools import cache

import pytest
from sqlalchemy import select

from formulade.circuits.builder import build_board
from formulade.circuits.graph.strip import bare_graph
from formulade.circuits.layout import read_layout
from formulade.circuits.lookup import load_board
from formulade.store.backup import back_up, restore
from formulade.store.database import open_database
from formulade.store.tables import pictures
from formulade.web.startup.app import make_app
from tests.circuits.photos import GREEN, art, claiming, photo
from tests.web.client import AppClient
from tests.web.racing import set_up
from tests.web.test_circuits import SQUARE, file_of, save

SIZE = (600, 400)


@cache
def graph():
    """The square circuit as it would be traced: inside a picture, with cells of half the usual size."""
    whole = bare_graph(build_board(read_layout(SQUARE))).model_dump(mode="json", exclude_defaults=True)
    left, top = (min(cell["centre"][axis] for cell in whole["cells"]) - 60 for axis in (0, 1))
    for cell in whole["cells"]:
        points = [cell["centre"], *cell["outline"]]
        cell["centre"], *cell["outline"] = [[(x - left) / 2, (y - top) / 2] for x, y in points]
    return whole


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json()


def begun(client, image=None):
    return ok(client.post("/api/boards/picture?name=My_board", content=photo(image or art(SIZE))))["id"]


def traced(client):
    name = begun(client)
    assert ok(client.put(f"/api/boards/{name}?revision=1", json=graph()))["raceable"]
    return name


def race_on(client, name):
    return ok(client.post("/api/races", json=set_up("Ada", "Bruno", circuit=name)))["id"]


def season_on(client, name):
    drivers = [{"name": "Ada", "colour": "#112233"}, {"name": "Bruno", "colour": "#445566"}]
    plan = {"name": "Cup", "drivers": drivers, "rounds": [{"name": "Home", "circuit": name}]}
    return client.post("/api/seasons", json=plan)


def kept(database):
    with database.connect() as db:
        return db.execute(select(pictures)).all()


def test_an_unfinished_board_is_listed_and_shared_but_not_raced(client, stranger):
    name = begun(client)
    saved = ok(client.put(f"/api/boards/{name}", json={"name": "<b>Half", "cells": graph()["cells"][:40]}))
    assert (saved["raceable"], saved["url"]) == (False, f"/circuits/{name}/cells")
    gallery = client.get("/circuits").text
    assert "40 cells so far" in gallery
    assert "<b>Half" not in gallery
    for path in ("/new", "/time-trial", "/seasons/new"):
        assert name not in client.get(path).text
    assert "unfinished" in client.post("/api/races", json=set_up("Ada", "Bruno", circuit=name)).text
    assert season_on(client, name).status_code == 422
    copy = ok(stranger().post("/api/circuits/file", json=file_of(client, name)))
    assert file_of(client, copy["id"]) == file_of(client, name)


def test_a_draft_with_no_cells_goes_as_a_file_too(client):
    file = file_of(client, begun(client))
    assert ok(client.post("/api/circuits/file", json=file))["title"] == "My board"


def test_a_shared_file_that_was_cut_short_is_refused_as_that(client):
    file = client.get(f"/api/circuits/{begun(client)}/file").content
    assert "not valid JSON" in client.post("/api/circuits/file", content=file[:-20]).text


def test_the_review_and_playing_on_from_it_have_the_picture(client):
    race = ok(client.post("/api/races", json=set_up("Ada", "Bruno", circuit=traced(client), coach=True)))[
        "id"
    ]
    assert f"/races/{race}/picture" in client.get(f"/races/{race}/review").text
    entry = len(client.get(f"/api/races/{race}/record").json()["log"])
    again = ok(client.post(f"/api/races/{race}/review/play-on", json={"entry": entry}))
    assert client.get(f"/races/{again['id']}/picture").status_code == 200


def test_a_race_is_shown_on_the_picture_with_cells_of_the_usual_size(client):
    page = client.get(f"/races/{race_on(client, traced(client))}").text
    art = json.loads(page.partition("data-picture='")[2].partition("'")[0])
    assert (art["width"], art["height"]) == pytest.approx((1200, 800), rel=0.05)
    assert client.get(art["url"]).headers["content-type"] == "image/webp"
    assert "own-picture" not in client.get(f"/races/{race_on(client, 'monza')}").text


def test_only_a_link_opens_the_picture(client, stranger, database):
    name, other = traced(client), stranger()
    race, (row,) = race_on(client, name), kept(database)
    for link in (f"/circuits/{name}", f"/races/{race}"):
        assert other.get(f"{link}/picture").content == row.data
    assert row.digest == hashlib.sha256(row.data).hexdigest()
    for path in (f"/races/{race}", f"/api/races/{race}/record", f"/api/circuits/{name}/file", "/circuits"):
        assert row.key not in client.get(path).text
    assert name not in other.get("/circuits").text + other.get(f"/races/{race}").text

    record = client.get(f"/api/races/{race}/record").json()
    for known in (row.digest, row.digest[:32], row.key):
        claim = {"picture": {"key": known, "digest": known, "width": 600, "height": 400}}
        board = record["board"] | claim
        forged = [
            f"/circuits/{known}",
            f"/races/{known}",
            f"/circuits/{ok(other.post('/api/boards', json={**graph(), 'extra': claim}))['id']}",
            f"/circuits/{ok(other.post('/api/circuits/file', json=board))['id']}",
            f"/races/{ok(other.post('/api/records', json={**record, 'board': board}))['id']}",
        ]
        forged += [f"/races/{race_on(other, link.rpartition('/')[2])}" for link in forged[2:4]]
        assert {other.get(f"{link}/picture").status_code for link in forged} <= {404, 422}


def test_a_browser_keeps_the_picture_only_while_its_link_lasts(client):
    path = f"/circuits/{(name := begun(client))}/picture"
    first = client.get(path)
    again = {"If-None-Match": first.headers["etag"]}
    assert first.headers["cache-control"] == "private, no-cache"
    assert client.get(path, headers=again).status_code == 304
    client.put(f"/api/boards/{name}/picture?turn=180")
    assert client.get(path, headers=again).status_code == 200
    client.delete(f"/api/circuits/{name}")
    assert client.get(path, headers=again).status_code == 404


def test_copies_and_shared_files_have_the_picture_which_is_stored_once(client, stranger, database):
    name, other = traced(client), stranger()
    copy = ok(client.post(f"/api/boards?source={name}", json=graph()))
    shared = ok(other.post("/api/circuits/file", json=file_of(client, name)))
    (row,) = kept(database)
    assert (copy["title"], shared["picture"]["width"]) == ("Square (copy)", 600)
    assert other.get(f"/races/{race_on(other, shared['id'])}/picture").content == row.data
    client.delete(f"/api/circuits/{name}")
    assert client.get(copy["picture"]["url"]).content == row.data


@pytest.mark.parametrize("last", ["race", "season"])
def test_a_race_or_a_championship_keeps_the_picture_until_it_is_deleted(client, database, last):
    name = traced(client)
    holder = race_on(client, name) if last == "race" else ok(season_on(client, name))["id"]
    client.delete(f"/api/circuits/{name}")
    race = ok(client.post(f"/api/{last}s/{holder}/{'again' if last == 'race' else 'rounds/1/race'}"))["id"]
    assert client.get(f"/races/{race}/picture").status_code == 200
    client.delete(f"/api/races/{race}")
    assert len(kept(database)) == 1
    client.delete(f"/api/{last}s/{holder}")
    assert kept(database) == []


def test_a_record_has_no_picture_and_a_shared_file_opens_as_a_board(client, tmp_path):
    name = traced(client)
    record = client.get(f"/api/races/{race_on(client, name)}/record").json()
    assert "picture" not in record["board"]
    assert "own-picture" not in client.get(ok(client.post("/api/records", json=record))["url"]).text
    (file := tmp_path / "shared.json").write_text(json.dumps(file_of(client, name)))
    assert load_board(file).document == record["board"]


def test_a_sharper_scan_takes_the_old_ones_place_and_a_wrong_one_is_refused(client, database):
    path = f"/api/boards/{traced(client)}/picture"
    assert "outside this picture" in client.put(path, content=photo(art((100, 300)))).text
    assert client.put(f"{path}?revision=1", content=photo(art((900, 600)))).status_code == 409
    sharper = ok(client.put(f"{path}?revision=2", content=photo(art((1200, 800)))))
    assert (sharper["picture"]["width"], sharper["raceable"], len(kept(database))) == (600, True, 1)
    assert (ok(client.delete(path))["picture"], kept(database)) == (None, [])
    assert client.put(f"/api/boards/{save(client)}/picture", content=photo()).status_code == 422


def test_the_stored_picture_can_be_straightened(client):
    path = f"/api/boards/{begun(client)}/picture"
    cut = ok(client.put(f"{path}?corners=0,0,0.5,0,0.5,1,0,1"))["picture"]
    assert (cut["width"], cut["height"]) == (300, 400)
    for wrong in ("corners=0,0,1,1", "corners=0,0,1,0,1,1,0,nan", "corners=a", "turn=45"):
        assert client.put(f"{path}?{wrong}").status_code == 422


def test_past_a_limit_nothing_is_stored(client, database, monkeypatch):
    assert "80 million" in client.post("/api/boards/picture", content=claiming(60_000, 60_000)).text
    assert client.post("/api/boards/picture", content=bytes(25_000_001)).status_code == 413
    monkeypatch.setattr("formulade.store.pictures.MOST_PICTURES", 1)
    name, bare = begun(client), ok(client.post("/api/boards", json={}))["id"]
    another = photo(art(top_left=GREEN))
    assert "the limit" in client.post("/api/boards/picture", content=another).text
    assert "the limit" in client.put(f"/api/boards/{bare}/picture", content=another).text
    assert client.put(f"/api/boards/{name}/picture", content=another).status_code == 200
    assert len(kept(database)) == 1


def test_a_championship_keeps_its_copy_while_the_circuit_is_unfinished_again(client):
    name = traced(client)
    season = ok(season_on(client, name))["id"]
    assert not ok(client.put(f"/api/boards/{name}", json={**graph(), "grid": []}))["raceable"]
    for page in ("", "/edit"):
        assert client.get(f"/seasons/{season}{page}").status_code == 200
    assert client.post(f"/api/seasons/{season}/rounds/1/race").status_code == 201


def test_a_backup_has_the_picture(tmp_path):
    def served(place):
        return AppClient(make_app(open_database(tmp_path / place)))

    path = f"/circuits/{begun(before := served('old'))}/picture"
    assert back_up(tmp_path / "old", tmp_path / "backup")["pictures"] == 1
    restore(tmp_path / "backup", tmp_path / "new")
    after = served("new")
    assert after.get(path).content == before.get(path).content
    for client in before, after:
        client.app.state.database.dispose()


def test_corners_with_no_name_are_numbered_in_their_owners_language(client):
    client.put("/api/language/fr")
    unnamed = graph() | {"corners": {key: {"stops": 1} for key in graph()["corners"]}}
    checked = ok(client.post("/api/boards/check", json=unnamed))
    assert checked["corners"][checked["order"][0]]["name"] == "Virage 1"
    assert (
        "Virage 1" in client.get(f"/circuits/{ok(client.post('/api/boards', json=unnamed))['id']}.svg").text
    )
