"""Dropped scores, points for pole and a round's own points, from the form to the pages."""

import re

from tests.championship.sheets.making import FILES

PLAN = {
    "name": "Club 2031",
    "drivers": [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Bo")],
    "rounds": [{"name": "Dash", "points": "3-2", "sprint": True}, {"name": "Lake"}, {"name": "Hill"}],
    "best": 1,
    "pole_points": 0.5,
}


def test_dropped_results_are_struck_out_and_the_next_season_keeps_the_rules(client):
    url = client.post("/api/seasons", json=PLAN).json()["url"]
    for number, order in enumerate((["Bo", "Ada"], ["Ada", "Bo"], ["Bo", "Ada"]), 1):
        placings = [{"driver": name, "position": n} for n, name in enumerate(order, 1)]
        result = {"placings": placings, "pole": "Ada"}
        client.put(f"/api{url}/rounds/{number}/result", json=result).raise_for_status()
    page = client.get(url).text
    assert re.findall(r'<s>(\d)</s><span class="unseen">, dropped', page) == ["2", "1", "2"]
    assert re.findall(r'"net">([\d.]+) .*?of ([\d.]+) scored', page)[:2] == [("12.5", "19"), ("10", "19")]
    form = client.get(f"/seasons/new?after={url.split('/')[-1]}").text.replace(" ", "")
    assert all(kept in form for kept in ('"best":1', '"pole_points":0.5', '"points":"3-2"', '"sprint":true'))


def test_a_rounds_bad_points_are_refused_at_their_field(client):
    refused = client.post(
        "/api/seasons", json={**PLAN, "rounds": [{"name": "A"}, {"name": "B", "points": "3,x"}]}
    )
    assert (refused.json()["field"], "“x”" in refused.json()["error"]) == ("rounds[1].points", True)


def test_the_page_that_opens_a_sheet_asks_for_a_sprints_points(client):
    def preview(**params):
        sheet = (FILES / "sprint-tab.xlsx").read_bytes()
        return client.post("/api/seasons/sheet/preview", content=sheet, params=params).json()

    assert preview()["field"] == "sprint_points"
    assert re.findall(r'"net">(\d+)', preview(sprint_points="3,2", best=1)["html"]) == ["12", "9"]
