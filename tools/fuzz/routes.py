"""What the server reads: uploads, bodies and socket messages. It runs in this process, with no network."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from sqlalchemy import text
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from formulade.errors import FormuladeError
from formulade.store.database import open_database
from formulade.store.keys import Keys
from formulade.web.startup.app import make_app
from tools.fuzz import damage, examples
from tools.fuzz.files import Reader, spoilt_board, spoilt_record, spoilt_sheet

Json = dict[str, Any]

_SEATS = [{"name": name, "colour": "#e0262d", "driver": "person"} for name in ("Ada", "Bruno", "Cleo")]
_RACE = {"circuit": "monza", "laps": 1, "seats": _SEATS, "online": True, "rules": examples.RULES}
_ENTRY = {"seat": 1, "name": "Zoë", "colour": "#1f6fe5", "build": examples.BUILD}
_IN_THE_LOBBY: dict[str, Json] = {
    "join": {**_ENTRY, "invitation": "x"},
    "seat": {**_ENTRY, "driver": "person"},
    "free-seat": {"seat": 0},
    "start": {},
    "chat": {"text": "Ciao", "name": "Zoë"},
}
_PLAYING: dict[str, Json] = {
    "driver": {"seat": 1, "driver": "person"},
    "pause": {"on": True},
    "rewind": {"to": 4},
    **{route: {} for route in ("take-back", "shown", "play-on")},
}
_STAGES: list[Json] = [{"grid": "given"}, {"grid": "timed"}, {"grid": "die", "own_dice": True}]
_SEEN = 1000
_NOT_JSON = """SELECT 1 FROM races LEFT JOIN actions ON race = id
WHERE id = :race AND (NOT json_valid(setup) OR NOT json_valid(coalesce(action, '0')))"""


@cache
def _client(folder: Path) -> TestClient:
    """The operator, to whom no rate applies."""
    # Each case has the same dice every time.
    patch("formulade.live.races.new_seed", lambda: "0" * 64).start()
    database = open_database(folder / "server")
    token = Keys(database).for_operator()
    client = TestClient(make_app(database), "http://127.0.0.1", headers={"Authorization": f"Bearer {token}"})
    client.app_state["database"] = database
    return client


def _post(client: TestClient, path: str, body: bytes | Json) -> Any:
    reply = client.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert reply.status_code < 500, reply.text
    if reply.status_code >= 400:
        raise FormuladeError("{refusal}", refusal=reply.json()["error"])
    return reply.json()


def _look_at(client: TestClient, *paths: str) -> None:
    for path in paths:
        reply = client.get(path)
        assert reply.status_code == 200, f"{path.split('/')[1]}: {reply.status_code}"


def _drive(client: TestClient, race: str, answers: int) -> Json:
    update: Json = client.get(race).json()
    for _ in range(answers):
        if not (prompt := update["prompt"]) or update["paused"]:
            break
        kind, first = prompt["kind"], prompt.get("options", prompt.get("faces"))[0]
        key = {"gear": "gear", "move": "move", "slipstream": "move"}.get(kind)
        answer = {"die": first} if kind == "die" else {key: first[key]} if key else first
        seen = update["first"] + len(update["frames"])
        try:
            update = _post(client, f"{race}/answer", {"seen": seen, "answer": answer})
        except FormuladeError as refusal:
            raise AssertionError(f"An answer that was offered is refused: {refusal}") from refusal
    return update


def _still_plays(client: TestClient, race: str) -> None:
    _drive(client, race, 2)
    _look_at(client, race.removeprefix("/api"), "/")
    assert client.get(f"{race}/record").status_code < 500
    with client.app_state["database"].connect() as db:
        # SQLite takes an Infinity, where PostgreSQL and browsers don't.
        assert not db.scalar(text(_NOT_JSON), {"race": race.rpartition("/")[2]}), (
            "What it stored is not JSON."
        )
    client.delete(race)


def _new_race(path: str) -> Callable[[Path], None]:
    def read(file: Path) -> None:
        client = _client(file.parent)
        _still_plays(client, f"/api/races/{_post(client, path, file.read_bytes())['id']}")

    return read


def _spoilt_set_up(rng: Random) -> bytes:
    seats = [{**_SEATS[0], "build": examples.BUILD, "home": True}, _SEATS[1]]
    sound = {**_RACE, **rng.choice(_STAGES), "seats": seats, "online": rng.random() < 0.3}
    return damage.in_json(rng, sound, [*examples.KIN, {"open_seats": [1]}])


def _spoilt_requests(rng: Random) -> bytes:
    """A line for the race's stage, then requests, one a line: a race costs more to make than to ask."""
    lines = [
        json.dumps({"set_up": rng.choice(_STAGES), "answers": rng.choice([None, 0, 1, 2, 4, 7])}).encode()
    ]
    bodies = [
        *_IN_THE_LOBBY.items(),
        *_PLAYING.items(),
        *(("answer", {"answer": a}) for a in examples.ANSWERS),
    ]
    for route, body in rng.choices(bodies, k=12):
        if route == "answer" and rng.random() < 0.5:
            # Whatever is asked, one of these may answer it, and the rest come along as clutter.
            body = {"answer": {**body["answer"], "repair": {}, "compound": "hard", "lap": 0}}
        spoilt = damage.in_json(rng, {**body, "seen": _SEEN}, examples.KIN)
        lines.append(route.encode() + b" " + spoilt.replace(b"\n", b" "))
    return b"\n".join(lines)


