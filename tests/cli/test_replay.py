import json
import subprocess
import sys

import pytest

from tests.engine.positions import PROVING_GROUND, car, record, turn


@pytest.fixture
def replay(tmp_path):
    """Runs the real command on these records, which sit beside their board."""
    (tmp_path / PROVING_GROUND.name).write_bytes(PROVING_GROUND.read_bytes())

    def run(records, *options):
        files = [tmp_path / f"{n}.json" for n in range(len(records))]
        for file, document in zip(files, records, strict=True):
            if document is not None:
                file.write_text(json.dumps(document))
        command = [sys.executable, "-X", "utf8", "-c", "from formulade.cli import main; main()", "replay"]
        return subprocess.run([*command, *files, *options], capture_output=True, encoding="utf-8")

    return run


def test_json_is_the_state_and_the_question(replay):
    done = replay([record(car("L36", 3), log=turn(3, 6, "A-L2"))], "--json")
    state = json.loads(done.stdout)
    assert (done.returncode, state["cars"][0]["cell"], state["cars"][0]["stops"]) == (0, "A-L2", 1)
    assert state["next"]["options"][:2] == [{"gear": 1, "cost": {"fuel": 1}}, {"gear": 2, "cost": {}}]


def test_a_bad_file_does_not_stop_the_others(replay):
    done = replay([None, record(car("L36", 3), log=turn(3, 9)), record({})], "--json")
    missing, illegal, good = map(json.loads, done.stdout.splitlines())
    assert missing["error"].startswith("Can't read")
    assert illegal == {"error": "Log entry 2: This die shows 4 to 8, never 9."}
    assert (good["next"]["kind"], done.returncode, done.stderr) == ("gear", 1, "")


def test_the_readable_form(replay):
    done = replay([record(car("L36", 3, name="[red]Ada")), record({}, log=[{"retire": True}]), []])
    assert "Waiting for [red]Ada's gear: 1, 2, 3, 4" in done.stdout
    assert "The race is over." in done.stdout
    assert done.stderr.endswith("2.json: The file must hold one JSON object.\n")
