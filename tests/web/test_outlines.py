import json

from formulade.circuits.importing import MOST_BYTES
from tests.circuits.importing.outlines import BARE_DEGREES, FILES
from tests.circuits.importing.test_valle_alta import FILES as VALLE_ALTA


def read(client, content, **options):
    return client.post("/api/outlines/read", content=content, **options)


def test_a_venue_is_shown_whole_and_its_lap_makes_a_layout_that_can_be_saved(client):
    venue = (VALLE_ALTA / "ways-kart-track.geojson").read_bytes()
    (reading,) = read(client, venue).json()
    lap, karts = reading["laps"]
    assert len(reading["lines"]) == 10
    assert (lap["name"], round(lap["metres"]), lap["clockwise"], lap["doubts"]) == (
        "Valle Alta",
        3294,
        False,
        [],
    )
    assert karts["doubts"] == ["The lap uses a pit lane, a kart track or another side road."]
    layout = client.post(
        "/api/outlines/fit", json={"name": "Mine", "points": lap["points"], "lap": 140}
    ).json()
    assert (layout["name"], layout["lap"], layout["corners"][0]["name"]) == ("Mine", 140, "Turn 1")
    assert client.post("/api/circuits", json=layout).status_code == 201


def test_columns_that_could_be_either_way_round_give_both_mirror_images(client):
    assert [reading["laps"][0]["clockwise"] for reading in read(client, BARE_DEGREES).json()] == [True, False]


def test_the_page_takes_as_large_a_file_as_the_command(client):
    large = json.dumps({**json.loads(FILES["feature"]), "note": "x" * (MOST_BYTES - 20_000)})
    assert len(read(client, large).json()[0]["laps"]) == 1
    assert "10 MB" in read(client, large + " " * 20_000).json()["error"]


def test_what_is_no_loop_is_refused_with_the_reason(client):
    assert "no loop" in read(client, "Dear diary").json()["error"]
    line = {"name": "Line", "points": [[0, 0], [1, 1], [2, 2]]}
    assert "no loop" in client.post("/api/outlines/fit", json=line).json()["error"]
