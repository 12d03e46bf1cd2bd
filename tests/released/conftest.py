"""A server on what a release stored. Each file of tests names its release as `FILES`."""

import shutil

import pytest

from formulade.store.backup import restore
from formulade.store.database import open_database
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web.client import AppClient


@pytest.fixture(scope="module", params=["database", "backup"])
def upgraded(request, tmp_path_factory):
    files, folder = request.module.FILES, tmp_path_factory.mktemp("released")
    if request.param == "backup":
        restore(files / "everything.backup", folder)
    else:
        shutil.copyfile(files / "formulade.sqlite", folder / "formulade.sqlite")
        open_database(folder).dispose()
    return folder


@pytest.fixture
def database(upgraded, tmp_path):
    yield (engine := open_database(shutil.copytree(upgraded, tmp_path, dirs_exist_ok=True)))
    engine.dispose()


@pytest.fixture
def visitor(database, request):
    """Gives the client of a token's holder."""
    server = make_app(database, getattr(request.module, "SETTINGS", Settings()))
    return lambda token: AppClient(server, headers={"Authorization": f"Bearer {token}"})
