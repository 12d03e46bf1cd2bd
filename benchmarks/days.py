"""How many days a two-lap race takes when ten drivers each look in once a day, at an hour of their own.

They use the API of a real server. On a visit a driver answers all that they are asked, and gives orders.
Usage: python -m benchmarks.days [--races N] [--people N] [--without-orders] [--plain] [CIRCUIT ...]
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

import httpx

from benchmarks.clicks import Json, sensible_answer
from formulade.play.setup import default_seats
from formulade.store.keys import new_token
from tools.local_server import LocalServer

TARGET_DAYS = 45


def sensible_orders(early: Json, plain: bool = False) -> Json:
    """A `plain` list has only the cheapest cells, and leaves tows and pit stops to be asked."""
    if early["kind"] != "move":
        return sensible_answer(early)
    options = early["options"]
    if plain:
        return {"moves": [each["move"] for each in options if each["cost"] == options[0]["cost"]]}
    return {"moves": early["suggested"], "tow": "take"}


class Driver:
    def __init__(self, client: httpx.Client, race: str, token: str) -> None:
        self._client, self._race, self._key = client, race, {"Authorization": f"Bearer {token}"}
        self.seen, self._listed = 0, False

    def send(self, route: str = "", **body: object) -> Json:
        if route:
            reply = self._client.post(
                f"{self._race}/{route}", json={"seen": self.seen, **body}, headers=self._key
            )
        else:
            reply = self._client.get(self._race, params={"seen": self.seen}, headers=self._key)
        update: Json = reply.raise_for_status().json()
        self.seen = update.get("first", 0) + len(update.get("frames", ()))
        return update

    def record(self) -> Json:
        record: Json = self._client.get(f"{self._race}/record").json()
        return record

    def look_in(self, counts: Counter[str], orders: bool, plain: bool) -> bool:
        """Whether the race is over."""
        update = self.send()
        while (prompt := update["prompt"]) or (orders and update["early"]):
            if prompt:
                spoiled = prompt["kind"] == "move" and any(
                    each["choice"] is None for each in update["reports"]
                )
                counts["spoiled"] += spoiled and self._listed
                self._listed = False
                update = self.send("answer", answer=sensible_answer(prompt))
            else:
                self._listed = update["early"]["kind"] == "move"
                counts["lists"] += self._listed
                update = self.send("orders", answer=sensible_orders(update["early"], plain))
        return bool(update["over"])


def days_for_a_race(
    client: httpx.Client, circuit: str, counts: Counter[str], people: int, orders: bool, plain: bool
) -> int:
    tokens = [new_token() for _ in range(people)]
    seats = [{**seat.model_dump(), "driver": "person"} for seat in default_seats("Ada")[:people]]
    plan = {"circuit": circuit, "laps": 2, "seats": seats, "online": True, "open_seats": [*range(1, people)]}
    # These drivers are careless, and a field that thinned out would flatter the count.
    plan["rules"] = {"forgiving": True}
    made = client.post("/api/races", json=plan, headers={"Authorization": f"Bearer {tokens[0]}"})
    drivers = [
        Driver(client, f"/api/races/{made.raise_for_status().json()['id']}", token) for token in tokens
    ]
    invitation = drivers[0].send("invitation")["link"].partition("#")[2]
    for guest in drivers[1:]:
        guest.send("join", invitation=invitation)
    drivers[0].send("start")
    hours, day = {driver: random.uniform(7, 23) for driver in drivers}, 0
    while True:
        day += 1
        # Habits are not exact, so neighbours in the day often swap.
        for driver in sorted(drivers, key=lambda driver: hours[driver] + random.gauss(0, 1)):
            if driver.look_in(counts, orders, plain):
                counts["turns"] += sum("gear" in entry for entry in driver.record()["log"])
                return day


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("circuits", nargs="*", default=["monza", "monaco", "spa"])
    parser.add_argument("--races", type=int, default=3, help="on each circuit")
    parser.add_argument("--people", type=int, choices=range(2, 11), default=10)
    parser.add_argument("--without-orders", action="store_true")
    parser.add_argument(
        "--plain", action="store_true", help="Give only the cheapest cells, and no word on tows."
    )
    given, counts, means = parser.parse_args(), Counter[str](), []
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        for circuit in given.circuits:
            ways = (counts, given.people, not given.without_orders, given.plain)
            days = [days_for_a_race(client, circuit, *ways) for _ in range(given.races)]
            means.append(mean(days))
            print(f"{circuit}: {', '.join(map(str, days))} days")
    print(f"Mean: {mean(means):.1f} days and {counts['turns'] / given.races / len(means):.0f} turns a race.")
    print(f"{counts['spoiled']} of {counts['lists']} lists were spoiled.")
    sys.exit(mean(means) > TARGET_DAYS)


if __name__ == "__main__":
    main()
