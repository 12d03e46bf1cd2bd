"""Two cars for one person, in a race and in a season."""

import pytest

from formulade.championship.tables import Tables
from formulade.circuits.drawing.poster import draw_poster
from formulade.language import Language
from formulade.play.pairs import second_name
from formulade.web.previews import season_poster
from tests.web.online import Guest, asked, in_the_lobby, play, take_up_what_is_due
from tests.web.racing import Player, set_up
from tests.web.test_online_seasons import League


def pairs(*names, **fields):
    return [
        {"name": name + ending, "colour": f"#00000{n}", "pair": n, "second": bool(ending), **fields}
        for n, name in enumerate(names)
        for ending in ("", " II")
    ]


def listed(player, field="name"):
    return [entry[field] for entry in player.stored()["entries"]]


def lobby_of_pairs(client, stranger, *guests, **fields):
    """Ada, who hosts, then the guests, and the invitation."""
    host, invitation = in_the_lobby(client, free=len(guests), **{"grid": "given", **fields})
    host.send("second-cars", who="people")
    others = [Guest(stranger(), host.id) for _ in guests]
    for guest, name in zip(others, guests, strict=True):
        guest.send("join", invitation=invitation, name=name)
    return host, *others, invitation


def test_a_second_name_is_new_and_fits_a_race():
    assert second_name("Ada") == "Ada II"
    assert second_name("Ada", ["ada ii"]) == "Ada II-2"
    assert second_name("x" * 40) == "x" * 37 + " II"


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"colour": "#ffffff"}, "must have one colour"), ({"second": False}, "one first car and one second")],
)
def test_a_pair_that_is_not_one_is_refused(client, change, reason):
    first, second = pairs("Ada")
    refusal = client.post("/api/races", json=set_up(seats=[first, second | change]))
    assert refusal.status_code == 422
    assert reason in refusal.text


def test_a_guest_takes_paints_and_leaves_both_seats_at_once(client, stranger):
    host = Player.of_setup(client, set_up(seats=pairs("Ada", "Rossi"), online=True, open_seats=[2]))
    invitation = client.post(f"{host.path}/invitation").json()["link"].partition("#")[2]
    guest = Guest(stranger(), host.id)
    assert guest.update["free_seats"] == [2, 3]
    guest.send("join", invitation=invitation, seat=3, name="Bruno", colour="#123456")
    assert guest.update["seats"] == [2, 3]
    assert listed(host) == ["Ada", "Ada II", "Bruno", "Bruno II"]

    guest.send("seat", seat=3, name="Spare", colour="#654321")
    guest.send("seat", seat=2, name="Bo")
    assert listed(host)[2:] == ["Bo", "Spare"]
    assert listed(host, "colour")[2:] == ["#654321"] * 2

    guest.send("free-seat", seat=3)
    assert (guest.update["free_seats"], guest.update["kept_seat"]) == ([2, 3], 2)
    guest.send("join")
    assert guest.update["seats"] == [2, 3]


def test_the_lobbys_switch_makes_room_and_keeps_everyones_seats(client, stranger):
    setup = set_up("Ada", "Free", *"UVWXYZ", online=True, open_seats=[1])
    for seat in setup["seats"][2:]:
        seat["driver"] = "rookie"
    host = Player.of_setup(client, setup)
    guest = Guest(stranger(), host.id)
    guest.send("join", invitation=client.post(f"{host.path}/invitation").json()["link"].partition("#")[2])

    host.send("second-cars", who="everyone")
    assert listed(host) == ["Ada", "Ada II", "Free", "Free II", "U", "U II", "V", "V II", "W", "W II"]
    host.send("second-cars", who="people")
    assert listed(host) == ["Ada", "Ada II", "Free", "Free II", "U", "V", "W"]
    assert guest.stored()["seats"] == [2, 3]
    host.send("second-cars", who="nobody")
    assert (listed(host), guest.stored()["seats"]) == (["Ada", "Free", "U", "V", "W"], [1])
    host.send("start")
    assert host.attempt("second-cars", who="people").status_code == 422


def test_six_people_cannot_have_two_cars_each(client):
    host = Player.of_setup(client, set_up(*"ABCDEF", online=True))
    assert "room for 5 people" in host.attempt("second-cars", who="people").text
    assert listed(host) == list("ABCDEF")


def test_a_person_qualifies_one_car_at_a_time_with_one_clock_running(client, stranger):
    host, guest, _ = lobby_of_pairs(client, stranger, "Bruno", grid="timed", turn_seconds=60)
    host.send("start")
    assert set(host.update["waiting_for"]) == {"0", "2"}
    while asked(guest).prompt["seat"] == 2:
        play(guest)
    assert set(guest.update["waiting_for"]) == {"0", "3"}


def test_one_person_has_one_vote(client, stranger):
    host, bruno, cleo, _ = lobby_of_pairs(client, stranger, "Bruno", "Cleo", turn_seconds=60)
    host.send("start")
    host.send("clock", seconds=600)
    assert host.update["proposals"][0]["missing"] == 2
    bruno.send("vote", proposal=(number := host.update["proposals"][0]["number"]), agree=True)
    assert (bruno.update["proposals"][0]["missing"], bruno.update["turn_seconds"]) == (1, 60)
    cleo.send("vote", proposal=number, agree=True)
    assert cleo.update["turn_seconds"] == 600


