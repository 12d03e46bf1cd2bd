import errno
import os
import time
from datetime import date, timedelta

import pytest

from formulade.store import backup_file
from formulade.store.backup import restore
from formulade.store.daily_backups import DailyBackups
from formulade.store.database import open_database
from formulade.store.keys import Keys, new_token
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.store.test_backup import everything, visitor, with_a_race
from tests.web.servers import QuickServer

DAY = date(2031, 3, 1)


@pytest.fixture
def data(tmp_path):
    return with_a_race(tmp_path / "data")


@pytest.fixture
def backups(data, tmp_path):
    return DailyBackups(data, tmp_path / "backups", keep=2)


def days(backups):
    return [file.stem.removeprefix("daily-") for file in backups.files()]


@pytest.mark.slow
def test_a_server_makes_the_days_backup_as_it_starts_and_it_restores(place, tmp_path):
    races = everything(with_a_race(place))["races"]
    with QuickServer(place, ["--backups", str(folder := tmp_path / "backups")]):
        give_up = time.monotonic() + 60
        while not (made := list(folder.glob("*.backup"))) and time.monotonic() < give_up:
            time.sleep(0.05)
    restore(made[0], tmp_path / "restored")
    assert everything(tmp_path / "restored")["races"] == races != []
    if os.name == "posix":
        assert [path.stat().st_mode & 0o777 for path in (folder, made[0])] == [0o700, 0o600]


def test_the_newest_are_kept_however_long_the_server_was_off(backups):
    backups.folder.mkdir()
    others = {"mine.backup", "daily-notes.backup", "daily-2099-01-01.backup"}
    for name in (*others, ".daily-2031-02-28.backup.draft"):
        (backups.folder / name).touch()
    for later in (0, 1, 100):
        backups.make_if_due(DAY + timedelta(later))
    left = {file.name for file in backups.folder.iterdir()} - {".lock"}
    assert left == {*others, "daily-2031-03-02.backup", "daily-2031-06-09.backup"}


def test_two_processes_make_one_backup(backups, data, monkeypatch):
    other, write, written = DailyBackups(data, backups.folder, keep=2), backup_file.write, []

    def write_while_the_other_looks(file, *rest):
        written.append(file)
        other.make_if_due(DAY)
        write(file, *rest)

    monkeypatch.setattr(backup_file, "write", write_while_the_other_looks)
    backups.make_if_due(DAY)
    other.make_if_due(DAY)
    assert (len(written), backups.failure, other.failure) == (1, None, None)


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("step", "fault", "reason"),
    [
        ("os.fsync", full_disk, "No space left on device"),
        ("formulade.store.backup_file.write", lambda file, *_: file.touch(), "is not a Formulade backup"),
    ],
)
def test_a_failure_is_shown_and_costs_no_earlier_backup(data, tmp_path, caplog, step, fault, reason):
    backups, database = DailyBackups(data, tmp_path / "backups", keep=1), open_database(data)
    server = make_app(database, Settings(backups=backups))
    operator, stranger = visitor(server, Keys(database).for_operator()), visitor(server, new_token())
    backups.make_if_due(DAY)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(step, fault)
        backups.make_if_due(DAY + timedelta(1))
    assert days(backups) == ["2031-03-01"]
    assert reason in caplog.text
    assert reason in operator.get("/me").text
    assert reason not in stranger.get("/me").text
    assert stranger.get("/health").json() == {"status": "ok", "backup": "failed"}
    backups.make_if_due(DAY + timedelta(1))
    assert days(backups) == ["2031-03-02"]
    assert "daily-2031-03-02.backup" in operator.get("/me").text
    assert stranger.get("/health").json() == {"status": "ok"}
    database.dispose()
