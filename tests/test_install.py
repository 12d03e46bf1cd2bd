import json
import sys
import zipfile
from pathlib import Path

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder

from formulade.language import language
from tools.local_server import LocalServer

ROOT = Path(__file__).parents[1]

SERVE_FROM = """
import sys
sys.path.insert(0, {site!r})
import formulade.cli
assert formulade.cli.__file__.startswith({site!r})
formulade.cli.main()
"""


@pytest.mark.slow
def test_a_wheel_serves_the_game_away_from_the_checkout(tmp_path, monkeypatch):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    monkeypatch.chdir(tmp_path)
    static = ROOT / "src" / "formulade" / "web" / "static"
    files = [f"/static/{file.relative_to(static).as_posix()}" for file in static.rglob("[!.]*.*")]
    with (
        LocalServer(tmp_path / "data", [sys.executable, "-c", SERVE_FROM.format(site=str(site))]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        race = client.post("/api/quick-race").json()["url"]
        for path in ("/", "/new", "/how-to-play", "/circuits/spa.svg", race, *files):
            assert client.get(path).status_code == 200, path
        italian = client.get("/", headers={"accept-language": "it"}).text
    assert language("it").messages["Quick race"] in italian


def test_the_lock_file_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
