import hashlib
import json

import pytest
from sqlalchemy import text

from benchmarks.days import sensible_orders
from formulade.live import webhooks
from formulade.live.notices import snapshots
from formulade.live.race import now
from formulade.live.webhooks import message
from formulade.store.database import connect, migrate
from formulade.store.keys import new_token
from tests.web.online import asked, play, started
from tests.web.services import CHAT, Services, chat_message, deliver, pass_the_turn, spoil_a_list

DISCORD, SLACK = "80351110224678912", "U012AB3CD"


@pytest.fixture
def chat():
    return Services()


@pytest.fixture
def client(database, chat, monkeypatch):
    """In place of a picture, there is all that would be drawn."""
    monkeypatch.setattr(snapshots, "poster_png", lambda _board, poster: json.dumps(poster).encode())
    return chat.client(database, new_token())


@pytest.fixture
def hooked(client, stranger):
    def start(kind="discord", path="secret", **fields):
        host, guest = started(client, stranger(), **fields)
        assert client.put(f"{host.path}/webhook", json={"url": f"{CHAT}/{path}", "format": kind}).is_success
        return host, guest

    return start


def said(chat):
    return [chat_message(post)[0] for post in chat.take(CHAT)]


def test_turns_rounds_and_the_result_are_posted_once_each_and_in_order(client, hooked, chat):
    host, guest = hooked()
    assert "/secret" not in client.get(f"/races/{host.id}/lobby").text
    pass_the_turn(host, guest), deliver(client, 2)
    assert [str(post.url) for post in chat.posts] == [f"{CHAT}/secret?wait=true"]
    assert said(chat)[0]["content"] == f"Monza · Bruno to play\n<http://127.0.0.1/races/{host.id}>"
    while client.app.state.races.game(host.id).weekend.race.round < 3:
        play(host, guest)
    deliver(client, 4)
    (first, _), (second, picture), (turn, _) = map(chat_message, chat.take(CHAT))
    assert first["content"].startswith("Monza · After round 1 · Lap 1 of 1\n1. ")
    assert second["attachments"][0]["description"] == "Monza · After round 2 · Lap 1 of 1"
    assert {cell for cell, *_ in json.loads(picture)[3]} == {host.car(0)["cell"], host.car(1)["cell"]}
    assert "to play" in turn["content"]
    while asked(host, guest):
        play(host, guest)
    deliver(client, 5), guest.send("chat", text="Well raced"), deliver(client)
    *rounds, result = said(chat)
    assert [each["content"].split()[2] for each in rounds] == ["After", "After", "Result"]
    assert result["content"].startswith("Monza · Result\\: ")


def test_slack_is_given_the_pictures_address(client, hooked, chat):
    host, guest = hooked("slack")
    pass_the_turn(host, guest)
    while client.app.state.races.game(host.id).weekend.race.round < 2:
        play(host, guest)
    deliver(client)
    (body,) = said(chat)
    assert "After round 1" in body["text"]
    assert "After round 1" in json.loads(client.get(body["attachments"][0]["image_url"]).content)[1]


def test_the_order_goes_without_a_picture_that_is_too_heavy(client, hooked, chat, monkeypatch):
    def refuse(*_):
        raise webhooks.TooHeavyError("")

    monkeypatch.setattr(snapshots, "poster_png", refuse)
    play(*hooked(), answers=8), deliver(client)
    body, picture = chat_message(chat.posts[0])
    assert ("After round" in body["content"], picture) == (True, None)


@pytest.mark.parametrize(
    "url",
    [
        "https://other.invalid/",
        f"{CHAT}@other.invalid/",
        f"{CHAT}.invalid/",
        "http://chat.invalid/",
        "file:///",
        "x",
    ],
)
def test_only_an_allowed_host_is_taken(client, stranger, url):
    host, _ = started(client, stranger())
    assert client.put(f"{host.path}/webhook", json={"url": url}).status_code == 422
    assert client.app.state.races.webhooks.host_for(host.id) is None


def test_a_name_mentions_nobody():
    name = "@everyone <!channel> *a*"
    assert message("discord", name, "L") == {
        "content": "\\@everyone \\<!channel\\> \\*a\\*\n<L>",
        "allowed_mentions": {"parse": []},
    }
    assert message("slack", name, "L") == {
        "text": "@everyone &lt;!channel&gt; *a*\nL",
        "mrkdwn": False,
        "link_names": False,
    }
    assert [block["text"] for block in message("slack", name, "L", [SLACK])["blocks"]] == [
        {"type": "plain_text", "text": "@everyone &lt;!channel&gt; *a*", "emoji": False},
        {"type": "mrkdwn", "text": f"<@{SLACK}> <L>", "verbatim": True},
    ]


def test_only_a_driver_who_gave_an_id_is_mentioned_and_only_when_needed(client, hooked, chat):
    host, guest = hooked()
    assert guest.client.put(f"{host.path}/mention", json={"id": f" <@!{DISCORD}> "}).is_success
    assert [each.client.get(f"{host.path}/mention").json()["id"] for each in (host, guest)] == ["", DISCORD]
    deliver(client), pass_the_turn(host, guest), deliver(client)
    for_ada, for_bruno = said(chat)
    assert (for_ada["allowed_mentions"], "<@" in for_ada["content"]) == ({"parse": []}, False)
    assert for_bruno["allowed_mentions"] == {"parse": [], "users": [DISCORD]}
    assert for_bruno["content"].startswith(f"<@{DISCORD}> Monza")
    host.send("free-seat", seat=1), host.send("pause", on=True), deliver(client), host.send("pause", on=False)
    deliver(client)
    assert [body["allowed_mentions"] for body in said(chat)] == [{"parse": []}]


