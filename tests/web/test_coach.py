import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from formulade import new_race
from formulade.records.writer import record_of
from formulade.web.routes import review
from tests.bots.studies import driven
from tests.web.racing import Player, mid_race, set_up


def test_advice_depends_on_the_position_and_not_on_the_seed(client):
    first, second = (Player.of_record(client, mid_race()) for _ in range(2))
    stored = first.stored()
    advice = client.get(f"{first.path}/advice").json()
    assert [each["answer"] for each in advice["ranking"]] == [{"gear": 3}, {"gear": 2}, {"gear": 1}]
    assert client.get(f"{second.path}/advice").json() == advice
    assert first.stored() == stored


def test_a_race_without_the_coach_is_closed_to_it_until_the_end(client, new_client):
    player = Player.of_setup(client, set_up("Ada", "Bruno", coach=False))
    copy = Player.of_record(client, player.record())
    from_a_position = Player.of_record(client, mid_race(coach=False))
    restarted = new_client()
    for race in (player, copy, from_a_position):
        for refusal in (
            restarted.get(f"{race.path}/advice"),
            restarted.get(f"{race.path}/review"),
            restarted.get(f"/races/{race.id}/review"),
            restarted.post(f"{race.path}/review/play-on", json={"entry": 0}),
        ):
            assert (refusal.status_code, "without the coach" in refusal.text) == (422, True)
    player.answer(retire=True)
    player.answer(retire=True)
    assert [each["fate"] for each in client.get(f"{player.path}/review").json()["drivers"]] == ["retired"] * 2
    assert f"/races/{player.id}/review" in client.get("/").text


def test_qualifying_has_no_coach_and_no_review(client):
    player = Player.of_setup(client, set_up("Ada", "Bruno", grid="timed"))
    player.answer(ready=True)
    assert player.prompt["kind"] in ("gear", "move")
    assert "no choice" in client.get(f"{player.path}/advice").json()["error"]
    assert "has started" in client.get(f"{player.path}/review").json()["error"]


@pytest.fixture
def finished(client):
    record = record_of(driven(new_race("monza", ["Ada", "Bruno"], laps=1), seed=1, slips=0.3))
    for car in record["cars"]:
        car["driver"] = "club"
    return Player.of_record(client, record)


def test_playing_on_makes_a_new_race_with_fresh_dice(client, finished):
    before = finished.record()
    driver = client.get(f"{finished.path}/review").json()["drivers"][0]
    mistake = next(each for each in driver["mistakes"] if each["made"]["kind"] == "gear")
    entry, logs = mistake["entry"], []
    for _ in range(2):
        again = Player(client, client.post(f"{finished.path}/review/play-on", json={"entry": entry}))
        assert (again.prompt["seat"], again.record()["log"]) == (driver["seat"], before["log"][:entry])
        again.send("driver", seat=driver["seat"], driver="club")
        logs.append(again.record()["log"])
    assert logs[0] != logs[1]
    assert finished.record() == before


@pytest.mark.parametrize("entry", [-1, 0, 10**6, "x", None])
def test_playing_on_needs_a_moment_with_a_choice(client, finished, entry):
    assert client.post(f"{finished.path}/review/play-on", json={"entry": entry}).status_code == 422


def test_the_server_answers_while_a_review_is_worked_out(client, finished, monkeypatch):
    begun, answered, real = threading.Event(), threading.Event(), review.LONG_JOBS.run

    def slow(*job):
        begun.set()
        assert answered.wait(20)
        return real(*job)

    monkeypatch.setattr(review.LONG_JOBS, "run", slow)
    with ThreadPoolExecutor() as pool:
        figures = pool.submit(client.get, f"{finished.path}/review")
        assert begun.wait(20)
        assert client.get(f"/races/{finished.id}/review").status_code == 200
        answered.set()
        assert figures.result().status_code == 200
