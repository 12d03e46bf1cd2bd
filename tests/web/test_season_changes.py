"""A championship while someone else changes it, or what it depends on."""

import copy

import pytest

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.errors import BusyError
from formulade.library.circuits import Catalogue
from formulade.store.documents import Documents
from formulade.store.races import RaceStore
from tests.web.online import Guest
from tests.web.test_online_seasons import League, left_to_the_bots
from tests.web.test_seasons import embedded, plan


@pytest.fixture
def league(client):
    return League.of_plan(client, driver="person", options={"grid": "given"})


def save(league, opened, change, query=""):
    typed = copy.deepcopy(opened)
    change(typed)
    return league.client.put(f"/api{league.url}{query}", json={**typed, "opened": opened})


def test_the_edit_form_saves_beside_what_guests_did_meanwhile(league, stranger):
    opened = league.form()["plan"]
    for name in ("Ada", "Dino", "Eva"):
        league.join(stranger(), name)
    league.enter(1, "Ada", "Dino")

    def change(typed):
        typed["drivers"][0]["name"] = "Adele"
        typed["drivers"].append({"name": "eva", "colour": "#000000", "team": "Blue"})
        typed["rounds"].reverse()

    assert save(league, opened, change).is_success
    season = league.season
    assert [driver.name for driver in season.drivers] == ["Adele", "Bruno", "Cleo", "Dino", "eva"]
    assert set(season.holders) == {"Adele", "Dino", "eva"}
    assert [placing.driver for placing in season.rounds[1].placings] == ["Adele", "Dino"]


def test_two_forms_clash_only_over_one_field_and_then_the_organiser_chooses(league):
    opened = league.form()["plan"]
    assert save(league, opened, lambda typed: typed.update(name="One", out_points=1)).is_success
    assert save(league, opened, lambda typed: typed.update(points="9, 6")).is_success
    clash = save(league, opened, lambda typed: typed.update(name="Two"))
    assert (clash.status_code, league.season.name) == (409, "One")
    assert save(league, opened, lambda typed: typed.update(name="Two"), "?insist=1").is_success
    assert (league.season.name, league.season.scoring[:2]) == ("Two", ((9, 6), 1))


@pytest.mark.parametrize(
    "change", [lambda typed: typed["drivers"].pop(0), lambda typed: typed["drivers"][0].update(driver="club")]
)
def test_a_guest_who_has_just_joined_is_not_put_out_unawares(league, stranger, change):
    opened = league.form()["plan"]
    league.join(stranger(), "Ada")
    assert "Ada was changed elsewhere" in save(league, opened, change).json()["error"]
    assert list(league.season.holders) == ["Ada"]


def test_a_result_saves_to_its_own_round_whatever_else_has_changed(league, stranger):
    query = league.form("/rounds/1/result")["url"].partition("result")[2]
    league.join(stranger(), "Ada")
    league.edit(lambda stored: (stored["rounds"].reverse(), stored["drivers"][2].update(name="Clio")))
    renamed = league.enter(1, "Ada", "Cleo", query=query, listed=["Ada", "Cleo"])
    assert "Cleo has been renamed or removed" in renamed.json()["error"]
    assert league.enter(1, "Ada", "Bruno", query=query, listed=["Ada", "Bruno"]).is_success
    assert [(r.name, len(r.placings)) for r in league.season.rounds] == [("Monza 2", 0), ("Monza", 2)]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (lambda stored: stored["drivers"][2].update(name="ada."), "drivers[2].name"),
        (lambda stored: stored["drivers"][1].update(name=" "), "drivers[1].name"),
        (lambda stored: stored["drivers"][1].update(build={"tyres": 90}), "drivers[1].build"),
        (lambda stored: stored["rounds"][1].update(circuit="0" * 32), "rounds[1].circuit"),
        (lambda stored: stored.update(points="ten"), "points"),
    ],
)
def test_a_refusal_gives_the_field_at_fault(league, change, field):
    assert league.edit(change).json()["field"] == field


