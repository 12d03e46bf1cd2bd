import pytest

from formulade.store.tables import metadata
from tests.web.online import Guest, asked, events, in_the_lobby, started

BUILD = {"tyres": 8, "brakes": 2, "fuel": 2, "chassis": 3, "engine": 3, "suspension": 2}


def test_a_guest_takes_a_seat_and_races_the_car_they_built(client, stranger):
    host, invitation = in_the_lobby(client, free=3)
    guest = Guest(stranger(), host.id)
    guest.send("join", invitation=invitation, name=" Bruno  B ", seat=2)
    guest.send("seat", seat=2, build=BUILD, colour="#123456")
    host.send("seat", seat=3, driver="club")
    host.send("start")
    guest.look()
    assert [(entry["name"], entry["driver"]) for entry in guest.update["entries"]] == [
        ("Ada", "person"),
        ("Bruno B", "person"),
        ("Gualdi", "club"),
    ]
    assert (guest.update["seats"], host.update["seats"]) == ([1], [0, 2])
    assert guest.car(1)["build"] == BUILD


@pytest.mark.parametrize(
    ("entry", "status", "cause"),
    [
        ({"invitation": "guess"}, 403, "invitation"),
        ({"name": "Ada"}, 422, "Ada"),
        ({"build": {**BUILD, "tyres": 9}}, 422, "points"),
        ({"seat": 0}, 409, "seat"),
        ({"seat": 7}, 409, "seat"),
    ],
)
def test_a_refused_guest_is_told_why_and_takes_nothing(client, stranger, entry, status, cause):
    host, invitation = in_the_lobby(client)
    refusal = Guest(stranger(), host.id).attempt("join", **{"invitation": invitation, "name": "B", **entry})
    assert (refusal.status_code, cause in refusal.json()["error"]) == (status, True)
    assert host.stored()["free_seats"] == [1, 2]


def test_a_guest_has_one_seat_and_a_race_two_cars(client, stranger):
    host, invitation = in_the_lobby(client)
    assert host.attempt("start").status_code == 422
    guest = Guest(stranger(), host.id)
    guest.send("join", invitation=invitation, name="Bruno")
    assert guest.attempt("join", invitation=invitation, name="Carla").status_code == 409


def test_the_invitation_stays_the_same_until_it_is_withdrawn(client, stranger):
    host, invitation = in_the_lobby(client)
    assert f"/lobby#{invitation}" in client.get(f"/races/{host.id}").text
    assert invitation not in stranger().get(f"/races/{host.id}").text
    client.delete(f"{host.path}/invitation")
    assert invitation not in client.get(f"/races/{host.id}").text
    assert Guest(stranger(), host.id).attempt("join", invitation=invitation).status_code == 403


def test_the_host_changes_a_guests_points_and_the_guest_is_asked_about_their_car(client, stranger):
    host, invitation = in_the_lobby(client, grid="given")
    guest = Guest(stranger(), host.id)
    guest.send("join", invitation=invitation, name="Bruno", build=BUILD)
    assert client.post(f"{host.path}/points", json={"seen": 0, "seat": 1, "points": 5}).status_code == 422
    host.send("points", seat=1, points=18)
    entry = host.update["entries"][1]
    assert (entry["points"], entry["refitted"], list(entry["build"].values())) == (
        18,
        True,
        [7, 2, 2, 3, 2, 2],
    )
    assert "Bruno’s car has 18 wear points, not 20." in client.get(f"/races/{host.id}/rules/summary").text
    host.send("start")
    assert asked(host, guest) is guest
    assert (guest.prompt["kind"], guest.prompt["limits"]["points"]) == ("build", 18)
    guest.answer(**guest.prompt["options"][0])
    assert guest.car(1)["build"] == entry["build"]


def test_no_token_is_stored(client, database):
    _, invitation = in_the_lobby(client)
    with database.connect() as db:
        stored = repr([db.execute(table.select()).all() for table in metadata.sorted_tables])
    assert "Ada" in stored
    assert invitation not in stored
    assert client.headers["authorization"].removeprefix("Bearer ") not in stored


def test_a_freed_seat_passes_to_a_newcomer_in_mid_race(client, stranger):
    host, guest = started(client, stranger())
    guest.send("driver", seat=1, driver="club")
    host.send("free-seat", seat=1)
    invitation = client.post(f"{host.path}/invitation").json()["link"].partition("#")[2]
    newcomer = Guest(stranger(), host.id)
    newcomer.send("join", invitation=invitation)
    asked(guest)
    assert (guest.update["seats"], newcomer.update["seats"]) == ([], [1])
    assert events(newcomer, "driver")[-1]["driver"] == "person"


def test_a_private_link_moves_the_seat_to_another_device(client, stranger):
    host, guest = started(client, stranger())
    phone = stranger()
    del phone.headers["authorization"]
    token = guest.client.headers["authorization"].removeprefix("Bearer ")
    assert f"/key#{token}" in guest.client.get("/me").text
    assert phone.post("/api/key", json={"token": token}).json() == {"used": True}
    assert Guest(phone, host.id).update["seats"] == [1]
