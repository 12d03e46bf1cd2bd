import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from formulade.bots.roster import LEVELS
from formulade.championship.ladder import LADDER
from formulade.championship.model import ListedDriver
from formulade.championship.rounds import Finish, race_setup, usual_line_up, with_finish, with_race
from formulade.circuits import builtin
from formulade.library.careers import Careers
from formulade.library.championships import Championships
from formulade.store.documents import MOST_OWNED
from formulade.store.keys import digest_of
from tests.web.racing import Player

ADA = ListedDriver(name="Ada", colour="#1f6fe5")


class Driver:
    """Ada's career. Results that need no racing are given to the championship as a finish gives them."""

    def __init__(self, client, database):
        client.put("/api/me", json={"name": ADA.name, "colour": ADA.colour})
        person = digest_of(client.headers["Authorization"].removeprefix("Bearer "))
        self.client, self.careers = client, Careers(database, person)
        self.seasons = Championships(database, person)

    def begin(self):
        return self.careers.under_way(lambda career: career.cup.season("A cup", ADA))

    def finish(self, place, rounds=None):
        season_id = self.begin()

        def raced(season):
            line_up, names = usual_line_up(season), [driver.name for driver in season.drivers[1:]]
            names.insert(place - 1, ADA.name)
            for n in range(1, (rounds or len(season.rounds)) + 1):
                season = with_race(season, n, "A", f"race{n}", line_up, race_setup(season, "", n, line_up))
                season = with_finish(season, f"race{n}", Finish([(name, False) for name in names], None))
            return season

        self.careers.note(season_id, self.seasons.change_for_anyone(season_id, raced))
        return season_id

    def race(self):
        return Player(self.client, self.client.post("/api/career/race"))

    def page(self, path="/career"):
        reply = self.client.get(path)
        assert reply.status_code == 200
        return " ".join(re.sub("<[^>]+>", " ", reply.text.partition("<main")[2]).split())


@pytest.fixture
def ada(client, database, monkeypatch):
    monkeypatch.setattr("formulade.web.routes.career.prepare_round", lambda *_: None)
    return Driver(client, database)


def test_the_ladder_grows_harder_and_two_rivals_come_up_each_time():
    assert tuple(cup.level for cup in LADDER) == LEVELS
    stops = [
        sum(corner.stops for name in cup.circuits for corner in builtin.layout(name).corners)
        / len(cup.circuits)
        for cup in LADDER
    ]
    assert stops == sorted(set(stops))
    fields = [{driver.name for driver in cup.season("A cup", ADA).drivers[1:]} for cup in LADDER]
    assert [len(low & high) for low, high in pairwise(fields)] == [2] * 5


def test_a_double_tap_makes_one_season_and_one_race_in_your_name_and_colour(ada):
    assert "Finish the season in the top 3 to go up to the Amateur Cup." in ada.page()
    assert ada.seasons.all() == []
    with ThreadPoolExecutor() as taps:
        first, second = taps.map(lambda _: ada.race().id, range(2))
    (stored,) = ada.seasons.all()
    assert first == second == stored.season.round(1).table().race
    assert (stored.season.name, stored.season.drivers[0]) == ("Rookie Cup, season 1", ADA)
    assert "Continue the race" in ada.page()
    assert "Continue the race" in ada.page(f"/seasons/{stored.id}")


def test_the_last_rounds_finish_settles_the_season_and_a_stale_button_begins_no_other(ada):
    season_id = ada.finish(1, rounds=2)
    assert "You are P1, with 20 points." in ada.page()
    last = ada.race()
    last.answer(retire=True)
    last.watch_to_the_end()
    (ended,) = ada.careers.get().past
    assert (ended.level, ended.points, ended.wins, ended.passed) == ("rookie", 20, 2, True)
    assert "Promoted!" in ada.page()
    assert ada.client.post(f"/api/career/race?season={season_id}").json() == {"url": "/career"}
    assert ada.client.delete(last.path).status_code == 204
    assert ada.client.delete(f"/api/seasons/{season_id}").status_code == 204
    assert ada.careers.get().trophies == {"rookie": ended.place}
    assert "Start the Amateur Cup" in ada.page()
    assert season_id not in ada.client.get("/career").text


def test_a_missed_season_is_tried_again_and_only_the_title_completes_the_career(ada):
    ada.finish(4)
    assert "You finished P4 in the Rookie Cup." in (page := ada.page())
    assert "Try again" in page
    for level in LEVELS:
        assert ada.careers.get().cup.level == level
        ada.finish(3)
    assert not ada.careers.get().complete
    assert "Win this cup to complete your career." in ada.page()
    ada.finish(1)
    assert "You are a legend" in (page := ada.page())
    assert "Defend the title" in page
    ada.finish(6)
    career = ada.careers.get()
    assert career.complete
    assert career.cup.level == "legend"
    assert career.trophies == {**dict.fromkeys(LEVELS, 3), "legend": 1}


def test_only_racing_changes_a_season_of_a_career(ada, stranger):
    race, season_id = ada.race(), ada.begin()
    client, path, before = ada.client, f"/api/seasons/{season_id}", ada.seasons.revision(season_id)
    plan = {"name": "Easy", "drivers": [ADA.model_dump()], "rounds": [{"name": "Only"}]}
    for refused in (
        client.put(f"{path}/rounds/2/result", json={"placings": [{"driver": "Ada", "position": 1}]}),
        client.delete(f"{path}/rounds/1/result"),
        client.post(f"{path}/rounds/2/race"),
        client.post(f"{path}/rounds/2/cardboard"),
        client.post(f"{path}/invitation"),
        client.put(path, json=plan),
    ):
        assert (refused.status_code, "has no organiser" in refused.text) == (403, True)
    assert "raced only once" in client.delete(race.path).json()["error"]
    for seat, driver in ((0, "legend"), (1, "person")):
        assert "you drive your own car" in race.attempt("driver", seat=seat, driver=driver).json()["error"]
    assert stranger().delete(path).status_code == 403
    assert ada.seasons.revision(season_id) == before
    assert not race.stored()["over"]
    assert not re.search("Edit|Invite|Enter the result|Line-up|organiser", ada.page(f"/seasons/{season_id}"))


def test_the_limit_on_championships_says_what_to_delete(ada, monkeypatch):
    monkeypatch.setitem(MOST_OWNED, "season", 1)
    ada.finish(1)
    assert "Delete an old one: your trophies stay." in ada.client.post("/api/career/race").json()["error"]


def test_giving_up_a_season_keeps_the_level_and_starting_over_keeps_nothing(ada):
    race = ada.race()
    assert ada.client.delete(f"/api/seasons/{ada.begin()}").status_code == 204
    assert ada.client.get(race.path).status_code == 404
    ada.finish(1)
    ada.client.delete(f"/api/seasons/{ada.begin()}")
    assert (ada.careers.get().cup.level, ada.careers.get().current) == ("amateur", None)
    league = ada.seasons.add(LADDER[0].season("Our league", ADA).model_copy(update={"career": False}))
    ada.begin()
    assert ada.client.delete("/api/career").status_code == 204
    assert [stored.id for stored in ada.seasons.all()] == [league]
    assert "Start your career" in ada.page()
