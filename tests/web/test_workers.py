import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from formulade.bots import workload
from formulade.bots.solver import cache
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.rulebook import Rules
from formulade.live import timekeeper
from formulade.play import by_itself
from formulade.web.jobs import solutions
from formulade.workers.pool import LONG_JOBS
from tests.web.online import play, started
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
        real = by_itself._bot_answer

        def answer(*arguments):
            cache._supplier.get()(None, f"held {id(ordered)}")
            return real(*arguments)

        monkeypatch.setattr(solutions.SOLVERS, "run", solve)
        monkeypatch.setattr(by_itself, "_bot_answer", answer)
        return ordered, released

    monkeypatch.setattr(solutions, "_orders", {})
    yield hold
    released.set()


def test_a_request_waits_for_the_solver_without_locking_its_race(client, held_solver):
    player = Player.of_record(client, mid_race())
    before = player.stored()
    ordered, released = held_solver()
    with ThreadPoolExecutor() as pool, ExitStack() as finally_:
        finally_.callback(released.set)
        handing_over = pool.submit(player.attempt, "driver", seat=0, driver="club")
        assert ordered.wait(30)
        assert player.stored() == before
        assert not handing_over.done()
    assert handing_over.result().json()["version"] == before["version"] + 1


def test_the_timekeeper_passes_over_a_race_that_waits_for_the_solver(
    new_client, stranger, held_solver, monkeypatch
):
    client = new_client()
    host, guest = started(client, stranger(), turn_seconds=3600)
    play(host, guest, answers=2)
    races, later = client.app.state.races, timekeeper.now() + 7_200_000
    version = races.get(host.id).version
    ordered, released = held_solver()
    monkeypatch.setattr(timekeeper, "now", lambda: later)
    timekeeper.act_on_due_races(races)
    assert ordered.wait(30)
    assert (races.get(host.id).version, races.store.due(later, 9)) == (version, [])
    released.set()
    next(iter(solutions._orders.values())).done.result(30)
    monkeypatch.setattr(timekeeper, "now", lambda: later + 500)
    timekeeper.act_on_due_races(races)
    assert races.get(host.id).version > version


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
