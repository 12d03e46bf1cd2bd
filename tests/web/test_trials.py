import re
from types import SimpleNamespace

from benchmarks.clicks import sensible_answer
from formulade.store.documents import MOST_OWNED
from tests.web.racing import Player


def begin_a_lap(client, name="Ada"):
    return Player(client, client.post("/api/time-trials", json={"circuit": "monza", "name": name}))


def drive(player):
    player.answer(ready=True)
    while player.prompt:
        player.answer(**sensible_answer(player.prompt))
    return player


def finish_a_lap(client, name="Ada"):
    laps = (drive(begin_a_lap(client, name)) for _ in range(50))
    return next(lap for lap in laps if not lap.car(0)["timing"]["out"])


def ghost_for(client, name):
    return begin_a_lap(client, name).frames[0]["changes"]["ghost"]


def test_the_best_lap_is_kept_and_becomes_the_ghost(client, new_client):
    laps = [finish_a_lap(client) for _ in range(3)]
    best = min((p.car(0)["timing"]["score"], p.car(0)["timing"]["milliseconds"]) for p in laps)
    for lap in laps:
        client.delete(lap.path)
    ghost = ghost_for(new_client(), "ADA")
    assert (ghost["score"], ghost["milliseconds"]) == best
    assert ghost_for(client, "Bruno") is None


def time_of(player):
    return {part: player.car(0)["timing"][part] for part in ("score", "milliseconds")}


def verdict(client, player):
    return client.get(f"/api/time-trials/{player.id}/best").json()


def delete_the_best(client):
    assert client.delete(re.search('/api/bests/[^"]+', client.get("/time-trial").text)[0]).is_success


def test_the_next_best_lap_takes_the_place_of_a_deleted_best(client, new_client):
    laps = sorted((finish_a_lap(client) for _ in range(3)), key=lambda lap: tuple(time_of(lap).values()))
    assert verdict(client, laps[0]) == {"best": time_of(laps[0]), "this_lap": True}
    delete_the_best(client)
    assert client.get(laps[0].path).status_code == 404
    restarted = new_client()
    assert restarted.get(f"/races/{laps[2].id}").is_success
    assert verdict(restarted, laps[2]) == {"best": time_of(laps[1]), "this_lap": False}


def test_a_best_outlives_its_lap_and_no_longer_links_to_it(client):
    lap = finish_a_lap(client)
    assert lap.id in client.get("/time-trial").text
    client.delete(lap.path)
    page = client.get("/time-trial").text
    assert lap.id not in page
    assert "its lap was deleted" in page
    delete_the_best(client)
    assert "No lap yet" in client.get("/time-trial").text


def test_a_trial_opened_from_a_record_sets_no_best(client, stranger):
    opened = Player.of_record(other := stranger(), finish_a_lap(client).record())
    assert opened.update["over"]
    assert verdict(other, opened) == {"best": None, "this_lap": False}
    assert other.post(f"/api/time-trials/{opened.id}/again").status_code == 201


def test_a_best_past_the_limit_is_refused_before_the_lap_and_never_after_it(client, monkeypatch):
    monkeypatch.setitem(MOST_OWNED, "best", 1)
    begun = [begin_a_lap(client, "Bruno") for _ in range(5)]
    finish_a_lap(client)
    refused = client.post("/api/time-trials", json={"circuit": "monza", "name": "Cleo"})
    assert "1 personal bests, which is the limit" in refused.json()["error"]
    assert ghost_for(client, "Ada")
    assert any(verdict(client, drive(lap))["this_lap"] for lap in begun)


def test_a_name_stays_text_among_the_bests(client):
    finish_a_lap(client, "<i>Ada</i>")
    assert "&lt;i&gt;Ada&lt;/i&gt;" in client.get("/time-trial").text


def test_a_trial_is_a_one_car_record_and_is_never_a_bots(client):
    player = begin_a_lap(client)
    assert "can't be handed" in player.attempt("driver", seat=0, driver="club").json()["error"]
    record = finish_a_lap(client).record()
    assert (len(record["cars"]), len(record["clock"])) == (1, len(record["log"]))
    assert Player.of_record(client, record).update["over"]


def test_the_stopwatch_survives_a_reload_and_leaves_out_a_restart(client, new_client, monkeypatch):
    clock = {"now": 5_000_000}
    monkeypatch.setattr("formulade.live.race.time", SimpleNamespace(time_ns=lambda: clock["now"] * 10**6))
    player = begin_a_lap(client)
    player.answer(ready=True)
    clock["now"] += 1_000
    assert player.attempt("shown").json() == {"milliseconds": 0}
    clock["now"] += 30_000
    assert player.attempt("shown").json() == {"milliseconds": 30_000}
    player.client = new_client()
    assert player.attempt("shown").json() == {"milliseconds": 0}
