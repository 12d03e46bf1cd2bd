from benchmarks.clicks import sensible_answer
from tests.web.racing import Player


def drive_a_lap(client, name="Ada"):
    player = Player(client, client.post("/api/time-trials", json={"circuit": "monza", "name": name}))
    player.answer(ready=True)
    while player.prompt:
        player.answer(**sensible_answer(player.prompt))
    return player


def finish_a_lap(client, name="Ada"):
    return next(p for p in (drive_a_lap(client, name) for _ in range(50)) if not p.car(0)["timing"]["out"])


def ghost_for(client, name):
    player = Player(client, client.post("/api/time-trials", json={"circuit": "monza", "name": name}))
    return player.frames[0]["changes"]["ghost"]


def test_the_best_lap_is_kept_and_becomes_the_ghost(client, new_client):
    laps = [finish_a_lap(client) for _ in range(3)]
    best = min((p.car(0)["timing"]["score"], p.car(0)["timing"]["milliseconds"]) for p in laps)
    for lap in laps:
        client.delete(lap.path)
    ghost = ghost_for(new_client(), "ADA")
    assert (ghost["score"], ghost["milliseconds"]) == best
    assert ghost_for(client, "Bruno") is None


def test_a_name_stays_text_among_the_bests(client):
    finish_a_lap(client, "<i>Ada</i>")
    assert "&lt;i&gt;Ada&lt;/i&gt;" in client.get("/time-trial").text


def test_a_trial_is_a_one_car_record_and_is_never_a_bots(client):
    player = Player(client, client.post("/api/time-trials", json={"circuit": "monza", "name": "Ada"}))
    assert "can't be handed" in player.attempt("driver", seat=0, driver="club").json()["error"]
    record = finish_a_lap(client).record()
    assert (len(record["cars"]), len(record["clock"])) == (1, len(record["log"]))
    assert Player.of_record(client, record).update["over"]


def test_the_stopwatch_survives_a_reload_and_a_restart(client, new_client, monkeypatch):
    clock = {"now": 5_000_000}
    monkeypatch.setattr("formulade.live.races.time.time_ns", lambda: clock["now"] * 1_000_000)
    player = Player(client, client.post("/api/time-trials", json={"circuit": "monza", "name": "Ada"}))
    player.answer(ready=True)
    clock["now"] += 1_000
    assert player.attempt("shown").json() == {"milliseconds": 0}
    clock["now"] += 30_000
    assert player.attempt("shown").json() == {"milliseconds": 30_000}
    player.client = new_client()
    assert player.attempt("shown").json() == {"milliseconds": 27_000}