def _ask(file: Path) -> None:
    client, (first, *requests) = _client(file.parent), file.read_bytes().split(b"\n")
    stage = json.loads(first)
    race = "/api/races/" + _post(client, "/api/races", {**_RACE, **stage["set_up"], "open_seats": [2]})["id"]
    if stage["answers"] is not None:
        _post(client, f"{race}/start", {"seen": 0})
        _drive(client, race, stage["answers"])
    before = client.get(race).json()
    for route, _, body in (request.partition(b" ") for request in requests):
        body = body.replace(b'"seen": %d' % _SEEN, b'"seen": %d' % len(before["frames"]))
        try:
            _post(client, f"{race}/{route.decode()}", body)
        except FormuladeError:
            assert client.get(race).json()["version"] == before["version"], "A refusal changed the race."
        else:
            before = client.get(race).json()
    _still_plays(client, race)


def _talk_on_the_socket(file: Path) -> None:
    """The socket only tells, so it must close on any message."""
    client, message = _client(file.parent), file.read_bytes()
    race = "/api/races/" + _post(client, "/api/races", _RACE)["id"]
    with client.websocket_connect(f"ws://127.0.0.1{race}/live") as socket:
        socket.receive_json()
        if message.isascii():
            socket.send_text(message.decode())
        else:
            socket.send_bytes(message)
        try:
            while True:
                socket.receive_json()
        except WebSocketDisconnect as closed:
            code = closed.code
    assert code == 1003
    client.delete(race)


def _bring_a_circuit(file: Path) -> None:
    client = _client(file.parent)
    if not (name := _post(client, "/api/circuits/file", file.read_bytes()).get("id")):
        raise FormuladeError("Not saved: the page takes it for an outline, or for a layout to mend.")
    try:
        _look_at(client, f"/circuits/{name}.svg", f"/circuits/{name}/view", f"/api/circuits/{name}/file")
    finally:
        client.delete(f"/api/circuits/{name}")


def _bring_a_sheet(file: Path) -> None:
    client = _client(file.parent)
    season = _post(client, "/api/seasons/sheet", file.read_bytes())["url"]
    try:
        _look_at(client, season, f"/api{season}/results.csv", f"/api{season}/results.xlsx")
    finally:
        client.delete(f"/api{season}")


READERS = {
    "record-upload": Reader(spoilt_record, _new_race("/api/records")),
    "board-upload": Reader(spoilt_board, _bring_a_circuit),
    "sheet-upload": Reader(lambda rng: spoilt_sheet(rng, rng.choice(["csv", "xlsx"])), _bring_a_sheet),
    "set-up": Reader(_spoilt_set_up, _new_race("/api/races")),
    "requests": Reader(_spoilt_requests, _ask),
    "socket": Reader(
        lambda rng: damage.in_json(rng, {"seen": 0, "answer": {"gear": 1}}), _talk_on_the_socket
    ),
}
