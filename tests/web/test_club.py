"""A server for members only, and its club page."""

import pytest

from formulade.store.backup import back_up, restore
from formulade.store.database import open_database
from formulade.store.keys import Keys, digest_of, new_token
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web.cardboard_night import CardboardNight
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.online import Guest, in_the_lobby, play, started
from tests.web.permissions import Club
from tests.web.test_online_seasons import League
from tests.web.test_seasons import embedded

MEMBERS_ONLY = Settings(members_only=True)


@pytest.fixture
def club(database):
    return Club(make_app(database, MEMBERS_ONLY))


def join(client, name, invitation):
    return client.post("/api/club/join", json={"name": name, "invitation": invitation})


def makes(client):
    return client.post("/api/presets", json={"name": "Wet", "options": {}}).status_code != 403


def listed(client, which):
    return client.get("/club").text.partition(f'<ul id="{which}">')[2].partition("</ul>")[0]


def test_one_invitation_makes_members_until_it_is_renewed(club):
    dino, late, old = club.visitor(new_token()), club.visitor(new_token()), club.club_invitation
    assert not makes(dino)
    assert old in club.visitor(Keys(club.app.state.database).for_operator()).get("/club").text
    assert old not in club.host.get("/club").text
    assert "already called" in join(dino, " bruno", old).json()["error"]
    assert join(dino, "<Dino>", old).is_success
    assert makes(dino)
    assert "&lt;Dino&gt;" in listed(club.host, "members")

    club.operator.delete("/api/club/invitation")
    assert join(late, "Eva", old).status_code == 403
    assert makes(dino)
    assert join(late, "Eva", club.club_invitation).is_success


def test_a_member_is_offered_their_own_name(club):
    club.bruno.put("/api/club/name", json={"name": "Bruna"})
    assert embedded(club.bruno.get("/seasons/new").text)["plan"]["drivers"][0]["name"] == "Bruna"
    assert '"name":"Bruna"' in club.bruno.get("/new").text


def test_a_stranger_is_told_kindly_and_sees_no_names(club):
    stranger = club.visitor()
    for path, status in (("/", 200), ("/club", 403), ("/new", 403)):
        reply = stranger.get(path)
        assert (reply.status_code, 'id="door"' in reply.text, "Bruno" in reply.text) == (status, True, False)
        assert 'href="/new"' not in reply.text
    assert 'id="members-only"' in stranger.get(f"/races/{club.lobby[0].id}").text


def test_strangers_get_little_heavy_work_and_none_of_the_members_share(club):
    path = f"{club.lobby[0].path}/review"
    assert [club.visitor().get(path).status_code for _ in range(11)] == [422] * 10 + [429]
    assert club.host.get(path).status_code == 422


def test_those_who_were_here_before_drive_on_and_can_be_let_in(database, client, stranger):
    players = started(client, stranger())
    club = Club(make_app(database, MEMBERS_ONLY))
    tokens = [each.client.headers["authorization"].split()[1] for each in players]
    host, guest = (Guest(club.visitor(token), players[0].id) for token in tokens)
    before = len(host.frames)
    play(host, guest, answers=6)
    assert len(host.frames) > before + 6
    assert not makes(guest.client)
    assert f"/races/{host.id}" in guest.client.get("/").text
    assert host.id not in club.host.get("/club").text

    assert "Bruno" in listed(club.operator, "others")
    assert club.operator.put(f"/api/club/members/{digest_of(tokens[1])}").is_success
    assert makes(guest.client)
    assert "Bruno 2" in listed(club.host, "members")


def test_a_removed_member_only_watches_and_loses_nothing(club):
    bruno, old, address = (
        club.at_brunos_turn(),
        club.club_invitation,
        f"/api/club/members/{digest_of(club.tokens[1])}",
    )
    other_process = AppClient(make_app(club.app.state.database, MEMBERS_ONLY), headers=bearer(club.tokens[1]))
    assert makes(other_process)
    assert club.operator.delete(address).is_success
    assert not makes(other_process)
    assert bruno.attempt("driver", seat=1, driver="club").status_code == 403
    bruno.look()
    assert (bruno.update["seats"], bruno.prompt) == ([], None)
    assert "Bruno" not in listed(club.host, "members")
    assert join(club.bruno, "Bruno", old).status_code == 403

    assert club.operator.put(address).is_success
    bruno.look()
    assert bruno.prompt


def test_the_operator_replaces_the_link_of_a_member_who_has_made_nothing(club):
    link = club.operator.post(f"/api/people/{digest_of(club.tokens[3])}/key").json()["link"]
    assert makes(club.visitor(link.partition("#")[2]))


def test_members_join_an_open_race_from_the_club_page(club):
    host, _ = in_the_lobby(club.host)
    solo = club.host.post(
        "/api/races", json={"circuit": "monza", "seats": [{"name": n, "colour": "#111111"} for n in "AB"]}
    )
    assert f"/races/{host.id}/lobby" in listed(club.bruno, "races")
    assert solo.json()["id"] not in club.bruno.get("/club").text
    Guest(club.bruno, host.id).send("join", name="Bruno")

    assert club.host.put(f"{host.path}/listing", json={"listed": False}).is_success
    assert host.id not in club.cleo.get("/club").text
    assert Guest(club.cleo, host.id).attempt("join", name="Cleo").status_code == 403
    club.host.put(f"{host.path}/listing", json={"listed": True})
    assert club.host.delete(host.path).is_success
    assert host.id not in club.cleo.get("/club").text


