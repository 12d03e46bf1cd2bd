"""Championships through their routes and pages."""

import json
import re

import pytest

from formulade.championship.rounds import suggested_line_up
from formulade.library.championships import Championships
from tests.web.racing import Player

TEAMS = {"Ada": "Red", "Bruno": "Red", "Cleo": "Blue"}


def plan(driver="club", **fields):
    drivers = [{"name": n, "colour": "#e0262d", "team": t, "driver": driver} for n, t in TEAMS.items()]
    rounds = [{"name": "Monza", "circuit": "monza", "laps": 1}] * 2
    return {"name": "Club", "drivers": drivers, "rounds": rounds, **fields}


def embedded(page):
    return json.loads(page.partition('id="data">')[2].partition("</script>")[0])


class Organiser:
    def __init__(self, client, made):
        assert made.status_code == 201, made.text
        self.client, self.id, self.url = client, made.json()["id"], made.json()["url"]

    @classmethod
    def of_plan(cls, client, **fields):
        return cls(client, client.post("/api/seasons", json=plan(**fields)))

    @property
    def season(self):
        return Championships(self.client.app.state.database).get(self.id).season

    def page(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200, response.text
        return response.text

    def form(self, path="/edit"):
        return embedded(self.page(path))

    def start(self, number, **body):
        return self.client.post(f"/api{self.url}/rounds/{number}/race", json=body or None)

    def enter(self, number, *names, query="", **fields):
        placings = [
            {"driver": name, "team": TEAMS.get(name, ""), "position": n} for n, name in enumerate(names, 1)
        ]
        path = f"/api{self.url}/rounds/{number}/result{query}"
        return self.client.put(path, json={"placings": placings, **fields})

    def edit(self, change):
        stored = self.season.model_dump(mode="json")
        stored["drivers"] = [{**driver, "was": driver["name"]} for driver in stored["drivers"]]
        change(stored)
        return self.client.put(f"/api{self.url}", json=stored)

    def table(self, which):
        table = self.page().partition(f'<table id="{which}"')[2].partition("</table>")[0]
        return re.findall(r'<b>(.*?)</b>.*?class="points">(.*?)<', table, re.DOTALL)


@pytest.fixture
def club(client):
    return Organiser.of_plan(client)


def test_cardboard_results_make_the_tables_and_a_champion(club):
    assert [round_.name for round_ in club.season.rounds] == ["Monza", "Monza 2"]
    club.enter(1, "Cleo", "Ada", "Bruno", pole="Ada")
    assert "Can still be champion: <strong>everyone" in club.page()
    assert 'id="champion"' not in club.page("/champion")
    club.enter(2, "Cleo", "Bruno")
    assert club.table("drivers") == [("Cleo", "20"), ("Bruno", "10"), ("Ada", "6")]
    assert club.table("constructors") == [("Blue", "20"), ("Red", "16")]
    assert 'id="champion">Cleo<' in club.page("/champion")
    # Ada was absent from the second race: one start, a pole, a podium, and no retirement.
    line = club.client.get("/seasons").text.partition('scope="row">Ada')[2].partition("</tr>")[0]
    assert re.findall(r">([^<>\n]+)</td>", line) == ["–", "1", "1", "–", "1", "1", "–", "6"]


def test_old_points_stay_with_the_old_team_and_follow_a_renamed_driver(club):
    club.enter(1, "Ada", "Cleo", pole="Ada")
    assert club.edit(lambda stored: stored["drivers"][0].update(name="Adele", team="Blue")).is_success
    assert club.table("drivers")[0] == ("Adele", "10")
    assert club.table("constructors") == [("Red", "10"), ("Blue", "6")]
    assert club.season.rounds[0].table().pole == "Adele"


def test_a_renamed_team_keeps_its_points(club):
    club.enter(1, "Ada", "Cleo")
    assert club.edit(lambda stored: stored.update(renamed_teams={"Red": "Rossa"})).is_success
    assert club.table("constructors")[:2] == [("Rossa", "10"), ("Blue", "6")]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda stored: stored["drivers"].pop(0), "Ada took part in Monza"),
        (lambda stored: stored["rounds"].pop(0), "Monza has been raced"),
        (lambda stored: stored["drivers"][1].update(name="ADA"), "Two drivers are called ADA"),
        (lambda stored: stored["rounds"][1].update(circuit="moon"), "The circuit of Monza 2 is not here"),
        (lambda stored: stored["drivers"][0].update(build={"tyres": 90}), "Ada"),
        (lambda stored: stored.update(points="ten"), "“ten” is not a number"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(club, change, reason):
    club.enter(1, "Ada", "Cleo")
    before = club.season
    assert reason in club.edit(change).json()["error"]
    assert club.season == before


def test_bad_and_stale_results_are_refused(club):
    assert "Ada appears twice" in club.enter(1, "Ada", "Ada").json()["error"]
    assert "not in the result" in club.enter(1, "Ada", pole="Cleo").json()["error"]
    assert "nobody in it" in club.enter(1).json()["error"]
    assert club.enter(3, "Ada").status_code == 404
    seen = club.form("/rounds/1/result")["url"].partition("result")[2]
    assert club.enter(1, "Ada", query=seen).is_success
    assert club.enter(1, "Cleo", query=seen).status_code == 409
    assert club.enter(1, "Cleo", query=f"{seen}&insist=1").is_success


def test_a_race_scores_once_and_a_correction_outlives_it(club, new_client):
    race = Player(club.client, club.start(1))
    race.watch_to_the_end()
    finish = club.client.app.state.races.game(race.id).weekend
    assert [p.driver for p in club.season.rounds[0].placings] == [car.name for car in finish.race.standings]
    assert club.season.rounds[0].table().pole == list(TEAMS)[finish.grid[0]]

    penalised = {"driver": "Ada", "position": 1, "adjustment": -2.5, "note": "<i>Jumped</i> the start"}
    club.enter(1, placings=[penalised])
    assert new_client().get(race.path).is_success
    club.client.delete(race.path)
    assert club.table("drivers")[0] == ("Ada", "7.5")
    assert "Result corrected." in club.page()
    assert "&lt;i&gt;Jumped&lt;/i&gt; the start" in club.page()
    assert "Open the race" not in club.page("/rounds/1/result")


def test_a_round_starts_once_and_again_if_its_race_is_deleted(client):
    club = Organiser.of_plan(client, driver="person")
    race = Player(client, club.start(1))
    assert club.start(1).status_code == 409
    client.delete(race.path)
    assert "Continue the race" not in club.page()
    assert club.start(1).status_code == 201


def test_a_race_outlives_its_championship(club):
    race = Player(club.client, club.start(1))
    club.client.delete(f"/api{club.url}")
    race.watch_to_the_end()
    assert club.client.get(club.url).status_code == 404


def test_a_substitute_starts_first_on_a_reversed_grid(club):
    club.enter(1, "Cleo", "Ada")
    club.edit(lambda stored: stored.update(options={"grid": "given"}, reverse_grid=True))
    club.edit(lambda stored: stored["drivers"][0].update(home="monza"))
    crowded = [{"driver": name, "team": "Red"} for name in TEAMS]
    assert "Red has 3 cars" in club.start(2, line_up=crowded).json()["error"]
    made = club.start(2, line_up=[{"driver": "Ada"}, {"driver": "Cleo"}, {"driver": "Dino", "team": "Red"}])
    weekend = club.client.app.state.races.game(made.json()["id"]).weekend
    assert [weekend.setup.seats[seat].name for seat in weekend.grid] == ["Dino", "Ada", "Cleo"]
    assert [seat.home for seat in weekend.setup.seats] == [True, False, False]
    assert club.season.drivers[-1].reserve


def test_a_cleared_round_can_be_raced_again(club):
    club.enter(1, "Ada")
    club.client.delete(f"/api{club.url}/rounds/1/result")
    assert club.season.races_left == 2
    assert club.start(1).status_code == 201


def test_a_large_season_is_shown_a_part_at_a_time(client):
    rows = [f"R{race},D{n},{n}" for race in range(40) for n in range(1, 71)]
    club = Organiser(
        client, client.post("/api/seasons/sheet", content="\n".join(["race,driver,position", *rows]))
    )
    assert len(club.table("drivers")) == 60
    assert "61–70 of 70" in club.page("?rows=1")
    assert "1–30 of 40" in club.page("?rounds=0")


def test_with_more_drivers_than_seats_a_bot_sits_out(client):
    bots = [{"name": f"Bot {n}", "colour": "#e0262d", "driver": "club"} for n in range(10)]
    club = Organiser.of_plan(client, drivers=[*bots, {"name": "Ada", "colour": "#e0262d"}])
    assert "2 to 10 cars, not 11" in club.start(1).json()["error"]
    assert [entry.driver for entry in suggested_line_up(club.season)][-2:] == ["Bot 8", "Ada"]


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Club 2025", "Club 2026"),
        ("1999/00", "2000/01"),
        ("Cup_2024-2025", "Cup_2025-2026"),
        ("Club 120255", "Season 2"),
    ],
)
def test_last_years_sheet_starts_this_years_season(client, name, following):
    races = ["GP di MONZA", "Spa-Francorchamps", "Montréal", "Spagna"]
    sheet = "race,driver,position\n" + "".join(f"{race},Ada,1\n" for race in races)
    club = Organiser(client, client.post("/api/seasons/sheet", params={"name": name}, content=sheet))
    assert [round_.circuit for round_ in club.season.rounds] == ["monza", "spa", "montreal", ""]
    assert f"/seasons/new?after={club.id}" in club.page()
    assert embedded(client.get(f"/seasons/new?after={club.id}").text)["plan"]["name"] == following


def test_the_next_seasons_rounds_move_on_a_year_too(client):
    club = Organiser.of_plan(client, rounds=[{"name": "GP di Monza 2025"}, {"name": "Indy 500"}])
    rounds = embedded(client.get(f"/seasons/new?after={club.id}").text)["plan"]["rounds"]
    assert [round_["name"] for round_ in rounds] == ["GP di Monza 2026", "Indy 500"]
