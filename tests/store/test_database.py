import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from formulade.errors import BadFileError, StaleError
from formulade.store.database import FILE_NAME, connect, migrate, open_database
from formulade.store.races import Origin, RaceStatus, RaceStore
from formulade.store.tables import actions, members, metadata, races

ORIGIN = Origin({"name": "Oval"}, {"laps": 1}, "seed", "ada")
ACTIONS = [{"n": 1}, {"n": 2}]
STATUS = RaceStatus({"finished": False}, {}, [], None)


def create(store, race):
    store.create(race, ORIGIN, ACTIONS, STATUS, {"ada": "Ada"})
    return race


def test_the_migrations_build_the_tables_that_the_code_uses(tmp_path):
    with open_database(tmp_path).connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    with open_database(tmp_path).begin() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(BadFileError, match="newer Formulade"):
        open_database(tmp_path)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("Shopping list " * 100)
    with pytest.raises(BadFileError, match="Can't open the database"):
        open_database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "Shopping list " * 100


def test_a_stale_append_stores_none_of_its_actions(tmp_path):
    store = RaceStore(open_database(tmp_path))
    race = create(store, "a")
    store.append(race, 0, 2, [], STATUS)
    with pytest.raises(StaleError):
        store.append(race, 0, 2, [{"n": 8}, {"n": 9}], STATUS)
    assert store.news(race, 0).actions == ACTIONS


def test_a_board_is_kept_until_its_last_race_is_deleted(tmp_path):
    database = open_database(tmp_path)
    store = RaceStore(database)
    first, second = create(store, "a"), create(store, "b")
    store.delete(first)
    assert store.origin(second) == ORIGIN
    store.delete(second)
    with database.connect() as db:
        assert not any(db.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables)


def test_a_commit_reaches_the_disk_itself(tmp_path):
    with open_database(tmp_path).connect() as db:
        assert [db.scalar(text(f"PRAGMA {name}")) for name in ("synchronous", "fullfsync")] == [2, 1]


def test_a_race_from_before_seating_is_held_by_its_owner_and_keeps_its_rows(place):
    old = connect(place)
    with old.begin() as db:
        migrate(db, "0005")
        for statement in (
            "INSERT INTO boards VALUES ('b', '{}')",
            "INSERT INTO races (id, board, setup, seed, updated, finished, summary)"
            """ VALUES ('a', 'b', '{"seats": [{}, {}]}', '', 0, false, '{}')""",
            """INSERT INTO actions VALUES ('a', 1, '{"roll": 3}')""",
            "INSERT INTO members VALUES ('operator', 'a', 'Ada')",
        ):
            db.execute(text(statement))
        migrate(db, "0008")
        assert db.scalar(select(races.c.seating))["holders"] == ["operator", "operator"]
        assert (db.scalar(select(actions.c.action)), db.scalar(select(members.c.name))) == (
            {"roll": 3},
            "Ada",
        )
        db.execute(races.delete())
        assert db.scalar(select(actions.c.race)) is None
    old.dispose()
