"""Push: who is told what, and when, as a browser would decrypt it."""

import logging
from base64 import urlsafe_b64decode
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import event

from benchmarks.days import sensible_orders
from formulade.live.race import now
from formulade.store import listeners
from formulade.store.backup import back_up, restore
from formulade.store.database import open_database
from formulade.store.keys import Keys, digest_of, new_token
from tests.web.online import Guest, asked, in_the_lobby, play, started, take_up_what_is_due
from tests.web.racing import Player, mid_race
from tests.web.services import Device, Services, deliver, pass_the_turn, spoil_a_list

HOUR = 3600
TOKEN = new_token()


@pytest.fixture
def services():
    return Services()


@pytest.fixture
def client(services, database):
    return services.client(database, TOKEN)


@pytest.fixture
def race(client, stranger, services):
    """Each call starts one: Ada, who is asked first, and Bruno, each with a `device`."""

    def start(**fields):
        players = started(client, stranger(), **fields)
        for player in players:
            player.device = Device(services).subscribe(player.client)
        return players

    return start


def test_whoever_is_asked_is_told_once_on_each_device_in_its_language(client, race, services):
    ada, bruno = race()
    italian = Device(services, "web.push.apple.com").subscribe(bruno.client, **{"accept-language": "it"})
    deliver(client, 2)
    assert ada.device.pushes() == [{"title": "Your turn · Monza", "body": "Ada to play", "race": ada.id}]
    bruno.send("chat", text="Hurry up")
    ada.device.subscribe(client)
    deliver(client)
    assert services.posts == []
    pass_the_turn(ada, bruno)
    deliver(client)
    assert (ada.device.titles(), bruno.device.titles()) == ([], ["Your turn"])
    assert italian.pushes()[0]["body"] == "Tocca a Bruno"


def test_a_push_is_signed_with_the_key_that_browsers_are_given(client, race, services):
    race(turn_seconds=HOUR), race()
    deliver(client, 2)
    key = client.post("/api/push/key").json()["key"]
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{key}="))
    (signature,) = {post.headers["authorization"] for post in services.posts}
    token, named = signature.removeprefix("vapid t=").split(", k=")
    claims = jwt.decode(token, public, ["ES256"], audience="https://fcm.googleapis.com")
    assert (named, claims["sub"][:7]) == (key, "mailto:")
    assert {round(int(post.headers["ttl"]) / HOUR) for post in services.posts} == {1, 72}


def test_the_key_and_the_devices_are_in_a_backup(services, tmp_path, stranger):
    client = services.client(database := open_database(tmp_path / "old"), TOKEN)
    key, device = client.post("/api/push/key").json(), Device(services).subscribe(client)
    started(client, services.client(database, new_token()))
    back_up(tmp_path / "old", tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "new")
    deliver(restored := services.client(copy := open_database(tmp_path / "new"), TOKEN))
    assert (restored.post("/api/push/key").json(), device.titles()) == (key, ["Your turn"])
    database.dispose(), copy.dispose()


def test_only_the_browsers_own_services_are_taken(client, services):
    for host in ("updates.push.services.mozilla.com", "wns2-par02p.notify.windows.com", "jmt17.google.com"):
        Device(services, host).subscribe(client)
    good = Device(services).subscription
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://push.invalid/fcm.googleapis.com/a",
        "https://fcm.googleapis.com.invalid/a",
        "https://fcm.googleapis.com@push.invalid/a",
        "https://fcm.googleapis.com:8443/a",
        "https://push.invalid#.notify.windows.com/a",
        "https://fcm.googleapis.com/a\nb",
        "",
    ):
        assert client.put("/api/push/device", json={**good, "endpoint": endpoint}).status_code == 422, (
            endpoint
        )
    for keys in ({"p256dh": "A" * 87}, {"auth": "short"}):
        assert client.put("/api/push/device", json={**good, "keys": good["keys"] | keys}).status_code == 422
    assert services.posts == []


def test_no_redirect_is_followed_and_the_log_keeps_the_address_secret(client, race, services, caplog):
    assert not type(client.app.state.courier).client.func(None).follow_redirects
    ada, _ = race()
    services.answer_with(307, location="https://elsewhere.invalid/")
    with caplog.at_level(logging.WARNING):
        deliver(client, 2)
    assert [post.url.host for post in services.posts] == ["fcm.googleapis.com"]
    assert "307" in caplog.text
    assert ada.device.endpoint[-16:] not in caplog.text


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(client, race, services, status):
    ada, bruno = race()
    services.answer_with(status)
    deliver(client)
    assert len(ada.device.pushes()) == 1
    pass_the_turn(ada, bruno), pass_the_turn(ada, bruno), started(client, bruno.client)
    deliver(client, 2)
    assert ada.device.pushes() == []