def test_drivers_and_teams_compare_as_in_a_sheet(league):
    line_up = [{"driver": "ADA", "team": "red"}, {"driver": "Dino", "team": "RED"}]
    assert "Red has 3 cars" in league.start(1, line_up=[*line_up, {"driver": "Eva", "team": "Red"}]).text
    assert league.start(1, line_up=line_up).is_success
    league.enter(2, placings=[{"driver": "cleo", "team": "blue", "position": 1}], pole="CLEO")
    league.edit(lambda stored: stored["drivers"][0].update(team="BLUE"))
    drivers = [(driver.name, driver.team) for driver in league.season.drivers]
    assert drivers == [("Ada", "Blue"), ("Bruno", "Red"), ("Cleo", "Blue"), ("Dino", "Red")]
    assert league.table("constructors") == [("Blue", "10"), ("Red", "0")]
    assert league.season.rounds[1].table().pole == "Cleo"


def test_a_championship_has_a_limit_on_drivers_and_rounds(client):
    drivers = [{"name": f"D{n}", "colour": "#000000"} for n in range(201)]
    assert "200 drivers" in client.post("/api/seasons", json=plan(drivers=drivers)).text
    assert "100 rounds" in client.post("/api/seasons", json=plan(rounds=[{"name": "R"}] * 101)).text


def test_a_guest_who_claims_a_driver_in_mid_race_gets_the_seat(league, stranger):
    host = league.race()
    assert (host.update["in_lobby"], host.update["seats"]) == (False, [0, 1, 2])
    league.join(ada := stranger(), "Ada")
    guest = Guest(ada, host.id)
    host.look()
    assert (guest.update["seats"], host.update["seats"]) == ([0], [1, 2])
    assert guest.prompt
    assert not host.prompt
    left_to_the_bots(host, guest)
    assert len(league.season.rounds[0].placings) == 3


def test_guests_are_led_from_a_race_that_was_called_off_to_the_new_one(league, stranger):
    league.join(ada := stranger(), "Ada")
    old = league.race(2)
    assert "run online, by Ada. Call it off?" in league.page("/rounds/2/result")
    assert league.client.delete(league.form("/rounds/2/result")["url"]).is_success
    new = league.race(2)
    assert old.id not in ada.get("/").text
    assert ada.get(old.path).status_code == 404
    page = ada.get(f"/races/{old.id}").text
    assert "called off" in page
    assert f"/races/{new.id}" in page.partition('id="coming"')[2].partition("</section>")[0]


def test_a_result_entered_in_mid_race_can_call_that_race_off(league, stranger):
    league.join(ada := stranger(), "Ada")
    race = league.race()
    assert league.enter(1, "Ada", call_off=True).is_success
    assert race.id not in ada.get("/").text
    assert "called off" in ada.get(f"/races/{race.id}").text
    assert league.table("drivers")[0] == ("Ada", "10")


def test_no_page_links_to_a_deleted_race_or_championship(league):
    first, second = league.race(1), league.race(2)
    league.enter(1, "Ada")
    league.client.delete(first.path)
    assert first.id not in league.page() + league.page("/rounds/1/result")
    assert league.id in league.client.get(f"/races/{second.id}").text
    league.client.delete(f"/api{league.url}")
    assert league.id not in league.client.get(f"/races/{second.id}").text
    assert league.client.get(f"/races/{first.id}").status_code == 404


class OwnCircuit:
    """A championship of two rounds on a stored copy of Monza, which someone else owns."""

    def __init__(self, client, database):
        self.documents = Documents(database, "circuit")
        self.name = Catalogue(database, "designer").add(built_in("monza"), builtin.layout("monza")).id
        rounds = [{"name": "Monza", "circuit": self.name, "laps": 1}] * 2
        self.league = League.of_plan(client, driver="person", rounds=rounds)
        self.spa = self.documents.get(Catalogue(database, "designer").add(built_in("spa"), None).id).content

    def turn_into_spa(self):
        self.documents.change(self.name, lambda _: self.spa)

    def raced_in(self, number, league=None):
        race = (league := league or self.league).race(number)
        return league.client.app.state.races.game(race.id).weekend.board.name


