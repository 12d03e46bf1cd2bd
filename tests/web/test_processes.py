"""Two real servers on one database."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.clicks import sensible_answer
from formulade.store.keys import new_token
from tests.web.online import Guest, asked, play, started
from tests.web.servers import QuickServer

PATIENCE = 10
"""Under the time of a socket's heartbeat, and of the sweep that makes up for a lost word."""


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def servers(request, tmp_path_factory):
    """Started at once, on a database with no tables yet."""
    on_postgres = request.param == "postgres"
    place = (
        request.getfixturevalue("postgres").new_database() if on_postgres else tmp_path_factory.mktemp("two")
    )
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield list(pool.map(stack.enter_context, [QuickServer(place), QuickServer(place)]))


only_postgres = pytest.mark.parametrize("servers", ["postgres"], indirect=True)


@pytest.fixture
def visit():
    with ExitStack() as stack:

        def visit(server, like=None):
            headers = like.client.headers if like else {"Authorization": f"Bearer {new_token()}"}
            return stack.enter_context(
                httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30)
            )

        yield visit


@contextmanager
def socket_of(player):
    address = f"ws://127.0.0.1:{player.client.base_url.port}{player.path}/live"
    headers = {"Authorization": player.client.headers["Authorization"]}
    with connect(address, additional_headers=headers, proxy=None) as socket:
        yield socket


def until(socket, wanted):
    give_up = time.monotonic() + PATIENCE
    while not wanted(update := json.loads(socket.recv(give_up - time.monotonic()))):
        pass
    return update


def caught_up_with(player):
    return lambda update: update["first"] + len(update["frames"]) == len(player.frames)


def at_once(*attempts):
    barrier = threading.Barrier(len(attempts))

    def send(attempt):
        player, answer = attempt
        barrier.wait()
        return player.attempt("answer", answer=answer)

    with ThreadPoolExecutor(len(attempts)) as pool:
        return list(pool.map(send, attempts))


@pytest.mark.parametrize("second", [0, 1], ids=["one process", "two processes"])
def test_of_two_answers_sent_at_once_exactly_one_counts(servers, visit, second):
    host, guest = started(visit(servers[0]), visit(servers[0]))
    twins = {player: Guest(visit(servers[second], player), host.id) for player in (host, guest)}
    for _ in range(8):
        if not (player := asked(host, guest)):
            break
        twins[player].look()
        answer = sensible_answer(player.prompt)
        replies = at_once((player, answer), (twins[player], answer))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        counted = player.frames + next(reply for reply in replies if reply.is_success).json()["frames"]
        for screen in (player, twins[player]):
            screen.look()
            assert screen.frames == counted
        assert player.update["version"] == twins[player].update["version"]


def test_a_socket_on_one_process_sees_the_moves_and_the_deletion_made_on_the_other(servers, visit):
    host, guest = started(visit(servers[0]), visit(servers[0]))
    with socket_of(Guest(visit(servers[1]), host.id)) as socket:
        until(socket, caught_up_with(host))
        play(host, guest)
        assert until(socket, caught_up_with(host))["frames"][-1] == host.frames[-1]
        host.client.delete(host.path).raise_for_status()
        with pytest.raises(ConnectionClosed, match="4404"):
            until(socket, lambda _: False)


@only_postgres
def test_each_process_knows_who_is_connected_to_the_other(servers, visit):
    host, guest = started(visit(servers[0]), visit(servers[1]))
    with socket_of(host) as hosts:
        with socket_of(guest) as guests:
            for socket in (hosts, guests):
                until(socket, lambda update: update["connected"] == [0, 1])
        until(hosts, lambda update: update["connected"] == [0])


@only_postgres
def test_a_write_whose_word_was_missed_is_caught_up_with_on_reconnecting(servers, visit):
    host, _ = started(visit(servers[0]), visit(servers[0]))
    with socket_of(host) as socket, psycopg.connect(servers[0].data, autocommit=True) as db:
        version = until(socket, caught_up_with(host))["version"]
        db.execute("UPDATE races SET version = version + 1 WHERE id = %s", [host.id])
        db.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = 'formulade'"
        )
        until(socket, lambda update: update["version"] == version + 1)


@only_postgres
def test_play_goes_on_after_the_database_restarts(servers, visit, postgres):
    host, guest = started(visit(servers[0]), visit(servers[0]))
    player, monitor = asked(host, guest), visit(servers[1])
    answer = sensible_answer(player.prompt)
    with socket_of(Guest(monitor, host.id)) as socket:
        until(socket, caught_up_with(host))
        postgres.stop()
        try:
            refused = [
                monitor.get("/health"),
                player.attempt("answer", answer=answer),
                visit(servers[0]).get("/"),
            ]
        finally:
            postgres.start()
        assert [reply.status_code for reply in refused] == [503, 503, 503]
        assert not any(str(postgres.port) in reply.text for reply in refused)
        assert monitor.get("/health").json() == {"status": "ok"}
        play(host, guest)
        until(socket, caught_up_with(host))
