import threading
import time

import pytest

from formulade.bots import workload
from formulade.bots.solver import cache
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.rulebook import Rules
from formulade.live import solutions
from formulade.play import autoplay
from formulade.workers.pool import LONG_JOBS
from tests.web.online import play, started, take_up_what_is_due
from tests.web.racing import Player, mid_race, set_up


def test_a_full_lane_is_told_when_to_come_back_and_play_goes_on(client, monkeypatch):
    monkeypatch.setattr(LONG_JOBS, "_places", threading.Semaphore(0))
    player = Player.of_record(client, mid_race(rival="person"))
    refusal = client.get(f"{player.path}/review")
    player.answer(gear=2)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "5")


@pytest.fixture
def held_solver(monkeypatch):
    """From its call on, the bots need a solution that comes only when the second event is set."""
    ordered, released = threading.Event(), threading.Event()

    def solve(*_):
        ordered.set()
        assert released.wait(60)

    def hold():
        real = autoplay._bot_answer

        def answer(*arguments):
            cache._supplier.get()(None)
            return real(*arguments)

        monkeypatch.setattr(solutions.SOLVERS, "run", solve)
        monkeypatch.setattr(autoplay, "_bot_answer", answer)
        return ordered, released

    yield hold
    released.set()


def test_an_answer_is_stored_at_once_while_a_bot_waits_for_the_solver(client, new_client, held_solver):
    player = Player.of_record(client, mid_race())
    player.answer(gear=2)
    ordered, released = held_solver()
    move = player.prompt["options"][0]["move"]
    player.send("answer", answer={"move": move}, wait=False)
    assert ordered.wait(30)
    assert new_client().get(f"{player.path}/record").json()["log"][-1] == {"move": move}
    # Nothing is locked, so another change goes ahead, and the runner's thinking starts again from it.
    player.send("take-back", wait=False)
    run = client.app.state.races.runner.under_way(player.id)
    released.set()
    assert run.result(30) is None
    assert player.stored()["prompt"]["kind"] == "move"


def test_a_race_that_waits_for_the_solver_holds_up_no_other(client, stranger, held_solver, pass_time):
    host, guest = started(client, stranger(), turn_seconds=3600)
    other, _ = started(client, stranger())
    play(host, guest, answers=2)
    ordered, released = held_solver()
    pass_time(7200)
    assert ordered.wait(30)
    other.answer(retire=True)
    version = host.stored()["version"]
    released.set()
    take_up_what_is_due(client)
    assert host.stored()["version"] > version


def test_the_server_process_solves_nothing(client, monkeypatch):
    monkeypatch.setattr(cache, "solve", None)
    board = {**built_in("monza").document, "name": f"Unsolved {time.time_ns()}"}
    player = Player.of_record(client, mid_race(board=board, rules={"book": "formula-d-basic"}))
    assert client.get(f"{player.path}/advice").json()["ranking"]


def test_a_circuit_too_large_for_bots_is_refused_at_set_up(client, monkeypatch):
    monkeypatch.setattr(workload, "MOST_VALUES", 1_000_000)
    workload.check_workload.cache_clear()
    with_a_bot = set_up("Ada", "Bruno")
    with_a_bot["seats"][1]["driver"] = "champion"
    for refusal in (
        client.post("/api/races", json=with_a_bot),
        client.post("/api/races", json=set_up("Ada", "Bruno", online=True)),
        client.post("/api/records", json=mid_race()),
    ):
        assert (refusal.status_code, "too large for the computer" in refusal.text) == (422, True)
    assert "/races/" not in client.get("/").text
    Player.of_setup(client, set_up("Ada", "Bruno"))


def test_no_built_in_circuit_is_too_large():
    for name in builtin.names():
        workload.check_workload(built_in(name), 10, Rules(compounds=True))
