"""Co-organisers. test_permissions.py walks the routes that they may use."""

import pytest

from tests.web.cardboard_night import CardboardNight
from tests.web.online import Guest, play
from tests.web.test_online_seasons import League


@pytest.fixture
def cleo(stranger):
    return stranger()


@pytest.fixture
def league(client, cleo):
    """The owner drives as Ada, and Cleo is a co-organiser."""
    league = League.of_plan(client, driver="person", options={"grid": "given"})
    league.join(client, "Ada")
    league.join(cleo, "Cleo")
    league.add_organiser("Cleo")
    return league


def started_by(client, league, query=""):
    return Guest(client, client.post(f"/api{league.url}/rounds/1/race{query}").json()["id"])


def test_it_shows_on_their_pages_and_outlasts_an_edit(league, cleo):
    league.edit(lambda stored: stored.update(name="Winter"))
    league.drop("holder", "Cleo")
    assert "Co-organiser" in cleo.get("/seasons").text
    page = cleo.get(league.url).text
    assert f"{league.url}/edit" in page
    assert "Delete the championship" not in page
    assert f"/races/{league.race(line_up=[{'driver': 'Ada'}, {'driver': 'Bruno'}]).id}" in cleo.get("/").text


def test_only_a_guest_can_be_chosen(league):
    for name in ("Ada", "Bruno", "Nobody"):
        assert league.client.post(f"/api{league.url}/organisers", json={"name": name}).status_code == 404


def test_someone_who_is_removed_keeps_their_seat_but_not_the_race_that_they_started(league, cleo):
    race = started_by(cleo, league)
    race.send("start")
    assert league.drop("organisers", "Cleo").is_success
    assert race.attempt("pause", on=True).status_code == 403
    assert cleo.delete(race.path).status_code == 403
    assert cleo.get(f"{league.url}/edit").status_code == 403
    race.look()
    assert race.update["seats"] == [1]
    league.add_organiser("Cleo")
    race.send("pause", on=True)


def test_a_race_at_their_screen_passes_to_the_owner(league, cleo):
    race = started_by(cleo, league, "?one_screen=true")
    assert race.update["seats"] == [0, 1, 2]
    league.drop("organisers", "Cleo")
    assert Guest(league.client, race.id).update["seats"] == [0, 1, 2]


def test_a_guest_who_claims_a_driver_takes_the_seat_from_their_screen(league, cleo, stranger):
    race = started_by(cleo, league, "?one_screen=true")
    league.join(bruno := stranger(), "Bruno")
    race.look()
    assert (Guest(bruno, race.id).update["seats"], race.update["lost_seat"]) == ([1], None)
    league.drop("organisers", "Cleo")
    held = [Guest(client, race.id).update["seats"] for client in (league.client, bruno, cleo)]
    assert held == [[0], [1], [2]]


def test_they_need_the_owner_as_any_other_driver_to_rewind_or_slow_the_clock(league, cleo):
    race = started_by(cleo, league)
    race.send("start")
    play(race, owner := Guest(league.client, race.id), answers=6)
    race.send("clock", seconds=60)
    for route, body in (("clock", {"seconds": 600}), ("rewind", {"to": race.update["rewinds"][0][0]})):
        race.send(route, **body)
        owner.look()
        assert [(each["missing"], each["may_vote"]) for each in owner.update["proposals"]] == [(1, True)]


def test_the_next_season_keeps_every_organiser(league, cleo):
    plan = league.season.model_dump(mode="json")
    following = League(cleo, cleo.post(f"/api/seasons?after={league.id}", json=plan))
    assert list(following.season.co_organisers.values()) == ["Ada"]
    assert league.client.get(f"{following.url}/edit").is_success


def test_someone_who_is_removed_is_no_host_on_cardboard_though_they_made_themselves_one(league, cleo):
    night = CardboardNight(cleo, cleo.post(f"/api{league.url}/rounds/1/cardboard"))
    (seat,) = night.view()["mine"]
    assert cleo.post(f"{night.path}/host", json={"seat": seat}).is_success
    league.drop("organisers", "Cleo")
    assert (night.view()["mine"], night.send("start").status_code) == ([seat], 403)