@pytest.fixture
def own(client, database):
    return OwnCircuit(client, database)


def test_a_season_and_the_next_keep_a_deleted_circuit(own, client):
    own.documents.delete(own.name)
    assert own.raced_in(1) == "Monza"
    assert [own.name, "Monza"] in own.league.form()["circuits"]
    assert own.league.edit(lambda stored: stored["rounds"][1].update(laps=2)).is_success
    next_plan = embedded(client.get(f"/seasons/new?after={own.league.id}").text)["plan"]
    following = League(client, client.post(f"/api/seasons?after={own.league.id}", json=next_plan))
    client.delete(f"/api{own.league.url}")
    assert own.raced_in(1, following) == "Monza"


def test_the_organiser_is_told_of_an_edited_circuit_and_chooses(own, client, stranger):
    league, choice = own.league, f"/api{own.league.url}/circuits/{own.name}"
    assert "has been edited" not in league.page()
    own.turn_into_spa()
    assert "Which version" in league.page()
    assert "has been edited" not in stranger().get(league.url).text
    assert stranger().post(choice).status_code == 403
    client.post(f"{choice}?latest=false")
    assert "You chose to keep it" in league.page()
    assert own.raced_in(1) == "Monza"
    client.post(choice)
    assert "has been edited" not in league.page()
    spa = built_in("spa").name
    assert [round_.name for round_ in league.season.rounds] == ["Monza", f"{spa} 2"]
    assert own.raced_in(2) == spa


def test_a_deleted_championship_leaves_no_copy_behind(own, client, database):
    copies = Documents(database, "circuit-copy")
    key = own.league.id + own.league.season.circuits[own.name].version
    assert copies.find(key)
    client.delete(f"/api{own.league.url}")
    assert copies.find(key) is None


@pytest.mark.parametrize("failing", ["append", "delete"])
def test_a_championship_and_its_race_change_together_or_not_at_all(league, stranger, monkeypatch, failing):
    def cut_off(*_):
        raise BusyError("Cut off.")

    host, ada = league.race(), stranger()
    before = league.season
    with monkeypatch.context() as patch:
        patch.setattr(RaceStore, failing, cut_off)
        if failing == "append":
            assert league.join(ada, "Ada").status_code == 503
        else:
            assert league.enter(1, "Ada", call_off=True).status_code == 503
            assert league.client.delete(f"/api{league.url}/rounds/1/result").status_code == 503
    host.look()
    assert (league.season, host.update["seats"]) == (before, [0, 1, 2])


def test_a_guest_who_joins_while_the_round_is_being_started_gets_the_seat(league, stranger, monkeypatch):
    latecomers = [ada := stranger()]
    monkeypatch.setattr(
        "formulade.live.races.check_new_race", lambda *_: latecomers and league.join(latecomers.pop(), "Ada")
    )
    assert Guest(ada, league.race().id).update["seats"] == [0]


def test_a_race_that_finishes_while_it_is_being_called_off_stays(league, monkeypatch):
    races, drivers = league.client.app.state.races, [race := league.race()]
    change_together = races.change_together

    def after_the_finish(*arguments):
        if drivers:
            left_to_the_bots(drivers.pop())
        change_together(*arguments)

    monkeypatch.setattr(races, "change_together", after_the_finish)
    assert league.enter(1, "Ada", call_off=True).is_success
    assert races.fresh(race.id).game.over


def test_the_list_of_seasons_comes_in_pages(client):
    for n in range(13):
        client.post("/api/seasons", json=plan(name=f"Cup {n}"))
    first, second = (client.get(path).text for path in ("/seasons", "/seasons?page=1"))
    assert (first.count("<strong>Cup "), second.count("<strong>Cup ")) == (12, 1)
    assert 'href="?page=1#' in first
    assert "<strong>Cup 0" in second