@pytest.mark.parametrize("as_a_date", [False, True])
def test_a_rest_holds_for_all_races_and_word_that_is_out_of_date_never_goes(
    client, race, services, pass_time, as_a_date
):
    ada, bruno = race()
    other, _ = started(client, bruno.client)
    services.answer_with(429, retry_after=formatdate(now() / 1000 + 900, usegmt=True) if as_a_date else "900")
    deliver(client)
    services.answer_with(201)
    pass_the_turn(ada, bruno)
    pass_time(800), deliver(client, 2)
    assert len(ada.device.pushes()) == 1
    pass_time(101), deliver(client, 3)
    assert [push["race"] for push in ada.device.pushes()] == [other.id]


@pytest.mark.parametrize(("fault", "posts"), [(httpx.ConnectError, 10), (httpx.ReadTimeout, 1)])
def test_a_post_is_tried_again_only_if_it_never_left_and_not_for_ever(
    client, race, services, pass_time, fault, posts
):
    def fail(request):
        raise fault("")

    ada, _ = race()
    services.reply = fail
    for _ in range(13):
        deliver(client), pass_time(24 * HOUR)
    assert len(ada.device.pushes()) == posts


def test_a_restart_loses_nothing_and_two_servers_do_not_both_send(race, services, database):
    ada, bruno = race()
    servers = [services.client(database, TOKEN) for _ in range(3)]
    for _ in range(4):
        with ThreadPoolExecutor() as threads:
            list(threads.map(deliver, servers))
        deliver(services.client(database, TOKEN))
        assert (asked(ada, bruno).device.titles(), services.posts) == (["Your turn"], [])
        pass_the_turn(ada, bruno)


def test_word_goes_though_a_server_died_while_posting_it(client, race, services, pass_time):
    ada, _ = race()
    services.reply = lambda request: 1 / 0
    deliver(client), ada.device.pushes(), services.answer_with(201), deliver(client)
    assert ada.device.titles() == []
    pass_time(121), deliver(client, 2)
    assert ada.device.titles() == ["Your turn"]


def look(player, in_view=True, idle=0):
    return player.client.put(f"{player.path}/attention", json={"in_view": in_view, "idle": idle}).json()


def test_no_push_while_the_race_is_in_view_or_once_it_has_been_seen(
    client, race, services, database, pass_time
):
    ada, _ = race()
    look(ada), deliver(services.client(database, TOKEN))
    pass_time(20), look(ada, in_view=False), pass_time(100), deliver(client)
    assert services.posts == []


@pytest.mark.parametrize("says_so", [True, False])
def test_word_follows_someone_who_left_without_a_sign_of_having_seen_it(client, race, pass_time, says_so):
    ada, _ = race()
    look(ada), pass_time(20), look(ada, idle=20_000), deliver(client)
    assert ada.device.titles() == []
    if says_so:
        look(ada, in_view=False, idle=20_000)
    pass_time(4 if says_so else 46), deliver(client)
    assert ada.device.titles() == ["Your turn"]


@pytest.mark.parametrize(("seconds", "warning"), [(HOUR, "15 minutes"), (72 * HOUR, "4 hours")])
def test_there_is_one_reminder(client, race, services, database, pass_time, seconds, warning):
    ada, _ = race(turn_seconds=seconds)
    deliver(client), ada.device.pushes()
    pass_time(seconds - min(seconds / 4, 4 * HOUR) - 60), deliver(client)
    assert services.posts == []
    pass_time(61), deliver(services.client(database, TOKEN))
    (push,) = ada.device.pushes()
    assert (push["title"], push["body"]) == (
        "Time is running out · Monza",
        f"Ada has {warning} left to play.",
    )
    ada.send("chat", text="Thinking"), pass_time(600), deliver(client)
    assert services.posts == []


def test_a_short_clock_has_no_reminder(client, race, pass_time):
    ada, _ = race(turn_seconds=180)
    for _ in range(8):
        deliver(client), pass_time(20)
    assert ada.device.titles() == ["Your turn"]


