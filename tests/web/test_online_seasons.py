"""Championships with guests."""

import pytest

from formulade.store.people import known_people
from tests.web.online import Guest
from tests.web.test_seasons import Organiser, plan


class League(Organiser):
    @property
    def invitation(self):
        return self.client.post(f"/api{self.url}/invitation").json()["link"].partition("#")[2]

    def join(self, client, name, invitation=None):
        body = {"name": name, "invitation": invitation or self.invitation}
        return client.post(f"/api{self.url}/join", json=body)

    def drop(self, what, name, client=None):
        return (client or self.client).delete(f"/api{self.url}/{what}", params={"name": name})

    def add_organiser(self, name, among="drivers"):
        assert self.client.post(f"/api{self.url}/organisers", json={"name": name, "among": among}).is_success

    def race(self, number=1, **body):
        return Guest(self.client, self.start(number, **body).json()["id"])


@pytest.fixture
def league(client):
    """Ada, Bruno and Cleo are listed, and the organiser is Bruno."""
    league = League.of_plan(client, driver="person", turn_seconds=3600, options={"grid": "given"})
    assert league.join(client, "Bruno").is_success
    return league


def left_to_the_bots(*players):
    for player in players:
        player.look()
        for seat in player.update["seats"]:
            player.send("driver", seat=seat, driver="club")
    while not players[0].update["over"]:
        players[0].attempt("play-on")
        players[0].look()


def test_a_round_is_raced_online_and_scored_by_driver(league, stranger):
    cleo, dino = stranger(), stranger()
    league.join(cleo, "cleo")
    league.join(dino, "Dino")
    host = league.race()
    guests = [Guest(client, host.id) for client in (cleo, dino)]
    assert host.update["in_lobby"]
    assert [player.update["seats"] for player in (host, *guests)] == [[1], [2], [3]]
    for path in ("/", league.url):
        assert f"/races/{host.id}" in dino.get(path).text
    assert league.url in dino.get("/seasons").text

    host.send("start")
    assert league.edit(lambda stored: stored["drivers"][3].update(name="Dean")).is_success
    left_to_the_bots(host, *guests)
    weekend = league.client.app.state.races.game(host.id).weekend
    assert weekend.setup.turn_seconds == 3600
    order = [car.name.replace("Dino", "Dean") for car in weekend.race.standings]
    assert [placing.driver for placing in league.season.rounds[0].placings] == order
    assert sorted(order) == ["Bruno", "Cleo", "Dean"]
    assert league.season.rounds[0].table().pole == "Bruno"
    assert "You drive as Dean." in dino.get(league.url).text


def test_with_no_guest_in_the_line_up_a_round_is_raced_at_one_screen(league, stranger):
    league.join(stranger(), "Cleo")
    host = league.race(line_up=[{"driver": "Ada"}, {"driver": "Bruno"}])
    assert (host.update["in_lobby"], host.update["seats"]) == (False, [0, 1])


def test_a_substitute_takes_a_seat_by_the_races_own_invitation(league, stranger):
    league.join(cleo := stranger(), "Cleo")
    host = league.race(line_up=[{"driver": "Ada"}, {"driver": "Eva", "team": "Red"}, {"driver": "Cleo"}])
    eva = Guest(stranger(), host.id)
    link = league.client.post(f"{host.path}/invitation").json()["link"]
    eva.send("join", seat=1, invitation=link.partition("#")[2], name="Ada")
    host.send("start")
    left_to_the_bots(host, eva, Guest(cleo, host.id))
    assert {(p.driver, p.team) for p in league.season.rounds[0].placings} == {("Eva", "Red"), ("Cleo", "")}


def test_seats_in_a_race_under_way_follow_who_joins_and_who_is_freed(league, stranger):
    league.join(cleo := stranger(), "Cleo")
    host = league.race()
    league.join(ada := stranger(), "Ada")
    assert Guest(ada, host.id).update["seats"] == [0]
    assert league.drop("holder", "Cleo").is_success
    assert Guest(cleo, host.id).update["free_seats"] == [2]
    assert league.url not in cleo.get("/seasons").text


def test_joining_is_refused_with_a_reason(league, stranger, monkeypatch):
    guest, old = stranger(), league.invitation
    assert "Bruno is taken" in league.join(guest, "BRUNO").json()["error"]
    assert league.join(guest, "x" * 41).status_code == 422
    assert league.join(guest, " ").status_code == 422
    league.client.delete(f"/api{league.url}/invitation")
    assert league.join(guest, "Ada", old).status_code == 403
    monkeypatch.setattr("formulade.library.championships.MOST_DRIVERS", 3)
    assert "room for 3 drivers" in league.join(guest, "Dino").json()["error"]
    assert league.join(guest, "Ada").is_success
    assert "already drive" in league.join(guest, "Cleo").json()["error"]
    assert list(league.season.holders) == ["Bruno", "Ada"]


def test_a_guest_leaves_or_is_removed_and_their_results_stay(league, stranger):
    name = '<i>A/B</i> & "C"?'
    league.join(ada := stranger(), "Ada")
    league.join(stranger(), name)
    league.join(stranger(), "Cleo")
    assert "<i>A" not in league.page("/drivers")
    league.enter(1, "Cleo", "Ada")
    assert league.drop("holder", "Ada", ada).is_success
    assert league.drop("driver", name).is_success
    assert league.drop("driver", "Cleo").is_success
    assert [(d.name, d.reserve) for d in league.season.drivers] == [
        ("Ada", False),
        ("Bruno", False),
        ("Cleo", True),
    ]
    assert list(league.season.holders) == ["Bruno"]
    assert league.table("drivers")[0] == ("Cleo", "10")


def test_a_plan_cannot_name_holders_and_a_bot_has_none(league, stranger):
    league.join(stranger(), "Ada")
    league.edit(lambda stored: stored["drivers"][0].update(driver="club"))
    league.edit(lambda stored: stored["holders"].update(Cleo="operator"))
    assert list(league.season.holders) == ["Bruno"]


def test_guests_carry_over_to_the_organisers_next_season_only(league, stranger):
    league.join(ada := stranger(), "Ada")
    again = plan("person")
    again["drivers"][0].update(name="Adele", was="Ada")
    assert stranger().post(f"/api/seasons?after={league.id}", json=again).status_code == 403
    following = League(league.client, league.client.post(f"/api/seasons?after={league.id}", json=again))
    assert "You drive as Adele." in ada.get(following.url).text


def test_the_operator_can_find_a_guest_who_has_not_raced_yet(league, stranger, database):
    league.join(stranger(), "Dino")
    assert known_people(database, "din") == [(league.season.holders["Dino"], ["Dino"])]


def test_a_guests_race_heads_their_home_page(league, stranger):
    league.join(ada := stranger(), "Ada")
    assert "Go to the race" not in ada.get("/").text
    host = league.race()
    assert f"/races/{host.id}" in ada.get("/").text.partition('class="hero"')[0]


def test_a_guest_with_a_lost_link_gets_back_in_as_the_invitation_says(league, stranger):
    league.join(stranger(), "Ada")
    host, phone = league.race(), stranger()
    assert "ask the organiser for a new one" in phone.get(f"{league.url}/drivers").text
    league.drop("holder", "Ada")
    league.join(phone, "Ada")
    assert Guest(phone, host.id).update["seats"] == [0]


@pytest.mark.parametrize(("name", "own"), [("bruno", ["Bruno"]), ("Zoe", [])])
def test_the_organiser_starts_as_the_driver_with_their_name(client, name, own):
    client.put("/api/me", json={"name": name})
    assert list(League.of_plan(client, driver="person").season.holders) == own