def test_it_is_the_person_who_is_absent_benched_and_back(client, stranger, pass_time):
    host, guest, _ = lobby_of_pairs(client, stranger, "Bruno", turn_seconds=60)
    host.send("start")
    while asked(host, guest) is host:
        play(host)
    pass_time(61)
    take_up_what_is_due(client)
    assert host.stored()["absent"] == [2, 3]
    assert asked(guest).prompt["seat"] == 3
    play(guest)
    assert host.stored()["absent"] == []

    host.look()
    host.send("driver", seat=3, driver="rookie")
    assert (listed(host, "driver")[2:], host.update["benched"]) == (["rookie"] * 2, [2, 3])
    host.send("driver", seat=2, driver="person")
    assert (listed(host, "driver")[2:], host.update["benched"]) == (["person"] * 2, [])

    guest.look()
    guest.send("driver", seat=3, driver="rookie")
    assert listed(host, "driver")[2:] == ["person", "rookie"]


def test_both_seats_change_hands_during_a_race(client, stranger):
    host, guest, invitation = lobby_of_pairs(client, stranger, "Bruno")
    host.send("start")
    host.send("free-seat", seat=3)
    assert (guest.stored()["seats"], guest.stored()["lost_seat"]) == ([], 2)
    other = Guest(stranger(), host.id)
    other.send("join", invitation=invitation)
    assert other.update["seats"] == [2, 3]


def test_a_rematch_keeps_both_seats_for_each(client, stranger):
    host, guest, _ = lobby_of_pairs(client, stranger, "Bruno")
    host.send("start")
    while player := asked(host, guest):
        player.answer(retire=True)
    again = Guest(guest.client, guest.client.post(f"{host.path}/again").json()["id"])
    assert (again.update["seats"], again.update["free_seats"]) == ([2, 3], [0, 1])
    client.post(f"{host.path}/again")
    assert Guest(client, again.id).update["seats"] == [0, 1]


@pytest.mark.parametrize("left_out", [None, "weekend"])
def test_a_record_keeps_the_pairs(client, left_out):
    record = Player.of_setup(client, set_up(seats=pairs("Ada", "Bruno"), grid="given")).record()
    record.pop(left_out, None)
    opened = Player.of_record(client, record)
    assert (listed(opened, "pair"), listed(opened, "second")) == ([0, 0, 1, 1], [False, True] * 2)


@pytest.fixture
def league(client):
    """The organiser is Ada."""
    return League.of_plan(client, drivers=pairs("Ada", team="Red"), options={"grid": "given"})


def test_a_seasons_guest_has_a_team_of_two(league, stranger):
    assert league.join(bruno := stranger(), "Bruno").is_success
    first, second = league.season.drivers[2:]
    assert (second.name, second.colour, second.team) == ("Bruno II", first.colour, "Team Bruno")
    assert league.join(bruno, "Cleo").status_code == 409
    assert league.join(stranger(), "Bruno II").status_code == 409

    host = league.race()
    assert (host.update["seats"], Guest(bruno, host.id).update["seats"]) == ([0, 1], [2, 3])
    league.drop("holder", "Bruno II")
    assert (list(league.season.holders), host.stored()["free_seats"]) == (["Ada", "Ada II"], [2, 3])
    league.join(cleo := stranger(), "bruno ii")
    assert Guest(cleo, host.id).update["seats"] == [2, 3]

    order = [("Bruno", "Team Bruno"), ("Ada II", "Red"), ("Ada", "Red"), ("Bruno II", "Team Bruno")]
    placings = [{"driver": name, "team": team, "position": n} for n, (name, team) in enumerate(order, 1)]
    league.enter(2, placings=placings)
    assert [(row.name, row.points) for row in Tables(league.season).teams] == [
        ("Team Bruno", 13),
        ("Red", 10),
    ]


def test_a_second_car_added_later_goes_to_its_guest_and_on_to_the_next_season(client, stranger):
    league = League.of_plan(client, driver="person")
    league.join(stranger(), "Cleo")

    def add(stored):
        stored["drivers"][2]["pair"] = 7
        stored["drivers"].append(stored["drivers"][2] | {"name": "Cleo II", "second": True, "was": None})

    assert league.edit(add).is_success
    assert league.season.holders["Cleo II"] == league.season.holders["Cleo"]
    plan = League(client, client.post(f"/api/seasons?after={league.id}", json=league.form()["plan"]))
    assert plan.season.holders == league.season.holders
    assert league.drop("driver", "Cleo").is_success
    assert [driver.name for driver in league.season.drivers] == ["Ada", "Bruno"]


def test_a_pair_is_one_team(league):
    refusal = league.edit(lambda stored: stored["drivers"][1].update(team="Blue"))
    assert "one driver and one team" in refusal.text


def test_a_second_car_is_marked_on_the_home_page_and_in_shared_pictures(client):
    Player.of_setup(client, set_up(seats=pairs("Ada", "Bruno"), grid="given", grid_order=[1, 0, 2, 3]))
    assert "#stripes" in client.get("/").text
    poster = season_poster(League.of_plan(client, drivers=pairs("Ada")).season, Language("en"))
    assert [(row.name, row.second) for row in poster.rows] == [("Ada", False), ("Ada II", True)]
    alike = poster._replace(rows=tuple(row._replace(second=False) for row in poster.rows))
    assert draw_poster(poster, None) != draw_poster(alike, None)
