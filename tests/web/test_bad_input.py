"""Damaged input that once got no clear answer."""

import json
from pathlib import Path

import pytest

from tests.web.racing import mid_race, set_up

RACE = Path(__file__).parents[1] / "released" / "0.1" / "race.json"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/records", mid_race("person", board="a\ud800")),
        ("/api/records", mid_race("person", debris=["a\ud800"])),
        ("/api/races", set_up("Ada", "Bruno", circuit="a\ud800")),
    ],
    ids=["board", "debris", "circuit"],
)
def test_a_refusal_can_quote_half_a_character(client, path, body):
    reply = client.post(path, content=json.dumps(body))
    assert reply.status_code in (404, 422)
    assert "“a?”" in reply.json()["error"]


def test_a_weekend_is_held_to_a_records_limit_on_laps(client):
    record = json.loads(RACE.read_bytes())
    record["weekend"]["setup"]["laps"] = 100
    assert client.post("/api/records", json=record).json() == {
        "error": "“weekend.setup.laps” must be at most 99.",
        "field": "weekend.setup.laps",
        "complaint": "must be at most 99",
    }
