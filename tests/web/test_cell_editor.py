import json

from formulade.circuits.graph.strip import bare_graph
from formulade.circuits.lookup import built_in
from tests.circuits.photos import photo

MONZA = bare_graph(built_in("monza").document).model_dump(mode="json", exclude_defaults=True)


def test_a_problem_has_its_place_and_the_corners_still_have_their_ways(client):
    stuck, *others = MONZA["cells"]
    whole = client.post("/api/boards/check", json=MONZA).json()
    broken = client.post("/api/boards/check", json=MONZA | {"cells": [stuck | {"next": []}, *others]}).json()
    assert whole["problems"] == []
    assert broken["problems"][0] == {
        "text": f"No step leads on from the cell “{stuck['id']}”.",
        "at": stuck["centre"],
    }
    assert broken["corners"] == whole["corners"]
    assert all(corner["longest"] > corner["shortest"] > 0 for corner in broken["corners"].values())


def test_a_picture_with_no_cells_opens_at_the_tracing_unless_a_draft_is_asked_for(client):
    name = client.post("/api/boards/picture", content=photo()).json()["id"]
    assert client.get(f"/circuits/{name}/cells").url.path == f"/circuits/{name}/trace"
    assert client.get(f"/circuits/{name}/cells?draft=").url.path == f"/circuits/{name}/cells"
    assert client.get("/circuits/monza/trace").url.path == "/circuits/monza/cells"


def test_a_tracing_reports_progress_and_then_why_it_failed(client):
    name = client.post("/api/boards/picture", content=photo()).json()["id"]
    reply = client.post(f"/api/boards/{name}/trace", json={"start": [9000, 9], "towards": [9050, 9]})
    *waiting, last = (json.loads(event.removeprefix("data: ")) for event in reply.text.split("\n\n")[:-1])
    assert waiting[0] == {"progress": 0}
    assert "picture" in last["error"]
