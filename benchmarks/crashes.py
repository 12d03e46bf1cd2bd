"""Kills a real server at random moments in mid-play, and checks that nothing is lost and nothing is stuck.

Three kinds of online race run throughout: two people and two bots, bots alone, and people who never answer,
so that their turn clock runs out. Every frame that the server ever sent must still be stored, in its place.
Every fifth kill is aimed at the answer that ends a championship's round, which must then have its result.
Usage: python -m benchmarks.crashes [--kills N] [--seed N] [--postgres]
"""

import argparse
import math
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from benchmarks.clicks import Json, sensible_answer
from formulade.store.keys import new_token
from tools.local_server import LocalServer

DRIVERS = {
    "people": ("person", "person", "rookie", "rookie"),
    "bots": ("rookie",) * 8,
    "absent": ("person", "person"),
}
TABLES = ("people", "people", "people", "people", "bots", "absent")
TURN_SECONDS = 10
OPTIONS: dict[str, Json] = {
    "people": {"open_seats": [1], "grid": "timed"},
    "absent": {"turn_seconds": TURN_SECONDS},
}
STUCK_SECONDS = 2 * TURN_SECONDS
"""How long a race may go without a new frame once the kills are over."""


class BrokenError(Exception):
    """A promise that the server did not keep."""


@dataclass
class Race:
    path: str
    frames: list[Json] = field(default_factory=list)
    """All that the server has acknowledged."""
    over: bool = False


class Table:
    """Plays one kind of race, one after another, and asks again whatever a kill cuts off."""

    def __init__(self, kind: str, url: str, calm: threading.Event) -> None:
        self.kind, self.counts, self.races = kind, Counter[str](), list[Race]()
        self._calm = calm
        self._client = httpx.Client(base_url=url, trust_env=False, timeout=STUCK_SECONDS)
        self._host, self._guest = new_token(), new_token()

    def play(self) -> None:
        with self._client:
            while not self._calm.is_set():
                self.races.append(race := self._new_race())
                self._play_out(race)
            for race in self.races:
                self._check(race)

    def _play_out(self, race: Race) -> None:
        moved, settled, handed_over = time.monotonic(), False, False
        while not race.over:
            seen, calm = len(race.frames), self._calm.is_set()
            for token in (self._host, self._guest):
                if (prompt := self._look(race, token)["prompt"]) and self.kind == "people":
                    self._answer(race, token, sensible_answer(prompt))
            if self.kind == "absent" and settled and len(race.frames) > seen:
                # Its clock has run out once more since the last kill. The rest would take many minutes.
                for seat in range(len(DRIVERS["absent"])):
                    if not race.over:
                        self._post(race, self._host, "driver", seat=seat, driver="rookie")
                handed_over = True
            settled = calm and not handed_over
            if len(race.frames) > seen or not self._calm.is_set():
                moved = time.monotonic()
            elif time.monotonic() - moved > STUCK_SECONDS:
                raise BrokenError(f"{race.path} ({self.kind}) is stuck at frame {seen}")
            time.sleep(0 if self.kind == "people" else 0.2)

    def _answer(self, race: Race, token: str, answer: Json) -> None:
        body = {"seen": len(race.frames), "answer": answer}
        response, sendings = self._send("POST", f"{race.path}/answer", token, body)
        self.counts["answers cut off"] += sendings > 1
        if sendings > 1 and response.status_code == 409:
            self.counts["answers stored but unacknowledged"] += 1
        else:
            self._take(race, response)
            self.counts["answers acknowledged"] += 1
        if sendings > 1:
            self._check(race)

    def _new_race(self) -> Race:
        seats = [
            {"name": f"Car {seat}", "colour": "#e0262d", "driver": driver}
            for seat, driver in enumerate(DRIVERS[self.kind])
        ]
        setup: Json = {"circuit": "monza", "laps": 2, "seats": seats, "online": True}
        setup |= OPTIONS.get(self.kind, {})
        made = self._send("POST", "/api/races", self._host, setup)[0].raise_for_status()
        race = Race(f"/api/races/{made.json()['id']}")
        if self.kind == "people":
            link = self._send("POST", f"{race.path}/invitation", self._host)[0].json()["link"]
            self._post(race, self._guest, "join", invitation=link.partition("#")[2], name="Guest")
        self._post(race, self._host, "start")
        return race

    def _post(self, race: Race, token: str, route: str, **body: object) -> None:
        response, sendings = self._send(
            "POST", f"{race.path}/{route}", token, {"seen": len(race.frames), **body}
        )
        # A repeat is refused if the first was stored.
        if sendings == 1 or response.is_success:
            self._take(race, response)

    def _look(self, race: Race, token: str) -> Json:
        response, sendings = self._send("GET", f"{race.path}?seen={len(race.frames)}", token)
        update = self._take(race, response)
        if sendings > 1:
            self._check(race)
        return update

    def _take(self, race: Race, response: httpx.Response) -> Json:
        if not response.is_success:
            raise BrokenError(f"{response.url.path} gave {response.status_code}: {response.text}")
        update: Json = response.json()
        if update["first"] != len(race.frames):
            raise BrokenError(f"{race.path} had {len(race.frames)} frames, and now has {update['first']}")
        race.frames += update["frames"]
        race.over = update["over"]
        return update

    def _check(self, race: Race) -> None:
        stored = self._send("GET", race.path, self._host)[0].raise_for_status().json()["frames"]
        if stored[: len(race.frames)] != race.frames:
            raise BrokenError(f"{race.path} has lost or changed a frame that it had sent")

    def _send(self, method: str, path: str, token: str, body: object = None) -> tuple[httpx.Response, int]:
        """The reply, and how many times the request may have reached a server."""
        sendings, give_up = 0, math.inf
        while time.monotonic() < give_up:
            # Until the kills are over, a slow request may be cut off by each of them.
            if self._calm.is_set():
                give_up = min(give_up, time.monotonic() + 3 * STUCK_SECONDS)
            try:
                reply = self._client.request(
                    method, path, json=body, headers={"Authorization": f"Bearer {token}"}
                )
                if reply.status_code != 429:
                    return reply, sendings + 1
            except httpx.TransportError as error:
                sendings += not isinstance(error, httpx.ConnectError)
            time.sleep(0.1)
        raise BrokenError(f"{path} never answered")