@pytest.mark.parametrize("covered", [None, "orders", "away", "back by then"])
def test_a_rounds_reminder_goes_to_all_who_have_left_their_turn_open(client, race, pass_time, covered):
    ada, bruno = race(round_clock={"hour": 20, "zone": "Europe/Rome"})
    while covered == "orders" and (early := bruno.update["early"]):
        bruno.send("orders", answer=sensible_orders(early))
    if hours := {"away": 100, "back by then": 1}.get(covered):
        bruno.send("away", until=now() // 1000 + hours * HOUR)
    deliver(client), pass_time((ada.update["round_deadline"] - now()) / 1000 - 3 * HOUR), deliver(client, 2)
    take_up_what_is_due(client), deliver(client)
    assert ada.device.titles() == ["Your turn", "Time is running out"]
    assert bruno.device.titles() == ([] if covered in ("orders", "away") else ["Time is running out"])
    play(ada, answers=2)
    deliver(client)
    assert "Time is running out" not in bruno.device.titles()


@pytest.mark.parametrize("otherwise", ["ask", "stand-in"])
def test_why_a_list_was_spoiled_is_told_once_and_to_its_giver_alone(client, race, otherwise):
    players = race()
    giver = spoil_a_list(*players, otherwise=otherwise)
    deliver(client)
    (push,) = giver.device.pushes()
    assert "none of your cells could be played, as another car is on your first choice" in push["body"]
    assert push["title"].startswith("Your turn") == bool(giver.prompt)
    pass_the_turn(*players), deliver(client)
    assert not any("cells" in push["body"] for player in players for push in player.device.pushes())


def test_a_vote_a_resumed_race_and_the_result(client, race):
    ada, bruno = race()
    play(ada, bruno, answers=6), deliver(client), ada.device.pushes(), bruno.device.pushes()
    ada.send("rewind", to=ada.update["rewinds"][0][0]), deliver(client, 2)
    assert (ada.device.titles(), bruno.device.titles()) == ([], ["Your vote"])
    bruno.send("vote", proposal=ada.update["proposals"][0]["number"], agree=False)
    for on in (True, False):
        ada.send("pause", on=on), deliver(client)
    assert asked(ada, bruno).device.titles() == ["Your turn"]
    while player := asked(ada, bruno):
        player.answer(retire=True)
    (
        look(bruno),
        deliver(client),
        ada.send("chat", text="Oh well"),
        look(bruno, in_view=False),
        deliver(client),
    )
    assert [push["body"] for push in ada.device.pushes()] == ["Nobody finished"]
    assert bruno.device.pushes() == []
    assert client.app.state.courier.listeners.behind(now() * 2, 10) == []


def test_a_device_follows_its_person_into_online_races_and_out_of_them(client, stranger, services):
    other = stranger()
    first, second = Device(services).subscribe(client), Device(services).subscribe(other)
    Player.of_record(client, mid_race())
    ada, invitation = in_the_lobby(client, grid="given")
    (bruno := Guest(other, ada.id)).send("join", invitation=invitation, name="Bruno")
    ada.send("start"), deliver(client, 2)
    assert first.titles() == ["Your turn"]
    pass_the_turn(ada, bruno), deliver(client)
    assert second.titles() == ["Your turn"]
    ada.send("free-seat", seat=1), ada.send("pause", on=True), deliver(client), ada.send("pause", on=False)
    deliver(client)
    assert services.posts == []


@pytest.mark.parametrize("how", ["turned off", "a new private link", "someone else's", "too many", "deleted"])
def test_ways_that_word_stops(client, race, stranger, services, database, how, monkeypatch):
    ada, _ = race()
    monkeypatch.setattr(listeners, "MOST_DEVICES", 1)
    stranger().request("DELETE", "/api/push/device", json=ada.device.subscription)
    assert len(client.app.state.courier.listeners.behind(now(), 10)) == 2
    {
        "turned off": lambda: client.request("DELETE", "/api/push/device", json=ada.device.subscription),
        "a new private link": lambda: Keys(database).reissue(digest_of(TOKEN)),
        "someone else's": lambda: ada.device.subscribe(stranger()),
        "too many": lambda: Device(services).subscribe(client),
        "deleted": lambda: client.delete(ada.path),
    }[how]()
    deliver(client)
    assert ada.device.pushes() == []


def test_an_answer_runs_no_statement_for_notices(client, race, database):
    ada, bruno = race()
    statements = []
    event.listen(database, "before_cursor_execute", lambda _db, _cursor, sql, *_: statements.append(sql))
    pass_the_turn(ada, bruno)
    assert statements
    assert [sql for sql in statements if "listeners" in sql or "documents" in sql] == []
