import os
import subprocess
import sys
import time
from queue import LifoQueue

import psutil
import pytest

from formulade.errors import BadFileError, BusyError
from formulade.reading import parse_json
from formulade.workers import pool
from formulade.workers.pool import Lane, TooHeavyError


@pytest.fixture
def lane(monkeypatch):
    monkeypatch.setattr(pool, "_idle", LifoQueue())
    return Lane(size=1, queue=1, seconds=60)


def has_ended(pid):
    for _ in range(3000):
        if not psutil.pid_exists(pid):
            return True
        time.sleep(0.01)
    return False


def test_a_worker_is_kept_through_errors_and_serves_every_lane(lane):
    worker = lane.run(os.getpid)
    assert worker != os.getpid()
    with pytest.raises(BadFileError, match="line 1, column 2"):
        lane.run(parse_json, b"{")
    with pytest.raises(ZeroDivisionError):
        lane.run(divmod, 1, 0)
    assert Lane(1, 0, 60).submit(os.getpid).result() == worker


@pytest.mark.parametrize("limit", ["IDLE_SECONDS", "MOST_KEPT_MEGABYTES"])
def test_an_idle_or_swollen_worker_leaves(lane, monkeypatch, limit):
    monkeypatch.setattr(pool, limit, 0.3)
    assert has_ended(lane.run(os.getpid))
    assert lane.run(abs, -1) == 1


def test_a_job_past_its_time_or_memory_is_stopped_and_the_next_one_runs(lane):
    worker = lane.run(os.getpid)
    with pytest.raises(TooHeavyError, match="at most 20 MB"):
        lane.run(exec, "import time; held = b'x' * 50_000_000; time.sleep(600)", {}, megabytes=20)
    assert has_ended(worker)
    lane.seconds = 0.1
    with pytest.raises(TooHeavyError, match=r"at most 0\.1 s"):
        lane.run(time.sleep, 600)
    lane.seconds = 60
    assert lane.run(abs, -1, megabytes=20) == 1


def test_the_job_of_a_killed_worker_is_logged_and_tried_once_more(lane, tmp_path, caplog):
    def dies_at_first():
        if not (tmp_path / "tried").exists():
            (tmp_path / "tried").touch()
            psutil.Process().kill()
        return os.getpid()

    idle = lane.run(dies_at_first)
    assert caplog.text.count("A worker died") == 1
    psutil.Process(idle).kill()
    assert lane.run(abs, -1) == 1
    with pytest.raises(BusyError):
        lane.run(os._exit, 1)


def test_a_full_lane_refuses_and_holds_up_no_other(lane, tmp_path):
    def until_released():
        while not (tmp_path / "go").exists():
            time.sleep(0.01)

    running, waiting = lane.submit(until_released), lane.submit(abs, -1)
    try:
        with pytest.raises(BusyError):
            lane.submit(abs, -2)
        assert Lane(1, 0, 60).run(abs, -3) == 3
        assert waiting.cancel()
        instead = lane.submit(abs, -4)
    finally:
        (tmp_path / "go").touch()
    assert (running.result(), instead.result()) == (None, 4)


@pytest.mark.parametrize("killed", [True, False])
def test_a_worker_in_mid_job_ends_with_its_server(killed):
    job = "import os; os.write(1, b'working\\n')\nwhile True: pass"
    script = (
        "import sys; from formulade.workers.pool import LONG_JOBS, stop_workers;"
        f"LONG_JOBS.submit(exec, {job!r}, {{}}); sys.stdin.read(); stop_workers()"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    server = subprocess.Popen([sys.executable, "-c", script], **pipes)
    assert server.stdout.readline().strip() == b"working"
    if killed:
        server.kill()
    # The worker shares these pipes, so they close only when both have gone.
    complaints = server.communicate(timeout=30)[1]
    assert killed or complaints == b""
