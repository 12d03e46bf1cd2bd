import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from distributed import LocalCluster

from formulade import load_record
from formulade.study import cluster
from formulade.study.series import Workers
from formulade.study.spreading import _in_order

pytestmark = pytest.mark.slow
SIMULATE = [sys.executable, "-P", "-c", "from formulade.cli import main; main()", "simulate"]
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


@pytest.fixture(scope="module")
def scheduler():
    with LocalCluster(n_workers=2, threads_per_worker=2, **LOOPBACK) as running:
        yield running.scheduler_address


def test_one_process_many_and_a_cluster_agree(scheduler, board, folder):
    def everything(name, *spread):
        options = [
            "--bots",
            "moody:Moody,club,moody:Moody",
            "--stock",
            "--laps",
            "1",
            "--races",
            "18",
            "--json",
        ]
        files = ["--save", name, "--csv", f"{name}/rows.csv"]
        # Not in this process, where the scheduler's threads draw from `random`.
        result = subprocess.run(
            [*SIMULATE, board, *options, *files, *spread], capture_output=True, check=True
        )
        return json.loads(result.stdout), {file.name: file.read_bytes() for file in (folder / name).iterdir()}

    alone = everything("alone", "--jobs", "1")
    assert len(set(alone[1].values())) == 19
    assert everything("processes", "--jobs", "2") == alone
    assert everything("cluster", "--scheduler", scheduler) == alone


def test_a_failure_comes_back_from_any_worker(scheduler, simulate, folder):
    messages = set()
    for spread in ((), ("--jobs", 2), ("--scheduler", scheduler)):
        messages.add(str(simulate("moody:Unlucky", *spread).exception))
        assert load_record("failed-race-0001.json").round == 3
        (folder / "failed-race-0001.json").unlink()
    [message] = messages
    assert "ZeroDivisionError" in message


def test_a_worker_that_dies_is_reported(scheduler, simulate, folder):
    (folder / "fatal.py").write_text("import os\nclass Fatal:\n def answer(self, race): os._exit(1)")
    for spread in (("--jobs", 2), ("--scheduler", scheduler)):
        assert "worker process died" in str(simulate("fatal:Fatal", *spread).exception)


def test_a_scheduler_that_is_not_there(simulate, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        error = simulate("moody:Moody", "--scheduler", address).exception
    assert f"Can't reach a Dask scheduler at {address}" in str(error)


@pytest.mark.parametrize("address", ["", "foo://127.0.0.1:1", "tcp://127.0.0.1:port", "127.0.0.1"])
def test_a_malformed_address(simulate, address):
    assert "needs an address such as" in str(simulate("moody:Moody", "--scheduler", address).exception)


def test_a_cluster_with_no_workers(simulate, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_FOR_A_WORKER", 0.2)
    with LocalCluster(n_workers=0, **LOOPBACK) as idle:
        assert "has no workers" in str(
            simulate("moody:Moody", "--scheduler", idle.scheduler_address).exception
        )


def test_without_dask_the_extra_is_named(scheduler, simulate, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "formulade[dask]" in str(simulate("moody:Moody", "--scheduler", scheduler).exception)


def test_only_a_few_races_are_under_way_however_many_are_asked_for():
    started = []

    def submit(numbers):
        started.extend(numbers)
        return lambda: numbers

    races = _in_order(Workers(lambda: 2, submit), 10**9)
    assert [next(races) for _ in range(1000)] == list(range(1, 1001))
    assert len(started) <= 1100


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_races_so_far(folder, board, jobs):
    options = ["--bots", "moody:Moody", "--races", "10000000", "--jobs", jobs, "--csv", "rows.csv", "--json"]
    sheet = folder / "rows.csv"
    with (
        (folder / "errors").open("w") as errors,
        subprocess.Popen(
            [*SIMULATE, board, *options],
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as run,
    ):
        try:
            while run.poll() is None and not (sheet.exists() and sheet.read_text().count("\n") > 5):
                time.sleep(0.05)
            os.killpg(run.pid, signal.SIGINT)
            # The pipe stays open for as long as any worker lives.
            printed, _ = run.communicate(timeout=60)
        finally:
            run.kill()
    assert run.returncode == 130
    assert json.loads(printed)["races"] == sheet.read_text().count("\n") - 1
    assert "Traceback" not in (folder / "errors").read_text()
