"""A new link for a guest who has lost theirs."""

import time
from types import SimpleNamespace

import pytest

from formulade.store.keys import digest_of, new_token
from formulade.web.startup.app import make_app
from tests.web.online import Guest, play
from tests.web.permissions import Club
from tests.web.test_club import MEMBERS_ONLY, makes
from tests.web.test_online_seasons import League


@pytest.fixture
def club(database):
    return Club(make_app(database, MEMBERS_ONLY))


def link_for(club, name="Bruno", by=None):
    return (by or club.host).post(f"/api{club.league.url}/seat-link", json={"name": name})


def use(client, made):
    path, _, secret = made.json()["link"].partition("/seat#")
    return client.post(f"/api{path.removeprefix('http://127.0.0.1')}/take-over", json={"secret": secret})


def test_the_guest_drives_again_and_the_link_gives_nothing_else_of_theirs(club):
    club.league.add_organiser("Bruno")
    own, elsewhere = League.of_plan(club.bruno), club.race[1]
    host = club.league.race(2)
    host.send("start")
    link, phone = link_for(club), club.visitor(new_token())
    assert use(phone, link).is_success

    found, lost = Guest(phone, host.id), Guest(club.bruno, host.id)
    assert (found.update["seats"], lost.update["seats"]) == ([1], [])
    play(host, found, Guest(club.cleo, host.id), answers=4)
    assert found.attempt("chat", text="Back").is_success
    assert "You drive as Bruno." in phone.get(club.league.url).text
    assert phone.get("/api/me").json().items() >= {"known": True, "name": "Bruno"}.items()

    assert Guest(phone, elsewhere.id).update["seats"] == []
    assert own.id not in phone.get("/seasons").text
    assert not makes(phone)
    assert phone.get(f"{club.league.url}/edit").status_code == 403
    elsewhere.look()
    assert elsewhere.update["seats"] == [1]
    assert use(club.visitor(), link).status_code == 403


def test_it_is_only_for_a_guests_seat_and_only_for_someone_without_one(club):
    club.league.add_organiser("Cleo")
    assert link_for(club, "Ada").status_code == 422
    club.league.join(club.host, "Ada")
    assert [link_for(club, name, club.cleo).status_code for name in ("Ada", "Cleo")] == [422, 422]
    link = link_for(club)
    assert [use(client, link).status_code for client in (club.host, club.cleo)] == [409, 409]
    assert use(club.newcomer, link).is_success


@pytest.mark.parametrize(
    "cause", ["another link", "a new invitation", "its maker is removed", "its maker is expelled", "a week"]
)
def test_it_lapses(club, monkeypatch, cause):
    club.league.add_organiser("Cleo")
    link = link_for(club, by=club.cleo)
    later = SimpleNamespace(time=lambda: time.time() + 7 * 24 * 3600)
    {
        "another link": lambda: link_for(club),
        "a new invitation": lambda: club.host.delete(f"/api{club.league.url}/invitation"),
        "its maker is removed": lambda: club.league.drop("organisers", "Cleo"),
        "its maker is expelled": lambda: club.operator.delete(
            f"/api/club/members/{digest_of(club.tokens[2])}"
        ),
        "a week": lambda: monkeypatch.setattr("formulade.library.invitations.time", later),
    }[cause]()
    assert use(club.visitor(), link).status_code == 403


def test_a_host_who_uses_the_link_gains_no_say_in_a_rewind(club):
    host, _, cleo = club.race
    play(*club.race, answers=6)
    second_browser = club.visitor(new_token())
    assert use(second_browser, club.host.post(f"{host.path}/seat-link", json={"seat": 1})).is_success
    host.look()
    host.send("rewind", to=host.update["rewinds"][0][0])
    for voter in (cleo, Guest(second_browser, host.id)):
        voter.look()
        voter.send("vote", proposal=host.update["proposals"][0]["number"], agree=True)
    host.look()
    assert host.update["proposals"][0]["missing"] == 1


@pytest.mark.parametrize("in_a_season", [False, True])
def test_the_lost_link_has_no_say_in_a_rewind_to_a_later_turn(club, in_a_season):
    host = club.league.race(2) if in_a_season else club.race[0]
    if in_a_season:
        host.send("start")
    link = link_for(club) if in_a_season else club.host.post(f"{host.path}/seat-link", json={"seat": 1})
    phone = club.visitor(new_token())
    assert use(phone, link).is_success
    voters = [Guest(client, host.id) for client in (phone, club.cleo)]
    play(host, *voters, answers=6)
    host.look()
    host.send("rewind", to=host.update["rewinds"][0][0])
    for voter in voters:
        voter.look()
        voter.send("vote", proposal=host.update["proposals"][0]["number"], agree=True)
    host.look()
    assert (host.update["proposals"], len(host.record()["rewinds"])) == ([], 1)


def test_a_guest_takes_back_the_seat_that_they_gave_up_and_no_other(club):
    host, _, cleo = club.race
    phone = club.visitor(new_token())
    use(phone, club.host.post(f"{host.path}/seat-link", json={"seat": 1}))
    guest = Guest(phone, host.id)
    guest.send("free-seat", seat=1)
    cleo.look()
    cleo.send("free-seat", seat=2)
    club.operator.delete(f"/api/club/members/{digest_of(club.tokens[2])}")
    assert cleo.attempt("join").status_code == 403
    guest.look()
    assert guest.attempt("join", seat=2, invitation=club.invitation).status_code == 403
    guest.send("join")
    assert guest.update["seats"] == [1]
