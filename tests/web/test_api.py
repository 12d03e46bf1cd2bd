import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from websockets.sync.client import connect

from benchmarks.clicks import sensible_answer
from formulade.store.keys import new_token
from tests.web.cardboard_night import CardboardNight
from tests.web.online import in_the_lobby
from tests.web.racing import Player, set_up

EXAMPLE = re.search(
    r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8"), re.DOTALL
)[1]


class Contract:
    """Checks what is sent and received. Unlike the published schema, it allows no unlisted field."""

    def __init__(self, api):
        self.api, self.called = api, set()
        for shape in api["components"]["schemas"].values():
            shape.setdefault("additionalProperties", False)

    def check(self, schema, value):
        Draft202012Validator({**schema, "components": self.api["components"]}).validate(value)

    def uncalled(self, prefix):
        paths = (methods for path, methods in self.api["paths"].items() if path.startswith(prefix))
        return {each["operationId"] for methods in paths for each in methods.values()} - self.called

    def __call__(self, reply):
        request = reply.request
        name = "{companion_id}" if "cardboard" in request.url.path else "{race_id}"
        path = re.sub("[0-9a-f]{32}", name, request.url.path)
        operation = self.api["paths"][path][request.method.lower()]
        documented = operation["responses"][str(reply.status_code)]
        if reply.read():
            self.check(documented["content"]["application/json"]["schema"], reply.json())
        if reply.is_success:
            self.called.add(operation["operationId"])
            if sent := request.read():
                self.check(
                    operation["requestBody"]["content"]["application/json"]["schema"], json.loads(sent)
                )


@pytest.fixture
def contract(client):
    checker = Contract(client.get("/api/openapi.json").json())
    client.event_hooks = {"response": [checker]}
    return checker


def test_the_document_is_valid_and_lists_only_races(client):
    api = client.get("/api/openapi.json").json()
    validate(api)
    assert all(path.startswith(("/api/races", "/api/cardboard")) for path in api["paths"])
    assert api["components"]["securitySchemes"][next(iter(api["security"][0]))]["scheme"] == "bearer"
    assert client.get("/docs").status_code == 404


def test_the_hosts_routes_and_refusals_match_the_schema(client, contract):
    host, invitation = in_the_lobby(client, grid="given", turn_seconds=3600)
    host.send("second-cars", who="nobody")
    host.send("join", invitation=invitation, name="Bruno")
    host.send("seat", seat=2, driver="rookie")
    host.send("points", seat=1, points=18)
    host.send("free-seat", seat=2)
    host.send("start")
    while host.update["take_back"] is None:
        host.answer(**sensible_answer(host.prompt))
    host.send("take-back")
    host.send("away", stand_in="pro")
    host.send("clock", seconds=60)
    assert host.attempt("vote", proposal=0, agree=True).status_code == 409
    host.send("rewind", to=host.update["rewinds"][0][0])
    host.send("chat", text="Ciao")
    host.send("pause", on=True)
    host.send("driver", seat=1, driver="rookie")
    host.attempt("shown")
    host.record()
    client.get(f"{host.path}/chances")
    host.send("unrate")
    assert host.attempt("answer", answer={"gear": 1}).status_code == 409
    assert host.attempt("answer").json()["error"] == "“answer” is missing."
    assert host.attempt("chat", text="x" * 70_000).status_code == 413
    client.post(f"{host.path}/again")
    for path in ("/invitation", "/webhook", ""):
        client.delete(host.path + path)
    assert client.get(host.path).status_code == 404
    assert contract.uncalled("/api/races") == {
        "connect",
        "mention",
        "own_mention",
        "play_on",
        "vote",
        "give_orders",
    }


def test_the_companions_routes_match_the_schema(client, contract):
    night = CardboardNight(client, turn_seconds=60, rules={"compounds": True})
    night.join(client, 0)
    for route in ("host", "free-seat"):
        client.post(f"{night.path}/{route}", json={"seat": 0})
    night.do("start")
    night.play(1)
    night.do("touch", seat=0, cars=[1])
    night.do("correct", seat=1, wear={"tyres": 2})
    for path in ("/api/cardboard", f"{night.path}/log"):
        client.get(path)
    for path in ("/invitation", ""):
        client.delete(night.path + path)
    assert contract.uncalled("/api/cardboard") == set()


def test_qualifying_tyres_and_typed_dice_match_the_schema(client, contract):
    race = set_up("Ada", "Bruno", grid="timed", own_dice=True, rules={"compounds": True})
    player, kinds = Player.of_setup(client, race), set()
    for _ in range(12):
        kinds.add(kind := player.prompt["kind"])
        player.answer(
            **({"die": player.prompt["faces"][-1]} if kind == "die" else sensible_answer(player.prompt))
        )
    assert kinds >= {"ready", "tyres", "die", "gear", "move"}


def test_the_documented_bot_races_to_the_flag(server):
    me = {"Authorization": f"Bearer {new_token()}"}
    with httpx.Client(base_url=server.url, headers=me, trust_env=False, timeout=120) as client:
        contract = Contract(client.get("/api/openapi.json").json())
        client.event_hooks = {"response": [contract]}
        race = set_up("Ada", "Free", online=True, open_seats=[1], rules={"forgiving": True})
        race["seats"][0]["driver"] = "rookie"
        host = Player.of_setup(client, race)
        link = client.post(f"{host.path}/invitation").json()["link"]
        bot = subprocess.Popen([sys.executable, "-c", EXAMPLE, link, "Robot"], stdout=subprocess.PIPE)
        try:
            with connect(f"ws://127.0.0.1:{server.port}{host.path}/live?tv=true", max_size=None) as socket:
                while not (update := json.loads(socket.recv(120)))["over"]:
                    # The bot may see the flag, and leave, before this screen does.
                    if bot.poll() is not None:
                        host.look()
                        assert host.update["over"]
                    contract.check({"$ref": "#/components/schemas/Update"}, update)
                    if host.update["in_lobby"] and update["connected"] == [1]:
                        host.send("start")
            assert (bot.communicate(timeout=60)[0].strip(), bot.returncode) == (b"The race is over.", 0)
        finally:
            bot.kill()
        host.look()
    assert (host.update["entries"][1]["name"], host.car(1)["status"]) == ("Robot", "finished")
