import shutil
import time
from itertools import count
from types import SimpleNamespace

import pytest
from anyio.from_thread import start_blocking_portal
from sqlalchemy import event

from formulade.store.database import connect, open_database
from formulade.store.keys import new_token
from formulade.web.startup.app import make_app
from tests.savings import economise, share_routes
from tests.web.client import AppClient


@pytest.fixture(scope="session", autouse=True)
def one_event_loop():
    """A client outside a `with` would otherwise start a loop and its threads for each request."""
    with start_blocking_portal() as portal, pytest.MonkeyPatch.context() as patch:
        patch.setattr(AppClient, "portal", portal)
        yield
        portal.call(portal.stop, True)


@pytest.fixture(scope="session", autouse=True)
def savings():
    economise()
    share_routes()


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    seeds = (f"{n:064x}" for n in count())
    monkeypatch.setattr("formulade.live.races.new_seed", lambda: next(seeds))


@pytest.fixture(autouse=True)
def no_judging(monkeypatch):
    """Or each race that ends would start a worker. The rating's own tests judge when they choose."""
    monkeypatch.setattr("formulade.web.startup.app.keep_judging", lambda *_: None)


@pytest.fixture
def pass_time(monkeypatch):
    """Each call moves the races' clock on by so many seconds."""
    passed = []
    clock = SimpleNamespace(time_ns=lambda: time.time_ns() + int(sum(passed) * 1e9))
    monkeypatch.setattr("formulade.live.race.time", clock)
    return passed.append


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """A copy of it costs far less than the migrations."""
    open_database(folder := tmp_path_factory.mktemp("migrated")).dispose()
    return folder


class CompiledStatements(dict):
    """For every test's engine. SQLAlchemy's key begins with the dialect, which is new for each."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


SQLITE_STATEMENTS = CompiledStatements()


@pytest.fixture
def database(tmp_path, request, migrated_folder):
    if request.config.getoption("--on-postgres"):
        engine = open_database(request.getfixturevalue("postgres").new_database())
    else:
        engine = connect(shutil.copytree(migrated_folder, tmp_path, dirs_exist_ok=True))
        engine.update_execution_options(compiled_cache=SQLITE_STATEMENTS)
        # No test of a route cuts the power, so none need wait for the disk.
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = OFF"))
    yield engine
    engine.dispose()


@pytest.fixture
def new_client(database):
    """Each call gives a server with nothing in memory, on the same database, and the same visitor."""
    token = new_token()
    return lambda: AppClient(make_app(database), headers=bearer(token))


@pytest.fixture
def stranger(client):
    """Each call gives another visitor of the same server."""
    return lambda: AppClient(client.app, headers=bearer(new_token()))


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
def client(new_client):
    with new_client() as opened:
        yield opened
