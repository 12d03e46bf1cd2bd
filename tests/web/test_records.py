import json
from pathlib import Path

import pytest

from formulade.reading import MAX_FILE_BYTES
from formulade.records.reader import read_record
from tests.web.racing import Player, mid_race

BOARD_FILE = Path(__file__).parents[1] / "cases" / "proving-ground.json"


def test_a_finished_race_replays_and_opens_again(client):
    ada = Player(client, client.post("/api/quick-race"))
    ada.send("driver", seat=0, driver="club")
    ada.watch_to_the_end()
    download = client.get(f"{ada.path}/record")
    assert download.headers["content-disposition"].startswith('attachment; filename="formulade-monza')
    race = read_record(download.json())
    assert race.question is None
    assert [car.cell.id for car in race.cars] == [ada.car(seat)["cell"] for seat in range(10)]
    copy = Player.of_record(client, download.json())
    assert copy.update["over"]
    assert copy.record() | {"dice": None} == download.json() | {"dice": None}


def test_an_unfinished_record_opens_at_the_same_choice(client):
    ada = Player.of_record(client, mid_race())
    ada.answer(gear=3)
    assert Player.of_record(client, ada.record()).prompt == ada.prompt


BAD_RECORDS = {
    "empty": (b"", "empty"),
    "cut short": (b'{"board": "mon', "not valid JSON"),
    "a picture": (b"\x89PNG\r\n\x1a\n\xff\x00", "not valid JSON"),
    "a list": (b"[]", "one JSON object"),
    "nested": (b"[" * 100_000, "nested too deeply"),
    "oversized": (b" " * (MAX_FILE_BYTES + 1), "larger than the limit"),
    "no cars": (mid_race(cars=[]), "“cars” is too short"),
    "illegal log": (mid_race(log=[{"gear": 6}]), "Ada can't take gear 6"),
    "endless log": (mid_race(log=[{}] * 20_001), "“log” is too long"),
    "unknown bot": (mid_race(rival="nobody"), "not a computer driver"),
    "bad colour": (mid_race(cars=[{"name": "Ada", "colour": "red"}]), "must be a colour"),
    "names a path": (mid_race(board=str(BOARD_FILE)), "not a built-in circuit"),
}


@pytest.mark.parametrize(("record", "message"), BAD_RECORDS.values(), ids=BAD_RECORDS)
def test_a_bad_record_gets_a_clear_message_and_is_not_kept(client, record, message):
    refusal = client.post("/api/records", content=record if isinstance(record, bytes) else json.dumps(record))
    assert refusal.status_code == (413 if "larger than" in message else 422)
    assert message in refusal.json()["error"]
    assert "/races/" not in client.get("/").text


def test_an_upload_of_unannounced_length_is_limited_too(client):
    refusal = client.post("/api/records", content=iter([b" " * MAX_FILE_BYTES, b" "]))
    assert "larger than the limit" in refusal.json()["error"]


def test_a_record_may_bring_a_board_of_its_own(client):
    record = {"board": json.loads(BOARD_FILE.read_bytes()), "laps": 1, "cars": [{"name": "Ada"}]}
    assert client.get(f"/races/{Player.of_record(client, record).id}").status_code == 200
