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
from starlette.testclient import TestClient

from formulade.errors import BadFileError
from formulade.store import postgres as postgres_store
from formulade.store import sqlite, trouble
from formulade.store.backup import back_up, restore
from formulade.store.database import FILE_NAME, open_database
from formulade.web.routes import health
from formulade.web.startup.app import make_app
from tests.web.racing import set_up

RACE = set_up("Ada", "Bruno")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(trouble, "_quiet_until", {})
    monkeypatch.setattr(health, "WRITE_EVERY_SECONDS", 0)
    for store in (sqlite, postgres_store):
        monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.2)


def visitor(database):
    return TestClient(make_app(database), base_url="http://127.0.0.1")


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
    trouble._failed_writes.clear()
    assert client.get("/health").json() == {"status": "ok"}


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
