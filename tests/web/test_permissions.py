"""Walks the app's own table of routes. Every caller here comes from loopback, which gives no rights.

The server is for members only, so a member who has no part in a thing stands for any visitor of an open one.
"""

from collections import defaultdict

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select
from starlette.routing import Mount
from starlette.websockets import WebSocketDisconnect

from formulade.library.puzzle_supply import supply
from formulade.store.keys import digest_of, new_token
from formulade.store.tables import metadata
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web import permissions
from tests.web.client import AppClient
from tests.web.conftest import bearer
from tests.web.online import in_the_lobby, play
from tests.web.permissions import COPIES, GUARDED, OWN_PICTURES, OWN_SEAT_ONLY, READS, WEBHOOK_HOST, Club

SETTINGS = Settings(webhook_hosts=(WEBHOOK_HOST,), members_only=True)


@pytest.fixture
def club(database):
    return Club(make_app(database, SETTINGS))


def everything(database):
    with database.connect() as db:
        return {
            (table.name, repr(row)) for table in metadata.sorted_tables for row in db.execute(select(table))
        }


def routes_of(app):
    for context in iter_route_contexts(app.routes):
        route = context.original_route
        kinds = ["MOUNT"] if isinstance(route, Mount) else getattr(route, "methods", ["SOCKET"])
        yield from (f"{kind} {context.path or route.path}" for kind in kinds)


def send(client, route, at, body=None, query=None):
    method, path = route.split()
    return client.request(method, path.format_map(at), json=body, params=query)


def test_every_route_is_classified_once(club):
    open_ones = (permissions.STORES_NOTHING, permissions.MAKES_THEIR_OWN, permissions.SPECTATORS)
    classified = [route for kind in (GUARDED, READS, OWN_PICTURES, COPIES, *open_ones) for route in kind]
    assert sorted(routes_of(club.app)) == sorted(classified)


@pytest.mark.parametrize("route", GUARDED)
def test_only_the_rightful_person_gets_through(club, database, route):
    club.in_lobby()
    call = GUARDED[route](club)
    others = {"a stranger": club.visitor(new_token()), "no token": club.visitor(), "operator": club.operator}
    others |= {"another guest": club.cleo, "another member": club.member("Dino")}
    if call.by is not club.newcomer:
        others["the host"] = club.host
    body = {**call.body, call.secret: new_token()} if call.secret else call.body
    before = everything(database)
    for who, client in others.items():
        if client is not call.by and who not in permissions.ALSO_RIGHTFUL.get(route, ()):
            status = OWN_SEAT_ONLY.get(route, 403) if client in (club.cleo, club.host) else 403
            assert send(client, route, call.at, body, call.query).status_code == status, who
            assert everything(database) == before, who
    allowed = send(call.by, route, call.at, call.body, call.query)
    assert allowed.is_success, allowed.text


@pytest.mark.parametrize("route", permissions.CO_ORGANISERS)
def test_a_co_organiser_gets_through_until_they_are_removed(database, route):
    club = permissions.ClubRound(make_app(database, SETTINGS))
    helper, call = club.co_organiser, GUARDED[route](club)
    club.league.drop("organisers", "Dino")
    before = everything(database)
    assert send(helper, route, call.at, call.body, call.query).status_code == 403
    assert everything(database) == before
    club.league.add_organiser("Dino", "members")
    allowed = send(helper, route, call.at, call.body, call.query)
    assert allowed.is_success, allowed.text


def test_a_co_organiser_can_do_nothing_else_that_is_guarded(database):
    club = permissions.ClubRound(make_app(database, SETTINGS))
    helper = club.co_organiser
    driving = [f"POST /api/races/{{race_id}}/{what}" for what in ("seat", "orders", "answer", "away")]
    for route in (*permissions.OWNER_ONLY, *driving, "POST /api/people/{other}/key"):
        call = GUARDED[route](club)
        assert send(helper, route, call.at, call.body, call.query).status_code == 403, route


