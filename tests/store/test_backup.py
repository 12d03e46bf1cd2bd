import gzip
import os

import pytest
from sqlalchemy import select, text
from typer.testing import CliRunner

from formulade.cli import app
from formulade.errors import BadFileError, NotFoundError
from formulade.store import backup_file
from formulade.store.backup import back_up, restore
from formulade.store.database import FILE_NAME, connect, connected, migrate, open_database
from formulade.store.documents import Documents
from formulade.store.keys import OPERATOR, Keys, new_token
from formulade.store.races import RaceStore
from formulade.store.tables import metadata
from formulade.web.startup.app import make_app
from tests.store.test_database import create
from tests.web.client import AppClient
from tests.web.online import Guest, asked, play, started


def everything(place):
    engine = open_database(place)
    with engine.connect() as db:
        rows = {name: sorted(map(repr, db.execute(select(table)))) for name, table in metadata.tables.items()}
    engine.dispose()
    return rows


def with_a_race(place, race="a"):
    engine = open_database(place)
    create(RaceStore(engine), race)
    engine.dispose()
    return place


def visitor(server, token):
    return AppClient(server, headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def file(tmp_path):
    back_up(with_a_race(tmp_path / "source"), tmp_path / "races.backup")
    return tmp_path / "races.backup"


def test_races_seasons_and_keys_go_from_sqlite_to_postgres_and_back(tmp_path, postgres):
    first, url, last, file = (
        tmp_path / "first",
        postgres.new_database(),
        tmp_path / "last",
        tmp_path / "backup",
    )
    source = open_database(first)
    server, tokens = make_app(source), (Keys(source).for_operator(), new_token())
    host, guest = started(*(visitor(server, token) for token in tokens), turn_seconds=86_400)
    play(host, guest, answers=6)
    drivers = [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Zoë")]
    season = host.client.post(
        "/api/seasons",
        json={"name": "Coppa 🏁", "drivers": drivers, "rounds": [{"name": "Spa", "circuit": "spa"}]},
    )
    assert season.status_code == 201, season.text
    for command, option, place in (
        ("backup", "--data", first),
        ("restore", "--database", url),
        ("backup", "--database", url),
        ("restore", "--data", last),
    ):
        result = CliRunner().invoke(app, [command, str(file), option, str(place)], catch_exceptions=False)
        assert "Races: 1." in result.output
        assert postgres.password not in result.output
    assert everything(first) == everything(url) == everything(last)
    moved = make_app(target := open_database(url))
    players = [Guest(visitor(moved, token), host.id) for token in tokens]
    assert players[0].frames == host.frames
    assert "Coppa 🏁" in players[0].client.get(season.json()["url"]).text
    assert asked(*players).prompt == asked(host, guest).prompt
    play(*players)
    assert len(players[0].frames) > len(host.frames)
    target.dispose()


def test_a_backup_is_of_one_moment_while_writes_go_on(place, tmp_path, monkeypatch):
    before, write = everything(with_a_race(place)), backup_file.write

    def interrupted(lines):
        with connected(place) as engine:
            for number, line in enumerate(lines):
                create(RaceStore(engine), f"later {number}")
                yield line

    monkeypatch.setattr(
        backup_file, "write", lambda file, schema, lines: write(file, schema, interrupted(lines))
    )
    back_up(place, tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "copy")
    assert everything(tmp_path / "copy") == before != everything(place)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
def test_a_backup_is_private(file):
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_backup_that_fails_leaves_the_last_one(file):
    def full_disk():
        yield {"table": "boards"}
        raise OSError(28, "No space left on device")

    before = file.read_bytes(), sorted(file.parent.iterdir())
    with pytest.raises(BadFileError, match="No space"):
        backup_file.write(file, "0003", full_disk())
    assert (file.read_bytes(), sorted(file.parent.iterdir())) == before


def test_a_backup_overwrites_nothing_but_a_backup_and_invents_no_database(file, tmp_path):
    with pytest.raises(BadFileError, match="not overwritten"):
        back_up(tmp_path / "source", tmp_path / "source" / FILE_NAME)
    with pytest.raises(NotFoundError, match="No server keeps"):
        back_up(tmp_path / "typo", file)
    assert not (tmp_path / "typo").exists()


def test_a_restore_replaces_only_when_told_and_never_under_a_server(file, place, tmp_path):
    before = everything(with_a_race(place, "other"))
    with pytest.raises(BadFileError, match="--replace"):
        restore(file, place)
    server = open_database(place)
    with pytest.raises(BadFileError, match="in use"):
        restore(file, place, replace=True)
    server.dispose()
    assert everything(place) == before
    restore(file, place, replace=True)
    assert everything(place) == everything(tmp_path / "source")


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


SPOILT = [
    (lambda data: data[:-20], "cut short"),
    (lambda data: data[:-30] + bytes([data[-30] ^ 1]) + data[-29:], "damaged"),
    (lambda data: b"", "not a Formulade backup"),
    (lambda data: b"Shopping list", "not a Formulade backup"),
    (lambda data: gzip.compress(b"[1]\n"), "not a Formulade backup"),
    (lambda data: gzip.compress(gzip.decompress(data).partition(b'{"rows"')[0]), "cut short"),
    (edited(b'"version":1', b'"version":2'), "newer Formulade"),
    (edited(b'"schema":"0', b'"schema":"9'), "newer Formulade"),
    (edited(b'"schema":"0', b'"schema":"","was":"0'), "damaged"),
    (edited(b'"schema":"0', b'"schema":"head","was":"0'), "damaged"),
    (edited(b'["a",2,{"n":2}]\n', b""), "damaged"),
    (edited(b'["a",2,', b'["a",1,'), "damaged"),
    (edited(b'["a",2,', b'["a",'), "damaged"),
    (edited(b'"owner"', b'"other"'), "damaged"),
    (edited(b'"table":"actions"', b'"table":"other"'), "damaged"),
]


def test_a_spoilt_backup_is_refused_and_changes_nothing(file, place):
    sound, before = file.read_bytes(), everything(with_a_race(place, "other"))
    for spoil, complaint in SPOILT:
        file.write_bytes(spoil(sound))
        with pytest.raises(BadFileError, match=complaint):
            restore(file, place, replace=True)
    assert everything(place) == before


FIRST_FORMAT = b"""{"format":"formulade-backup","version":1,"schema":"0002","made":"2026-12-25"}
{"table":"boards","columns":["digest","document"]}
["b","{}"]
{"table":"documents","columns":["kind","id","revision","updated","content"]}
["season","s",3,1.5,{"name":"Cup","rounds":[]}]
{"table":"races","columns":["id","board","setup","seed","updated","finished","summary"]}
["r","b",{"laps":1,"seats":[{}]},"seed",1.5,true,{}]
{"table":"actions","columns":["race","number","action"]}
["r",1,{"pause":true}]
{"rows":{"boards":1,"documents":1,"races":1,"actions":1}}
"""


def test_a_backup_from_an_older_schema_is_restored_and_upgraded(tmp_path, place):
    (file := tmp_path / "old").write_bytes(gzip.compress(FIRST_FORMAT))
    restore(file, place)
    database = open_database(place)
    assert [race.id for race in RaceStore(database).latest(OPERATOR, True, 9)] == ["r"]
    assert RaceStore(database).news("r", 0).actions == [{"type": "pause", "on": True}]
    assert Documents(database, "season").get("s").content["name"] == "Cup"
    database.dispose()


def test_backing_up_an_older_database_does_not_upgrade_it(tmp_path, place):
    database = connect(place)
    with database.begin() as db:
        migrate(db, "0001")
    assert back_up(place, tmp_path / "old") == {"boards": 0, "races": 0, "actions": 0}
    with database.connect() as db:
        assert db.scalar(text("SELECT version_num FROM alembic_version")) == "0001"
    database.dispose()
