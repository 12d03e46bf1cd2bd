"""The site that deploy/set-up adds to a Caddyfile, in the real Caddy."""

import json
import re
import subprocess
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.clicks import sensible_answer
from formulade.cli import app
from tests.web.online import Guest, in_the_lobby
from tests.web.servers import QuickServer
from tools.local_caddy import loopback_options, running_caddy, spare_ports

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("caddy")]

DEPLOY = Path(__file__).parents[2] / "deploy"


def add_site(domain, folder):
    return subprocess.run([DEPLOY / "add-site", domain, folder], capture_output=True, text=True)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def use_the_recipes_settings(monkeypatch, **filled_in):
    for name, value in re.findall(r"^(\w+)=(.*)", (DEPLOY / "formulade.env").read_text(), re.MULTILINE):
        monkeypatch.setenv(name, filled_in.get(name, value))


def printed_links(data):
    printed = CliRunner().invoke(app, ["operator-link", "--data", str(data)]).output
    return [line.split()[-1] for line in printed.splitlines()]


def test_a_race_is_played_through_caddy_over_https(tmp_path, monkeypatch):
    http_port, https_port = spare_ports(2)
    public = f"https://localhost:{https_port}"
    (folder := tmp_path / "etc").mkdir()
    # Debian's own Caddyfile has a welcome page for every name on the plain port.
    welcome = f':{http_port} {{\nrespond "Welcome"\n}}\n'
    (folder / "Caddyfile").write_text(loopback_options(http_port, https_port) + welcome)
    assert add_site("localhost", folder).returncode == 0
    use_the_recipes_settings(monkeypatch, FORMULADE_PUBLIC_URL=public, FORMULADE_BACKUPS=str(tmp_path))
    with QuickServer(tmp_path / "data") as server:
        site = folder / "formulade.caddy"
        site.write_text(site.read_text().replace("127.0.0.1:8420", f"127.0.0.1:{server.port}"))
        with running_caddy(folder / "Caddyfile", tmp_path / "home", https_port) as trust:
            options = {"base_url": public, "verify": trust, "trust_env": False, "timeout": 60}
            with (
                httpx.Client(headers={"Origin": public}, **options) as organiser,
                httpx.Client(headers={"Origin": public}, **options) as friend,
            ):
                plain = friend.get(f"http://localhost:{http_port}/new")
                assert (plain.status_code, plain.headers["location"][:17]) == (308, "https://localhost")
                operator, club = printed_links(tmp_path / "data")
                signed_in = organiser.post("/api/key", json={"token": operator.partition("#")[2]})
                assert "; Secure" in signed_in.headers["set-cookie"]
                assert signed_in.headers["strict-transport-security"] == "max-age=31536000"
                assert friend.post("/api/quick-race").status_code == 403
                assert club.startswith(f"{public}/club/join#")
                joining = {"invitation": club.partition("#")[2], "name": "Bruno"}
                assert friend.post("/api/club/join", json=joining).status_code == 200
                host, invitation = in_the_lobby(organiser, free=1, grid="given")
                assert organiser.post(f"{host.path}/invitation").json()["link"].startswith(f"{public}/races/")
                guest = Guest(friend, host.id)
                guest.send("join", invitation=invitation, name="Bruno")
                host.send("start")
                guest.look()
                live = f"wss://localhost:{https_port}{host.path}/live?seen={len(guest.frames)}"
                with connect(live, ssl=trust, origin=public, proxy=None) as socket:
                    socket.recv(60)
                    host.look()
                    host.answer(**sensible_answer(host.prompt))
                    while not (frames := json.loads(socket.recv(60)).get("frames")):
                        pass
                    assert frames[0] == host.frames[len(guest.frames)]
                with pytest.raises(InvalidStatus, match="403"):
                    connect(live, ssl=trust, origin="https://elsewhere.example", proxy=None)
                assert "The latest is" in organiser.get("/me").text


def test_the_site_is_added_once_and_the_other_sites_stay(tmp_path):
    theirs = "blog.example.org {\n\trespond Hello\n}"
    (tmp_path / "Caddyfile").write_text(theirs)
    for domain in ("old.example.org", "race.example.org"):
        assert add_site(domain, tmp_path).returncode == 0
    assert (tmp_path / "Caddyfile").read_text() == f"{theirs}\nimport formulade.caddy\n"
    assert "\nrace.example.org {\n" in (tmp_path / "formulade.caddy").read_text()


@pytest.mark.parametrize(
    "theirs", ["race.example.org {\n\trespond Hello\n}\n", "blog.example.org\nrespond Hello\n"]
)
def test_a_caddyfile_that_the_site_would_break_is_left_alone(tmp_path, theirs):
    (tmp_path / "Caddyfile").write_text(theirs)
    refused = add_site("race.example.org", tmp_path)
    assert refused.returncode == 1
    assert "can't take race.example.org" in refused.stderr
    assert contents(tmp_path) == {"Caddyfile": theirs}
