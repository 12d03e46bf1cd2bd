import os

import pytest

from tools.local_server import LocalServer


def pytest_addoption(parser):
    parser.addoption("--require-browser", action="store_true", help="Fail a browser test that would skip.")


def pytest_configure(config):
    # Solutions are shared by the tests and their servers, but kept out of the user's own cache.
    os.environ["FORMULADE_CACHE"] = str(config.rootpath / ".pytest_cache" / "formulade")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, shared by the tests. Any of them may `restart()` it, on the same port and data."""
    with LocalServer(tmp_path_factory.mktemp("data")) as running:
        yield running
