import asyncio
import re
import socket
import time
from pathlib import Path

import pytest
from limits import parse

from formulade.errors import TooOftenError
from formulade.store.keys import OPERATOR, Keys
from formulade.web.gate import limits
from formulade.web.gate.admission import Rates
from formulade.web.gate.limits import CHAT, HEAVY, MAKING, PREVIEWS, REQUESTS
from formulade.workers.pool import LONG_JOBS, SHORT_JOBS, SOLVERS
from tests.web.conftest import bearer
from tests.web.online import Guest, in_the_lobby
from tests.web.racing import Player, mid_race, set_up


def accepted(rates, person, *allowances, race="a"):
    try:
        rates.spend(person, (REQUESTS, *allowances), {"race_id": race})
    except TooOftenError:
        return False
    return True


@pytest.fixture
def clock(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


def test_an_allowance_runs_out_and_comes_back(clock):
    rates = Rates()
    assert sum(accepted(rates, "ada", CHAT) for _ in range(2500)) == 20
    # Her refused messages took nothing from the others, nor from her own turns.
    assert accepted(rates, "bruno", CHAT)
    assert accepted(rates, "ada")
    clock[0] += 30
    assert sum(accepted(rates, "ada", CHAT) for _ in range(50)) == 20


@pytest.mark.parametrize(("allowance", "most"), [(MAKING, 1000), (HEAVY, 240), (CHAT, 100)])
def test_fresh_tokens_share_one_allowance_that_never_holds_the_operator(allowance, most, clock):
    rates = Rates()
    assert sum(accepted(rates, str(n), allowance) for n in range(1200)) == most
    assert accepted(rates, OPERATOR, allowance)
    assert accepted(rates, "ada", CHAT, race="b")


def test_heavy_play_and_a_long_drag_stay_within_the_rates(clock):
    rates = Rates()
    assert all(accepted(rates, "host", MAKING) for _ in range(200))
    for tick in range(100 * 60):
        clock[0] += 0.01
        assert accepted(rates, "host")
        assert tick % 4 or accepted(rates, "host", PREVIEWS)


def test_a_chat_flood_is_told_when_to_come_back_in_its_own_language(client, stranger, monkeypatch):
    monkeypatch.setattr(CHAT, "personal", parse("2 per 1000 seconds"))
    host, _ = in_the_lobby(client)
    client.headers["Accept-Language"] = "it"
    replies = [host.attempt("chat", text="Ciao") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert 900 < int(replies[2].headers["Retry-After"]) <= 1000
    assert "Riprova" in replies[2].json()["error"]
    Guest(stranger(), host.id).send("chat", text="Hello")


def test_only_uploads_may_be_large(client):
    padding = {"notes": "x" * 1_100_000}
    for path, limit in [("/api/races", "64 kB"), ("/api/circuits/draft", "1 MB")]:
        refusal = client.post(path, json=padding)
        assert (refusal.status_code, limit in refusal.json()["error"]) == (413, True)
    assert client.post("/api/records", json=mid_race(**padding)).status_code == 201


def test_large_bodies_share_room_and_give_it_back(client, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LARGE_BYTES", 100_000)
    sizes = (150_000, 200_000, 150_000)
    assert [client.post("/api/records", content=b" " * n).status_code for n in sizes] == [422, 503, 422]


def test_a_body_that_stops_coming_is_given_up(client, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.05)
    chunks, sent = asyncio.Queue(), asyncio.Queue()
    chunks.put_nowait({"type": "http.request", "body": b"{", "more_body": True})
    scope = {"type": "http", "method": "POST", "path": "/api/races", "query_string": b""}
    asyncio.run(client.app({**scope, "headers": [(b"host", b"127.0.0.1")]}, chunks.get, sent.put))
    assert sent.get_nowait()["status"] == 408


def test_an_announced_excess_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/races HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_stored_races_are_capped_for_each_owner(client, stranger, database, monkeypatch):
    monkeypatch.setattr("formulade.live.new_race.MOST_RACES_A_PERSON", 1)
    race = set_up("Ada", "Bruno")
    first = Player.of_setup(client, race)
    for refusal in (client.post("/api/races", json=race), client.post(f"{first.path}/again")):
        assert "Delete one" in refusal.json()["error"]
    Player.of_setup(stranger(), race)
    operator = bearer(Keys(database).for_operator())
    assert [client.post("/api/races", json=race, headers=operator).status_code for _ in range(2)] == [201] * 2
    client.delete(first.path)
    Player.of_setup(client, race)


def test_the_docs_state_the_rates_and_queues_in_force():
    table = re.sub(r"(?<=\d),(?=\d)", "", (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8"))
    for allowance in (REQUESTS, MAKING, HEAVY, PREVIEWS, CHAT):
        for rate in filter(None, (allowance.personal, allowance.shared)):
            assert f"{rate.amount} in {rate.get_expiry()} s" in table
    for lane in (SOLVERS, LONG_JOBS, SHORT_JOBS):
        assert f"{lane.size} running, {lane.queue} waiting, {lane.seconds} s each" in table