@pytest.mark.parametrize("who", ["a stranger", "a removed member", "a guest"])
def test_those_who_are_not_members_make_nothing_by_any_route(club, database, who):
    """The removed member is the host. The guest has a seat in another race."""
    club.race[1].send("unrate")  # A rated race's review is closed to spectators.
    at = defaultdict(
        lambda: 1, race_id=club.race[0].id, season_id=club.league.id, name=club.circuit, code="en"
    )
    at["companion_id"], client, open_to_them = (
        club.cardboard.id,
        club.visitor(new_token()),
        permissions.STRANGERS,
    )
    if who == "a removed member":
        club.operator.delete(f"/api/club/members/{digest_of(club.tokens[0])}")
        client = club.host
    elif who == "a guest":
        in_the_lobby(client := AppClient(make_app(database), headers=bearer(new_token())))
        client = club.visitor(client.headers["authorization"].split()[1])
    before = everything(database)
    for route in sorted(each for each in routes_of(club.app) if each.split()[0] not in ("MOUNT", "SOCKET")):
        if who == "a guest" and route == "POST /api/push/key":
            continue
        reply = send(client, route, at, {"seen": 1})
        turned_away = reply.status_code == 403 and (
            "club’s members" in reply.text or 'id="door"' in reply.text
        )
        if route in open_to_them:
            assert reply.is_success if route in READS else not turned_away, route
        else:
            assert turned_away != (who == "a guest" and route in permissions.GUESTS), route
        assert everything(database) == before, route
    with client.websocket_connect(f"ws://127.0.0.1{club.race[0].path}/live") as socket:
        assert socket.receive_json()["seats"] == []


def test_a_new_route_is_closed_to_strangers(club):
    club.app.get("/api/later")(lambda: 1)
    assert [each.get("/api/later").status_code for each in (club.visitor(), club.host)] == [403, 200]


def test_reading_and_copying_change_nothing_and_give_away_no_secret(club, database):
    play(*club.race, answers=4)
    race = club.race[0]
    race.send("unrate")
    at = {"race_id": race.id, "season_id": club.league.id, "name": club.circuit, "moment": 1, "code": "en"}
    at["companion_id"] = club.cardboard.id
    at["puzzle_id"] = next(iter(supply()))
    secrets = [
        club.club_invitation,
        club.invitation,
        club.league.invitation,
        *club.tokens,
        *map(digest_of, club.tokens),
    ]
    secrets.append(club.app.state.races.game(race.id).dice.seed)
    secrets += [club.cardboard.invitation, club.app.state.cardboard.get(club.cardboard.id).file.seed]
    choice = next(n for n, entry in enumerate(race.record()["log"]) if "gear" in entry)
    member, before = club.member("Dino"), everything(database)
    for route in sorted(READS):
        reply = send(member, route, at)
        assert reply.is_success, route
        assert [secret for secret in secrets if secret.encode() in reply.content] == [], route
        assert everything(database) == before, route
    for route in sorted(COPIES):
        assert send(member, route, at, {"entry": choice}).status_code == 201, route
        assert everything(database) > before, route


def test_a_spectator_cannot_speak_as_a_driver(club):
    call = club.in_race(text="I resign", name="Bruno", seat=1)
    said = send(club.newcomer, "POST /api/races/{race_id}/chat", call.at, call.body).json()
    assert said["frames"][-1]["events"][0]["seat"] is None


@pytest.mark.parametrize("who", ["newcomer", "cleo"])
def test_the_socket_only_tells(club, database, who):
    call = GUARDED["POST /api/races/{race_id}/answer"](club)
    before = everything(database)
    with getattr(club, who).websocket_connect(f"ws://127.0.0.1{club.race[0].path}/live") as socket:
        assert socket.receive_json()["prompt"] is None
        socket.send_json(call.body)
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()
    assert everything(database) == before