def test_members_join_a_race_on_cardboard_from_the_club_page(club):
    night, other = CardboardNight(club.host, name="<Friday>"), CardboardNight(club.host)
    assert "&lt;Friday&gt;" in listed(club.bruno, "races")
    assert club.bruno.post(f"{night.path}/join", json={"seat": 0}).json()["mine"] == [0]

    assert club.operator.put(f"{night.path}/listing", json={"listed": False}).is_success
    assert club.cleo.post(f"{night.path}/join", json={"seat": 1}).status_code == 403
    other.do("start")
    for seat in range(3):
        assert other.id in listed(club.bruno, "races")
        other.do("retire", seat=seat)
    assert "/cardboard/" not in listed(club.bruno, "races")


def test_a_league_is_listed_and_a_season_against_bots_is_not(club):
    rounds = [{"name": "Monza", "date": "2030-01-05"}]
    league, solo = League.of_plan(club.host, driver="person", rounds=rounds), League.of_plan(club.host)
    assert f"{league.url}/drivers" in listed(club.bruno, "seasons")
    assert "Next: Monza · <time" in " ".join(listed(club.bruno, "seasons").split())
    assert ['id="join"' in each.get(league.url).text for each in (club.bruno, club.visitor())] == [
        True,
        False,
    ]
    assert solo.id not in club.bruno.get("/club").text
    for season, status in ((league, 200), (solo, 403)):
        assert club.bruno.post(f"/api{season.url}/join", json={"name": "Dino"}).status_code == status
    assert club.operator.put(f"/api{league.url}/listing", json={"listed": False}).is_success
    assert league.id not in club.cleo.get("/club").text


def next_up(client):
    return client.get("/").text.partition('<ul id="next"')[2].partition("</ul>")[0]


def test_the_home_page_leads_an_operator_to_the_invitation(database):
    app = make_app(database, MEMBERS_ONLY)
    operator = AppClient(app, headers=bearer(Keys(database).for_operator()))
    assert "Invite members" in next_up(operator)
    invitation = operator.post("/api/club/invitation").json()["link"].partition("#")[2]
    dino, eva = (AppClient(app, headers=bearer(new_token())) for _ in range(2))
    assert 'data-colour="#1f6fe5"' in dino.get("/club/join").text
    join(dino, "Dino", invitation)
    dino.put("/api/me", json={"name": "Dino", "colour": "#1f6fe5"})
    assert 'data-colour="#1f6fe5"' not in eva.get("/club/join").text
    assert "Invite members" not in next_up(operator)


@pytest.mark.parametrize("bots", [3, 9])
def test_a_member_joins_a_league_from_home_and_a_rival_makes_way(club, bots):
    plan = embedded(club.host.get("/seasons/new").text)["plan"]
    plan |= {"name": "Winter", "drivers": plan["drivers"][: bots + 1], "turn_seconds": 3600}
    league, rival = League(club.host, club.host.post("/api/seasons", json=plan)), plan["drivers"][2]
    assert [f"{league.url}/drivers" in next_up(each) for each in (club.bruno, club.host)] == [True, False]
    club.bruno.put("/api/me", json={"name": "Bruno", "colour": rival["colour"]})
    assert league.join(club.bruno, "Bruno").is_success
    assert f"{league.url}/drivers" not in next_up(club.bruno)
    *_, bruno = drivers = league.season.drivers
    assert len({each.colour for each in drivers}) == len(drivers) == min(bots + 2, 10)
    assert (bruno.name, bruno.colour) == ("Bruno", rival["colour"])
    assert bruno.team == (rival["team"] if bots == 9 else "")

    assert club.host.post(f"/api{league.url}/seat-link", json={"name": "Bruno"}).json()["member"]

    race = league.race().id
    for person in (club.host, club.bruno):
        assert "Winter" in next(card for card in next_up(person).split("<li") if f"/races/{race}" in card)


def test_a_backup_holds_the_club(club, tmp_path, request):
    if request.config.getoption("--on-postgres"):
        pytest.skip("The backup's own tests move every table between the two databases.")
    league, invitation = League.of_plan(club.host, driver="person"), club.club_invitation
    league.add_organiser("Newcomer", "members")
    back_up(tmp_path, tmp_path / "club.backup")
    restore(tmp_path / "club.backup", tmp_path / "moved")
    club.app = make_app(moved := open_database(tmp_path / "moved"), MEMBERS_ONLY)
    assert league.id in listed(club.visitor(club.tokens[1]), "seasons")
    assert club.visitor(club.tokens[3]).get(f"{league.url}/edit").is_success
    assert join(club.visitor(), "Dino", invitation).is_success
    moved.dispose()