def kill_at_a_finish(server: LocalServer, rng: random.Random) -> str:
    """Says where the kill fell. It is aimed within the time that the same answer takes unharmed."""
    key = {"Authorization": f"Bearer {new_token()}"}
    with httpx.Client(base_url=server.url, headers=key, trust_env=False, timeout=60) as client:
        drivers = [{"name": name, "colour": "#e0262d", "driver": "person"} for name in ("Ada", "Bruno")]
        rounds = [{"name": f"Round {n}", "circuit": "monza", "laps": 1} for n in (1, 2)]
        made = client.post("/api/seasons", json={"name": "Club", "drivers": drivers, "rounds": rounds})
        season = f"/api{made.raise_for_status().json()['url']}"

        def retire(race: str) -> float:
            seen = len(client.get(race).json()["frames"])
            reply = client.post(f"{race}/answer", json={"seen": seen, "answer": {"retire": True}})
            return reply.raise_for_status().elapsed.total_seconds()

        def all_but_over(number: int) -> str:
            race = client.post(f"{season}/rounds/{number}/race", json={}).raise_for_status().json()["id"]
            retire(f"/api/races/{race}")
            return f"/api/races/{race}"

        seconds, race = retire(all_but_over(1)), all_but_over(2)
        last = {"seen": len(client.get(race).json()["frames"]), "answer": {"retire": True}}
        (killer := threading.Timer(rng.uniform(0.2, 1) * seconds, server.restart)).start()
        acknowledged = False
        with suppress(httpx.TransportError):
            acknowledged = client.post(f"{race}/answer", json=last).is_success
        killer.join()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        over, scored = client.get(race).json()["over"], "Round 2" in client.get(f"{season}/results.csv").text
    if over != scored or (acknowledged and not over):
        raise BrokenError(f"{race}: acknowledged {acknowledged}, over {over}, in the results {scored}")
    return "acknowledged" if acknowledged else "stored but unacknowledged" if over else "not yet stored"


@contextmanager
def empty_database(postgres: bool) -> Iterator[Path | str]:
    with ExitStack() as stack:
        if postgres:
            from tools.local_postgres import LocalPostgres

            yield stack.enter_context(LocalPostgres()).new_database()
        else:
            yield Path(stack.enter_context(tempfile.TemporaryDirectory()))


def kill_in_mid_play(server: LocalServer, kills: int, rng: random.Random) -> list[Table]:
    calm = threading.Event()
    tables = [Table(kind, server.url, calm) for kind in TABLES]

    def answers() -> int:
        return sum(table.counts["answers acknowledged"] for table in tables)

    with ThreadPoolExecutor(len(tables)) as pool:
        playing = [pool.submit(table.play) for table in tables]
        try:
            for kill in range(1, kills + 1):
                # A kill counts only once play is under way again.
                before, since = answers(), time.monotonic()
                while answers() == before and not any(table.done() for table in playing):
                    if time.monotonic() - since > 3 * STUCK_SECONDS:
                        raise BrokenError(f"No race took an answer before kill {kill}")
                    time.sleep(0.01)
                if any(table.done() for table in playing):
                    break
                time.sleep(rng.uniform(0, 0.8))
                if kill % 5:
                    server.restart()
                else:
                    tables[0].counts[f"kills at a round's finish: {kill_at_a_finish(server, rng)}"] += 1
                print(f"Kill {kill}, after {answers()} answers", file=sys.stderr)
        finally:
            calm.set()
        for table in playing:
            table.result()
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1, help="For the moments of the kills.")
    parser.add_argument("--postgres", action="store_true", help="Start a PostgreSQL, and use that.")
    arguments = parser.parse_args()
    with empty_database(arguments.postgres) as place, LocalServer(place) as server:
        try:
            tables = kill_in_mid_play(server, arguments.kills, random.Random(arguments.seed))
        except BrokenError as error:
            sys.exit(f"Failed: {error}")
    counts = sum((table.counts for table in tables), Counter[str]())
    for table in tables:
        counts[f"races finished: {table.kind}"] += len(table.races)
        events = (event for race in table.races for frame in race.frames for event in frame["events"])
        counts["turns timed out"] += sum(event["type"] == "timeout" for event in events)
    print(f"{arguments.kills} kills. No frame was lost or changed, and every race finished.")
    for name, count in sorted(counts.items()):
        print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
