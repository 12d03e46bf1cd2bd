import gc
import os
import shutil
import sys

import pytest

from tests.web.servers import QuickServer
from tools.local_postgres import LocalPostgres
from tools.programs import postgres_programs

SLOW_FIXTURES = {"server", "postgres"}
SLOW_FILES = [
    "browser",
    "bots",
    "fuzz",
    "study",
    "workers",
    "circuits/importing/test_fitting.py",
    "circuits/test_bridges.py",
    "circuits/test_drawing.py",
    "circuits/test_printing.py",
    "cli/test_circuit_print.py",
    "cli/test_simulate.py",
    "cli/test_solve.py",
    "engine/test_random_races.py",
    "web/test_bot_levels.py",
    "web/test_coach.py",
    "web/test_daily.py",
    "web/test_notices.py",
    "web/test_online.py",
    "web/test_permissions.py",
    "web/test_pictures.py",
    "web/test_processes.py",
    "web/test_rulebooks.py",
    "web/test_running_a_race.py",
    "web/test_trials.py",
    "web/test_webhooks.py",
    "web/test_workers.py",
]
"""Whole folders and files of slow tests, which --quick saves the time of importing too."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests.")
    parser.addoption("--require-browser", action="store_true", help="Fail a browser test that would skip.")
    parser.addoption(
        "--require-postgres", action="store_true", help="Fail a PostgreSQL test that would skip."
    )
    parser.addoption("--require-caddy", action="store_true", help="Fail a Caddy test that would skip.")
    parser.addoption("--whole-tour", action="store_true", help="Run all of axe in every view of the tour.")
    parser.addoption("--on-postgres", action="store_true", help="Run the routes' tests on PostgreSQL.")


def pytest_configure(config):
    # Solutions are shared by the tests and their servers, but kept out of the user's own cache.
    os.environ["FORMULADE_CACHE"] = str(config.rootpath / ".pytest_cache" / "formulade")
    for option in ("DATABASE", "PUBLIC_URL", "MEMBERS_ONLY", "BACKUPS"):
        os.environ.pop(f"FORMULADE_{option}", None)
    # The tests already fill every core, and NumPy and OpenCV would start a thread for each.
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    gc.set_threshold(100_000)


def pytest_ignore_collect(collection_path, config):
    slow = any(collection_path == config.rootpath / "tests" / name for name in SLOW_FILES)
    return True if slow and config.getoption("--quick") else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if not _is_slow(item)]
    if hasattr(config, "workerinput"):
        items[:] = _browsers_first(items, config.workerinput["workercount"])


def _browsers_first(items, workers):
    """Each worker is dealt an equal run of the tests, and one that is done takes from the end of another's.

    All runs but the first begin with browser tests, so that their waits overlap the first worker's sums,
    and only short tests are left for the end.
    """
    browser = [item for item in items if item.path.parent.name == "browser"]
    others = [item for item in items if item.path.parent.name != "browser"]
    dealt = []
    for left in range(workers, 0, -1):
        run = (len(items) - len(dealt)) // left
        first = len(browser) // left if left < workers else 0
        rest = max(run - first, 0)
        dealt += browser[:first] + others[:rest]
        del browser[:first], others[:rest]
    return dealt + browser + others


def pytest_collection_finish():
    # Otherwise each full collection of garbage walks all the imported code and every test.
    gc.freeze()


def _is_slow(item):
    return item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A real server, shared by a file's tests. Any of them may `restart()` it, on the same port and data."""
    with QuickServer(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    if not postgres_programs():
        stop = pytest.fail if pytestconfig.getoption("--require-postgres") else pytest.skip
        stop("PostgreSQL is not installed.")
    with LocalPostgres() as running:
        yield running


@pytest.fixture(scope="session")
def caddy(pytestconfig):
    if not shutil.which("caddy") or sys.platform != "linux":
        stop = pytest.fail if pytestconfig.getoption("--require-caddy") else pytest.skip
        stop("The hosting recipe needs Linux and Caddy.")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def place(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return tmp_path / "data"
    return request.getfixturevalue("postgres").new_database()
