"""Quick race, and the rivals in a lobby."""

from itertools import pairwise

import pytest

from formulade.circuits.lookup import built_in
from formulade.library import quick_races
from formulade.library.driving_ratings import DrivingRating
from formulade.library.quick_races import QuickRace
from formulade.play.setup import default_seats
from formulade.web.routes import quick_race
from tests.web.online import Guest, in_the_lobby
from tests.web.racing import Player, set_up


@pytest.fixture
def circuits(monkeypatch):
    """Those that were asked for. Each is raced at Monza in the sun, which the tests have solved already."""
    asked = []
    monkeypatch.setattr(quick_race, "built_in", lambda name: asked.append(name) or built_in("monza"))
    monkeypatch.setattr(quick_races, "_SKIES", ("sun",))
    return asked


def race(client, **query):
    made = client.post("/api/quick-race", params=query)
    assert made.status_code == 201, made.text
    return made.json()["id"]


def setup_of(client, race_id):
    return client.app.state.races.game(race_id).weekend.setup


def test_the_tour_begins_at_monza_in_the_sun_and_does_not_repeat_itself():
    tour = [QuickRace(number, "rookie", 2, None) for number in range(84)]
    assert (tour[0].circuit, tour[0].weather) == ("monza", "sun")
    assert all(len({each.circuit for each in tour[n : n + 12]}) == 12 for n in range(72))
    assert all(one.weather != following.weather for one, following in pairwise([*tour, tour[0]]))
    assert len({(each.circuit, each.weather) for each in tour}) == 12 * 3


def test_each_person_has_their_own_tour_with_their_name_and_colour(client, stranger, circuits):
    client.put("/api/me", json={"name": "Ada", "colour": "#1f6fe5"})
    first, second = race(client), race(client, laps=1)
    client.delete(f"/api/races/{first}")
    race(client)
    race(stranger())
    assert circuits == ["monza", "spielberg", "hockenheim", "monza"]
    setup = setup_of(client, second)
    assert (setup.laps, setup.seats) == (1, default_seats("Ada", "#1f6fe5", "rookie"))


def test_the_field_follows_the_rating(client, circuits, monkeypatch):
    monkeypatch.setattr(quick_races, "driving_rating", lambda *_: DrivingRating(1500, "club", False))
    assert {seat.driver for seat in setup_of(client, race(client)).seats[1:]} == {"amateur", "club", "pro"}


def test_a_second_tap_gets_the_same_race_unless_that_is_gone(client, circuits):
    first = race(client, number=0)
    assert race(client, number=0) == first
    client.delete(f"/api/races/{first}")
    assert race(client, number=0) != first


def test_two_taps_at_once_make_one_race(client, circuits, monkeypatch):
    races, made = client.app.state.races, []

    def overtaken(*given, **named):
        monkeypatch.setattr(races, "create", create)
        made.append(create(*given, **named))
        return create(*given, **named)

    create = races.create
    monkeypatch.setattr(races, "create", overtaken)
    assert [race(client, number=0)] == made
    assert races.store.count_owned(races.get(made[0]).owner) == 1


def test_the_next_one_is_prepared_during_this_one(client, circuits, monkeypatch):
    prepared = []
    monkeypatch.setattr(quick_race.NEXT_RACE, "prepare", lambda _, setup: prepared.append(setup.laps))
    client.get(f"/races/{race(client, laps=1)}")
    assert (circuits, prepared) == (["monza", "spielberg"], [1])


@pytest.mark.parametrize("laps", [0, 3, "many"])
def test_it_is_one_lap_or_two(client, laps):
    assert client.post("/api/quick-race", params={"laps": laps}).status_code == 422


def drivers(player):
    player.look()
    return [(entry["name"], entry["colour"], entry["driver"]) for entry in player.update["entries"]]


def test_a_bot_added_in_the_lobby_is_one_of_the_cast(client):
    host, _ = in_the_lobby(client)
    host.send("seat", seat=1, driver="pro")
    assert drivers(host)[1] == ("Amrani", "#1f6fe5", "pro")
    host.send("seat", seat=1, driver="rookie")
    assert drivers(host)[1] == ("Tibbs", "#1f6fe5", "rookie")


@pytest.mark.parametrize(
    ("wish", "guest", "rival"),
    [
        ({"name": "Bruno", "colour": "#ffd21f"}, ("Bruno", "#ffd21f"), ("Jansky", "#1f6fe5", "amateur")),
        ({"name": "moreau"}, ("moreau", "#1f6fe5"), ("Whitlow", "#17b065", "amateur")),
    ],
)
def test_a_rival_makes_way_for_a_guest(client, stranger, wish, guest, rival):
    seats = [seat.model_dump() for seat in default_seats("Ada")[:3]]
    seats[1].update(name="Guest", driver="person")
    host = Player.of_setup(client, set_up(seats=seats, online=True, open_seats=[1]))
    invitation = client.post(f"{host.path}/invitation").json()["link"].partition("#")[2]
    Guest(stranger(), host.id).send("join", invitation=invitation, **wish)
    assert drivers(host)[1:] == [(*guest, "person"), rival]


def test_its_record_is_of_an_ordinary_race(client):
    setup = Player(client, client.post("/api/quick-race?laps=1")).record()["weekend"]["setup"]
    assert client.post("/api/races", json={**setup, "circuit": "monza"}).status_code == 201
