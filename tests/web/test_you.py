"""A person's name and colour, and which cars are their own."""

import pytest

from formulade.library.own_seats import own_place, own_seats
from formulade.store.keys import digest_of, new_token
from formulade.store.profiles import Profiles
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web.online import started
from tests.web.permissions import Club
from tests.web.racing import Player, set_up

BLUE = "#1f6fe5"


def name(client, called, colour=None):
    return client.put("/api/me", json={"name": called, "colour": colour})


def person_of(client):
    return digest_of(client.headers["authorization"].removeprefix("Bearer "))


def test_a_name_and_a_colour_are_kept_and_follow_the_private_link(client, new_client, stranger):
    assert client.get("/api/me").json() == {"known": False, "name": "", "colour": "#e0262d"}
    name(client, "Ada", BLUE.upper())
    name(client, "  <b>Ada   L. ")
    assert new_client().get("/api/me").json() == {"known": True, "name": "<b>Ada L.", "colour": BLUE}
    page = client.get("/me").text
    assert ("&lt;b&gt;Ada L." in page, "<b>Ada" in page) == (True, False)
    assert "Ada" not in stranger().get("/me").text


@pytest.mark.parametrize(
    ("called", "colour", "field"), [(" ", BLUE, "name"), ("A" * 41, BLUE, "name"), ("Ada", "blue", "colour")]
)
def test_a_bad_name_or_colour_is_refused_at_its_field(client, called, colour, field):
    assert name(client, called, colour).json()["field"] == field
    assert not client.get("/api/me").json()["known"]


def test_someone_who_has_raced_is_offered_their_last_name_but_not_player(client):
    for driver in ("Ada", "Player", "Giocatore"):
        Player.of_setup(client, set_up(driver, "Bruno", own_dice=True))
    assert client.get("/api/me").json() == {"known": False, "name": "Ada", "colour": "#e0262d"}


def test_one_name_serves_the_club_where_no_two_members_share_it(database):
    club = Club(make_app(database, Settings(members_only=True)))
    assert club.host.get("/api/me").json()["name"] == "Ada"
    assert "already called" in name(club.host, "BRUNO", BLUE).json()["error"]
    assert club.host.get("/api/me").json()["colour"] != BLUE
    name(club.host, "Adele", BLUE)
    assert Profiles(database).members()[person_of(club.host)] == "Adele"
    club.host.put("/api/club/name", json={"name": "Ada"})
    assert club.host.get("/api/me").json() == {"known": True, "name": "Ada", "colour": BLUE}
    assert name(club.visitor(new_token()), "Dino").status_code == 403


def test_a_name_makes_nobody_a_member(client, stranger, database):
    assert [name(each, "Ada").status_code for each in (client, stranger())] == [204, 204]
    assert Profiles(database).members() == {}


def test_a_time_trial_and_a_championship_take_the_colour(client, stranger):
    name(client, "Ada", BLUE)
    trials = [client.post("/api/time-trials", json={"circuit": "monza", "name": n}) for n in ("Ada", "Bruno")]
    seats = [client.app.state.races.game(trial.json()["id"]).weekend.setup.seats[0] for trial in trials]
    assert [seat.colour == BLUE for seat in seats] == [True, False]
    plan = {"name": "Club", "drivers": [{"name": "Cleo", "colour": "#e0262d"}], "rounds": [{"name": "Spa"}]}
    season = client.post("/api/seasons", json=plan).json()["id"]
    name(client, "Ada", "#123456")
    client.post(f"/api/seasons/{season}/join", json={"name": "Ada"})
    assert 'color="#123456"' in client.get(f"/seasons/{season}/drivers").text.partition("<main")[2]


def own(client, race_id):
    """This person's own cars, which the race and its line in a list must agree on."""
    races, person, database = client.app.state.races, person_of(client), client.app.state.database
    race, [listed] = races.get(race_id), races.store.latest(person, False, 1)
    seats = own_seats(database, race.game, race.owner, race.holders).get(person, [])
    names = [race.game.weekend.setup.seats[seat].name for seat in seats]
    place = own_place(listed, person, Profiles(database).name_of(person))
    assert names[:1] == ([listed.summary["order"][place - 1]["name"]] if place else [])
    return names


def test_at_one_screen_ones_own_car_is_the_only_persons_or_has_ones_name(client):
    pair = set_up("Ada II", "Ada", own_dice=True)
    for seat, second in zip(pair["seats"], (True, False), strict=True):
        seat.update(pair=1, second=second)
    assert own(client, Player.of_setup(client, pair).id) == ["Ada", "Ada II"]
    family = Player.of_setup(client, set_up("Ada", "Bruno", own_dice=True)).id
    assert own(client, family) == []
    name(client, "bruno")
    assert own(client, family) == ["Bruno"]


def test_online_ones_own_car_is_the_one_that_one_holds_whatever_its_name(client, stranger):
    host, guest = started(client, stranger(), own_dice=True)
    name(client, "Bruno")
    assert [own(each.client, host.id) for each in (host, guest)] == [["Ada"], ["Bruno"]]
