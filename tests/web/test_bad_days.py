"""The database is full, locked, read-only or no longer ours."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import event
from starlette.websockets import WebSocketDisconnect

from formulade.errors import BadFileError
from formulade.store import failures, sqlite
from formulade.store import postgres as postgres_store
from formulade.store.backup import back_up, restore
from formulade.store.database import FILE_NAME, open_database
from formulade.store.keys import new_token
from formulade.web.routes import health
from formulade.web.startup.app import make_app
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.online import in_the_lobby, socket_of, started, take_up_what_is_due
from tests.web.racing import set_up

RACE = set_up("Ada", "Bruno")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(failures, "_quiet_until", {})
    monkeypatch.setattr(failures, "QUEUE_SECONDS", 0.2)
    monkeypatch.setattr(health, "WRITE_EVERY_SECONDS", 0)
    for store in (sqlite, postgres_store):
        monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.2)


def visitor(database):
    return AppClient(make_app(database), headers=bearer(new_token()))


@pytest.mark.parametrize("spare_pages", [0, 8])
def test_health_fails_while_the_disk_is_full_and_the_log_is_not_flooded(tmp_path, caplog, spare_pages):
    database = open_database(tmp_path)
    with database.connect() as db:
        most = db.exec_driver_sql("PRAGMA page_count").scalar() + spare_pages

    def cap(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most}")

    event.listen(database, "checkout", cap)
    client = visitor(database)
    assert client.get("/health").status_code == (200 if spare_pages else 503)
    for _ in range(5):
        refusal = client.post("/api/races", json=RACE)
        assert (refusal.status_code, "disk is full" in refusal.text) == (503, True)
        assert client.get("/health").json() == {"status": "cannot write"}
    assert len(caplog.text.splitlines()) <= 2
    assert "The database refused a request: database or disk is full" in caplog.text
    most = 100_000
    failures._failed_writes.clear()
    assert client.get("/health").json() == {"status": "ok"}


def test_a_turn_clock_that_cannot_be_stored_logs_one_line_and_is_played_later(
    client, stranger, database, caplog, pass_time, monkeypatch
):
    monkeypatch.setattr("formulade.live.runner._REST_SECONDS", 0)
    host, _ = started(client, stranger(), turn_seconds=3600)
    version, writable = host.update["version"], False
    event.listen(database, "checkout", lambda db, *_: db.execute(f"PRAGMA query_only = {not writable}"))
    pass_time(4000)
    for _ in range(5):
        take_up_what_is_due(client)
    assert len(caplog.text.splitlines()) == 1
    assert client.get("/health").json() == {"status": "cannot write"}
    assert host.stored()["version"] == version
    writable = True
    take_up_what_is_due(client)
    assert host.stored()["version"] > version


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files.")
@pytest.mark.parametrize("used_before", [False, True])
def test_starting_with_no_room_to_write_gives_a_sentence(tmp_path, used_before):
    if used_before:
        open_database(tmp_path).dispose()
    script = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000));"
        "from formulade.cli import main; main()"
    )
    command = [sys.executable, "-Bc", script, "serve", "--no-browser", "--port", "0", "--data", tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
    assert "The disk may be full, or read-only" in ended.stderr


def test_a_locked_table_gives_every_request_a_503(place):
    client = visitor(database := open_database(place))
    on_sqlite = isinstance(place, Path)
    with closing(sqlite3.connect(place / FILE_NAME) if on_sqlite else psycopg.connect(place)) as other:
        other.execute("BEGIN IMMEDIATE" if on_sqlite else "LOCK races")
        with ThreadPoolExecutor(30) as pool:
            replies = list(pool.map(lambda _: client.post("/api/races", json=RACE), range(30)))
        assert {(reply.status_code, reply.headers["Retry-After"]) for reply in replies} == {(503, "5")}
        assert client.get("/health").status_code == 503
    assert client.post("/api/races", json=RACE).status_code == 201
    database.dispose()


def test_requests_for_one_race_do_not_each_wait_their_turn_at_a_locked_table(tmp_path):
    host, _ = in_the_lobby(visitor(database := open_database(tmp_path)))
    waits = []
    event.listen(database, "handle_error", waits.append)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other, ThreadPoolExecutor(30) as pool:
        other.execute("BEGIN IMMEDIATE")
        replies = list(pool.map(lambda _: host.attempt("chat", text="Ciao"), range(20)))
    assert {reply.status_code for reply in replies} == {503}
    assert len(waits) < 20


def test_a_socket_is_told_to_try_again_while_its_race_cannot_be_read(postgres):
    database = open_database(url := postgres.new_database())
    host, _ = in_the_lobby(client := visitor(database))
    client.app.state.races.memory.forget(host.id)
    with psycopg.connect(url, autocommit=True) as other:
        other.execute("ALTER TABLE races RENAME TO hidden")
    with socket_of(host) as socket, pytest.raises(WebSocketDisconnect) as closed:
        socket.receive_json()
    assert closed.value.code == 1013
    database.dispose()


@pytest.mark.parametrize(
    ("setting", "reason"),
    [("default_transaction_read_only=on", "read-only"), ("role=pg_read_all_data", "permission denied")],
)
def test_a_database_that_may_only_be_read_says_so(postgres, tmp_path, setting, reason):
    database = open_database(url := postgres.new_database())
    back_up(url, tmp_path / "backup")
    event.listen(database, "do_connect", lambda *given: given[3].update(options=f"-c{setting}"))
    database.dispose()
    client = visitor(database)
    assert client.get("/health").json() == {"status": "cannot write"}
    refusal = client.post("/api/races", json=RACE)
    assert (refusal.status_code, reason in refusal.text) == (503, True)
    database.dispose()
    with pytest.raises(BadFileError, match=f"{reason}|must be owner"):
        restore(tmp_path / "backup", f"{url}?options=-c{quote(setting)}")
