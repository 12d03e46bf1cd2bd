import pytest

from formulade.store.database import open_database


@pytest.fixture
def database(place):
    engine = open_database(place)
    yield engine
    engine.dispose()
