import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from starlette.testclient import TestClient

from formulade.live.webhooks import message
from formulade.store.keys import new_token
from formulade.web.app import make_app
from formulade.web.settings import Settings
from tests.web.conftest import bearer
from tests.web.online import asked, play, started


@pytest.fixture
def chat():
    """A stand-in for a chat service, which answers every post with a redirect."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(307)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.url = [], f"http://127.0.0.1:{server.server_port}"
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
    client.app.state.webhooks.deliver()
    while asked(host, guest):
        play(host, guest)
    for _ in range(2):
        client.app.state.webhooks.deliver()
        guest.send("chat", text="Well raced")
    (_, turn), (_, result) = chat.posts
    assert {path for path, _ in chat.posts} == {"/secret"}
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
    assert client.app.state.webhooks.host_for(host.id) is None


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
