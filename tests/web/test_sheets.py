"""Results sheets on their way into a championship, and out again."""

import csv
import io

import pytest

from formulade.championship.tables import Tables
from formulade.library.championships import Championships
from tests.championship.sheets.making import FILES

SHEET = b"race,driver,team,position,adjustment,note\nA,=Ada,Red,1,-1.5,Late\nA,Bo,,DNF,,\nB,Bo,Red,2,,\n"


def post(client, sheet, path="", **params):
    return client.post(f"/api/seasons/sheet{path}", content=sheet, params=params)


def season_at(client, made):
    assert made.status_code == 201, made.text
    return Championships(client.app.state.database).get(made.json()["id"]).season


def test_a_preview_shows_what_was_read_and_saves_nothing(client):
    read = post(client, b"Track,Pos,Driver,<i>Laps,Pts\nLake,1,<b>Ada,9,25\n", "/preview").json()
    assert (read["own_points"], read["points"][:6], read["again"]) == (True, "25, 18", False)
    assert 'class="ignored"><span>&lt;i&gt;Laps' in read["html"]
    assert "<td>&lt;b&gt;Ada</td>" in read["html"]
    assert "Ada</th>" not in client.get("/seasons").text


def test_a_year_is_chosen(client):
    sheet = (FILES / "two-seasons.csv").read_bytes()
    assert post(client, sheet, "/preview").json() == {"years": ["2031", "2032"]}
    assert "2031, 2032" in post(client, sheet).json()["error"]
    assert Tables(season_at(client, post(client, sheet, year="2032"))).champions == ["Bruno Neri"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_gives_the_same_tables_and_poles_after_a_question(client, kind):
    drivers = [{"name": n, "colour": "#e0262d", "team": f"Team {n}"} for n in ("=Ada", "Bo", "Late")]
    plan = {"name": "Old", "drivers": drivers, "rounds": [{"name": "A"}, {"name": "B"}]}
    made = client.post("/api/seasons", json={**plan, "points": "9, 4.5", "out_points": 0.5})
    api = f"/api{made.json()['url']}"

    def race(number):
        placings = [
            {"driver": "=Ada", "team": "Team =Ada", "position": 1, "adjustment": -1},
            {"driver": "Bo", "team": "Team Bo", "position": "DNF"},
        ]
        client.put(
            f"{api}/rounds/{number}/result", json={"placings": placings, "pole": "Bo"}
        ).raise_for_status()

    race(1)
    export, old = client.get(f"{api}/results.{kind}").content, Tables(season_at(client, made))
    race(2)
    assert post(client, export, "/preview").json()["again"]
    refused = post(client, export)
    assert (refused.status_code, "“Old”" in refused.json()["error"]) == (409, True)
    new = Tables(season_at(client, post(client, export, again=True)))
    assert [(row.name, row.points) for row in new.drivers] == [("=Ada", 8), ("Bo", 0.5), ("Late", 0)]
    assert (new.drivers, new.teams, new.poles) == (old.drivers, old.teams, {"Bo": 1})
    assert new.season.scoring == old.season.scoring
    assert post(client, SHEET.replace(b"DNF", b"2")).status_code == 201


@pytest.mark.parametrize(
    ("headers", "separator", "figure"),
    [
        ({"Accept-Language": "en-GB,it;q=0.5"}, ",", "-1.5"),
        ({"Accept-Language": "*"}, ",", "-1.5"),
        ({"Accept-Language": "it-IT"}, ";", "-1,5"),
        ({"Accept-Language": "de;q=1,en;q=0.8"}, ";", "-1,5"),
        ({"Accept-Language": "en", "Cookie": "language=it"}, ";", "-1,5"),
    ],
)
def test_a_csv_export_opens_in_columns_in_the_visitors_excel(client, headers, separator, figure):
    url = post(client, SHEET).json()["url"]
    text = client.get(f"/api{url}/results.csv", headers=headers).content.decode()
    assert text.startswith("\ufeffrace")
    assert list(csv.reader(io.StringIO(text), delimiter=separator))[1][:5] == [
        "A",
        "'=Ada",
        "1",
        "Red",
        figure,
    ]


@pytest.mark.slow
def test_too_many_drivers_are_refused(client):
    sheet = "race,driver,position\n" + "".join(f"A,D{n},{n}\n" for n in range(1, 99_000))
    assert post(client, sheet).json()["error"] == "A championship has room for 200 drivers."
