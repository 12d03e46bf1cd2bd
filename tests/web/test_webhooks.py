import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import Mock

import pytest
from starlette.testclient import TestClient

from formulade.live import webhooks
from formulade.live.webhooks import message
from formulade.store.keys import new_token
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.web.conftest import bearer
from tests.web.online import asked, play, started


@pytest.fixture
def chat():
    """A stand-in for a chat service, which answers every post with a redirect, or as told."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(server.reply[0])
            for header in server.reply[1].items():
                self.send_header(*header)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.reply = 307, {"Location": "/elsewhere"}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def client(database, chat):
    app = make_app(database, Settings(webhook_hosts=(chat.url,)))
    return TestClient(app, base_url="http://127.0.0.1", headers=bearer(new_token()))


def test_turns_and_the_result_are_posted_once_and_no_redirect_is_followed(client, stranger, chat):
    host, guest = started(client, stranger())
    assert client.put(f"{host.path}/webhook", json={"url": f"{chat.url}/secret"}).status_code == 204
    assert "/secret" not in client.get(f"/races/{host.id}/lobby").text
    while asked(host, guest) is host:
        play(host)
    client.app.state.races.webhooks.deliver()
    while asked(host, guest):
        play(host, guest)
    for _ in range(2):
        client.app.state.races.webhooks.deliver()
        guest.send("chat", text="Well raced")
    (_, turn), (_, result) = chat.posts
    assert {path for path, _ in chat.posts} == {"/secret?wait=true"}
    assert turn["content"] == f"Monza · Bruno to play\n<http://127.0.0.1/races/{host.id}>"
    assert result["content"].startswith("Monza · Result")


@pytest.mark.parametrize(
    "url",
    ["http://chat.invalid/", "{url}@chat.invalid/", "{url}.chat.invalid/", "https{rest}/", "file:///", "x"],
)
def test_only_an_allowed_host_is_taken(client, stranger, chat, url):
    host, _ = started(client, stranger())
    hook = {"url": url.format(url=chat.url, rest=chat.url.removeprefix("http"))}
    assert client.put(f"{host.path}/webhook", json=hook).status_code == 422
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


@pytest.fixture
def post_news(client, stranger, chat):
    """Each call plays on until there is news, delivers it, and gives how many posts have arrived."""
    host, guest = started(client, stranger())
    client.put(f"{host.path}/webhook", json={"url": f"{chat.url}/secret?thread_id=7"})

    def post():
        player = asked(host, guest)
        while asked(host, guest) is player:
            play(player)
        client.app.state.races.webhooks.deliver()
        return len(chat.posts)

    post.race = host.id
    return post


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_hook_is_never_tried_again(client, chat, post_news, status):
    chat.reply, hooks = (status, {}), client.app.state.races.webhooks
    assert (post_news(), post_news()) == (1, 1)
    assert (hooks.host_for(post_news.race), hooks.has_ended(post_news.race)) == (None, True)
    lobby = client.get(f"/races/{post_news.race}/lobby").text
    assert ("no longer takes messages" in lobby, "are posted to" in lobby) == (True, False)
    client.put(f"/api/races/{post_news.race}/webhook", json={"url": f"{chat.url}/new"})
    assert (hooks.has_ended(post_news.race), post_news()) == (False, 2)


def test_a_hook_is_left_alone_for_as_long_as_it_asks_and_loses_no_news(client, chat, post_news, monkeypatch):
    chat.reply = (429, {"Retry-After": "900.5"})
    assert (post_news(), post_news()) == (1, 1)
    assert chat.posts[0][0] == "/secret?thread_id=7&wait=true"
    for seconds, posts in [(600, 1), (901, 2), (2000, 3)]:
        monkeypatch.setattr(webhooks, "time", Mock(monotonic=Mock(return_value=time.monotonic() + seconds)))
        client.app.state.races.webhooks.deliver()
        assert len(chat.posts) == posts