@pytest.mark.parametrize(("kind", "good", "other"), [("discord", DISCORD, SLACK), ("slack", SLACK, DISCORD)])
def test_only_a_persons_id_on_that_service_is_taken(hooked, kind, good, other):
    _, guest = hooked(kind)
    for given in (
        "@everyone",
        "<!channel>",
        f"<@&{DISCORD}>",
        "S012AB3CD",
        "bruno",
        f"{good}> <@{good}",
        other,
    ):
        assert guest.client.put(f"{guest.path}/mention", json={"id": given}).status_code == 422, given
    for given in (good, ""):
        guest.client.put(f"{guest.path}/mention", json={"id": given})
        assert guest.client.get(f"{guest.path}/mention").json() == {"id": given, "format": kind}


@pytest.mark.parametrize("willing", [False, True])
def test_a_reminder_ahead_of_a_turn_is_only_for_those_who_gave_an_id(
    client, hooked, chat, pass_time, willing
):
    host, guest = hooked(round_clock={"hour": 20, "zone": "Europe/Rome"})
    guest.client.put(f"{host.path}/mention", json={"id": DISCORD if willing else ""})
    deliver(client), pass_time((host.update["round_deadline"] - now()) / 1000 - 3 * 3600), deliver(client, 2)
    _, reminder = said(chat)
    assert f"Time left for {'Ada, Bruno' if willing else 'Ada'}\\: 3 hours." in reminder["content"]


def test_orders_and_what_spoiled_them_never_reach_a_channel_or_a_picture(client, hooked, chat):
    host, guest = hooked()

    def public():
        page = client.get(f"/races/{host.id}/rounds?round=0").text
        return page, client.get(f"/pictures/races/{host.id}/{len(host.frames)}-en.png").content

    deliver(client), said(chat)
    before = public()
    while early := guest.update["early"]:
        guest.send("orders", answer=sensible_orders(early)), deliver(client)
    assert guest.update["orders"]
    assert (chat.posts, public()) == ([], before)
    giver = spoil_a_list(host, guest)
    deliver(client, 5)
    name = giver.update["entries"][giver.prompt["seat"]]["name"]
    assert said(chat)[-1]["content"].splitlines()[:-1] == [f"Monza · {name} to play"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_hook_is_never_tried_again(client, hooked, chat, status):
    host, guest = hooked()
    chat.answer_with(status), deliver(client), pass_the_turn(host, guest), deliver(client)
    hooks, lobby = client.app.state.races.webhooks, client.get(f"/races/{host.id}/lobby").text
    assert (len(chat.posts), hooks.host_for(host.id), hooks.has_ended(host.id)) == (1, None, True)
    assert ("no longer takes messages" in lobby, "are posted to" in lobby) == (True, False)
    client.put(f"{host.path}/webhook", json={"url": f"{CHAT}/new"})
    assert not hooks.has_ended(host.id)
    deliver(client)
    assert len(chat.posts) == 2


def test_a_hook_is_left_alone_for_as_long_as_it_asks_and_loses_no_news(client, hooked, chat, pass_time):
    for _ in range(2):
        hooked(path="secret?thread_id=7")
    chat.answer_with(429, retry_after="900.5"), deliver(client), chat.answer_with(200)
    assert str(chat.posts[0].url) == f"{CHAT}/secret?thread_id=7&wait=true"
    for seconds, posts in [(600, 1), (301, 2), (2, 3), (2000, 3)]:
        pass_time(seconds), deliver(client)
        assert len(chat.posts) == posts


def test_a_deleted_race_leaves_no_address_or_id_behind(client, hooked, database):
    host, guest = hooked()
    guest.client.put(f"{host.path}/mention", json={"id": DISCORD}), client.delete(host.path)
    with database.connect() as db:
        assert [db.scalar(text(f"SELECT count(*) FROM {table}")) for table in ("documents", "listeners")] == [
            0,
            0,
        ]


def test_an_older_databases_hooks_go_on_being_posted_to(tmp_path):
    with (engine := connect(tmp_path)).begin() as db:
        migrate(db, "0010")
        db.execute(text("INSERT INTO boards VALUES ('b', '{}')"))
        for race, finished in (("on", 0), ("over", 1)):
            columns = "id, board, setup, seed, updated, finished, summary, seating"
            db.execute(
                text(f"INSERT INTO races ({columns}) VALUES ('{race}', 'b', '', '', 0, {finished}, '', '')")
            )
            hook = text(f"INSERT INTO documents VALUES ('webhook', '{race}', 1, 0, :hook, 'operator')")
            db.execute(hook, {"hook": json.dumps({"url": CHAT})})
        migrate(db)
        rows = db.execute(text("SELECT race, address FROM listeners")).all()
    engine.dispose()
    assert rows == [("on", hashlib.sha256(CHAT.encode()).hexdigest())]
