"""Each library is put to its real use once. `./check --lowest` runs this on the oldest versions allowed."""

import importlib
import json
import pkgutil

import httpx
import pytest
from typer.testing import CliRunner
from websockets.sync.client import connect

import formulade
from formulade.cli import app
from tests.web.racing import Player, set_up
from tests.web.servers import QuickServer

pytestmark = pytest.mark.slow

OVAL = """<svg xmlns="http://www.w3.org/2000/svg"><style>.lap { fill: none; stroke: red }</style>
<rect class="lap" width="900" height="500" rx="120"/></svg>"""


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_every_module_loads():
    names = {module.name for module in pkgutil.walk_packages(formulade.__path__, "formulade.")}
    assert all(map(importlib.import_module, names - {"formulade.__main__"}))


def test_an_outline_is_imported_drawn_and_printed(tmp_path):
    (outline := tmp_path / "outline.svg").write_text(OVAL)
    run("circuit", "import", outline, "-o", circuit := tmp_path / "circuit.json")
    for command, name, mark in [("draw", "board.png", b"PNG"), ("print", "board.pdf", b"PDF")]:
        run("circuit", command, circuit, "-o", tmp_path / name)
        assert mark in (tmp_path / name).read_bytes()[:4]


def test_a_server_races_reads_sheets_and_is_backed_up(place, tmp_path):
    with (
        QuickServer(place) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client,
    ):
        assert 'lang="it"' in client.get("/", headers={"Accept-Language": "it-CH"}).text
        assert "<svg" in client.get("/me").text
        assert client.get("/api/openapi.json").json()["paths"]
        race = set_up("Ada", "Bruno", grid="given")
        race["seats"][1]["driver"] = "rookie"
        player = Player.of_setup(client, race)
        with connect(f"ws://127.0.0.1:{server.port}{player.path}/live") as socket:
            assert not json.loads(socket.recv(120))["over"]
        sheet = "race;driver;position\nMonza;José Müller;1\n".encode("cp1252")
        season = client.post("/api/seasons/sheet", content=sheet).json()["id"]
        workbook = client.get(f"/api/seasons/{season}/results.xlsx").content
    (tmp_path / "results.xlsx").write_bytes(workbook)
    assert "José Müller" in run("season", "table", tmp_path / "results.xlsx")
    run("backup", tmp_path / "backup", "--database" if isinstance(place, str) else "--data", place)
    assert "Races: 1." in run("restore", tmp_path / "backup", "--data", tmp_path / "restored")
