"""Several writers on one database, of each kind."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from formulade.errors import BadFileError, NotFoundError, StaleError
from formulade.store.channel import Changed, Present, listening
from formulade.store.database import name_of, open_database
from formulade.store.documents import Documents, OwnDocuments
from formulade.store.keys import Keys, digest_of
from formulade.store.people import known_people
from formulade.store.races import RaceStore
from formulade.store.tables import metadata
from tests.store.test_database import ACTIONS, ORIGIN, STATUS, create


def at_once(*jobs):
    """What each gave, or None if it was stale."""
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job() or True
        except StaleError:
            return None

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_the_migrations_build_the_same_tables(database):
    with database.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_of_several_appends_at_once_one_is_stored(database):
    store = RaceStore(database)
    race = create(store, "a")
    stored = at_once(*(partial(store.append, race, 0, 2, [{"n": n}], STATUS) for n in range(6)))
    assert stored.count(True) == 1
    assert store.news(race, 0).actions == [*ACTIONS, {"n": stored.index(True)}]


def test_races_made_at_once_share_a_new_board(database):
    made = at_once(*(partial(create, RaceStore(database), race) for race in "abc"))
    assert made == ["a", "b", "c"]


def test_a_board_outlasts_the_deletion_of_its_only_race_while_another_is_made(database):
    store = RaceStore(database)
    create(store, "0")
    for n in range(25):
        assert all(at_once(partial(store.delete, str(n)), partial(create, store, str(n + 1))))
        assert store.origin(str(n + 1)) == ORIGIN


def test_a_faulty_row_is_not_taken_for_staleness(database):
    with pytest.raises(IntegrityError):
        RaceStore(database).create("a", ORIGIN._replace(seed=None), [], STATUS, {"ada": "Ada"})


def test_no_change_to_a_document_is_lost(database):
    seasons = Documents(database, "season")
    seasons.add({"n": 0}, "a")
    at_once(*[partial(seasons.change, "a", lambda old: {"n": old["n"] + 1})] * 8)
    assert seasons.get("a").content == {"n": 8}


def test_of_links_reissued_at_once_only_one_works(database):
    keys, person = Keys(database), digest_of("lost")
    tokens = at_once(*[partial(keys.reissue, person)] * 4)
    assert [keys.person(token) for token in tokens].count(person) == 1


def test_text_that_postgres_dislikes_is_kept_and_breaks_no_search(database):
    content = {"name": "Coppa 🏁", "note": "\0 \ud800 \udc00 \\u0000"}
    OwnDocuments(database, "season", "ada").add(content, "a")
    assert Documents(database, "season").get("a").content == content
    assert [known.names for known in known_people(database, "coppa")] == [["Coppa 🏁"]]
    create(store := RaceStore(database), "a")
    with pytest.raises(NotFoundError):
        store.origin("a\0")


def test_processes_hear_each_others_writes_and_a_crowd_too_large_for_one_message(postgres):
    url = postgres.new_database()
    ours, theirs = open_database(url), open_database(url)
    crowd = [digest_of(str(n)) for n in range(250)]
    with listening(ours) as here, listening(theirs) as there:
        RaceStore(ours).append(create(RaceStore(ours), "own"), 0, 2, [], STATUS)
        RaceStore(theirs).append(create(RaceStore(theirs), "a"), 0, 2, [], STATUS)
        there.tell_presence({"a": crowd, "b": []})
        process, heard = theirs.get_execution_options()["process"], here.heard(10)
        assert [next(heard) for _ in range(3)] == [
            Changed("a"),
            Present("a", process, crowd),
            Present("b", process, []),
        ]
        heard.close()
    ours.dispose()
    theirs.dispose()


def test_either_scheme_opens_and_no_password_is_shown(postgres):
    url = postgres.new_database().replace("postgresql:", "postgres:")
    open_database(url).dispose()
    assert postgres.password not in name_of(f"{url}?password={postgres.password}")
    for wrong in ("hunter2", "hun@ter2"):
        with pytest.raises(BadFileError, match=r"authentication failed|%40") as refusal:
            open_database(url.replace(postgres.password, wrong))
        assert "ter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["mysql://ada:hunter2@127.0.0.1/x", "postgres://ada:hunter2/x", "hunter2"])
def test_a_url_that_is_not_postgresqls_is_refused_unrepeated(url):
    with pytest.raises(BadFileError, match="Write the database as") as refusal:
        open_database(url)
    assert "hunter2" not in str(refusal.value)


def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    with pytest.raises(BadFileError, match="LATIN1"):
        open_database(postgres.new_database("ENCODING LATIN1 TEMPLATE template0"))


def test_a_url_means_what_it_does_to_libpq(postgres):
    name = postgres.new_database().rpartition("/")[2]
    with psycopg.connect(postgres.url(name), autocommit=True) as db:
        db.execute("CREATE ROLE plus SUPERUSER LOGIN PASSWORD 'a+b'")
    here = f"127.0.0.1:{postgres.port}"
    open_database(f"postgresql://plus@{here},{here}/{name}?password=a+b").dispose()
    assert name_of("postgresql://ada:x@%2Frun%2Fpg/races") == "PostgreSQL (host=/run/pg dbname=races)"
