"""Many online races at once on loopback: the time from an answer to the last of its race's screens.

Each race has three people, seven bots and two spectators, so five sockets. The time runs until every screen
has the next question, with the bots' turns before it. Linux only, as it reads memory from /proc.
Usage: python -m benchmarks.load [--races 200] [--seconds 60] [--gap 2] [--bots 7]
"""

import argparse
import asyncio
import gc
import json
import re
import resource
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.clicks import Json, sensible_answer
from formulade.circuits.lookup import built_in
from formulade.live.races import LiveRaces
from formulade.play.actions import EndLobby
from formulade.play.setup import PERSON, Setup, default_seats
from formulade.store.database import open_database
from formulade.store.keys import digest_of, new_token
from tools.local_server import LocalServer

PEOPLE, SCREENS = 3, 5
TARGET_MS, TARGET_MB = 100, 500
CIRCUITS = ("monza", "monaco", "spa", "suzuka")


@dataclass
class Table:
    """One race, as its five screens know it."""

    path: str
    tokens: list[str]
    sockets: list[ClientConnection] = field(default_factory=list)
    screens: list[Json] = field(default_factory=list)

    async def sit_down(self, port: int) -> None:
        for token in self.tokens:
            address, key = f"ws://127.0.0.1:{port}{self.path}/live", {"Authorization": f"Bearer {token}"}
            self.sockets.append(
                await connect(address, additional_headers=key, proxy=None, ping_interval=None)
            )
            self.screens.append(json.loads(await self.sockets[-1].recv()))

    async def play(self, port: int, start: float, end: float, gap: float) -> list[float]:
        await asyncio.sleep(start - time.perf_counter())
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        waits = []
        while time.perf_counter() < end and not self.screens[0]["over"]:
            seat = next(seat for seat, screen in enumerate(self.screens) if screen["prompt"])
            began, version = time.perf_counter(), self.screens[seat]["version"]
            writer.write(self._answer(seat))
            await asyncio.gather(_accepted(reader), *(self._told(n, version) for n in range(SCREENS)))
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(start + len(waits) * gap - time.perf_counter())
        writer.close()
        return waits

    def _answer(self, seat: int) -> bytes:
        """Plain HTTP: a client library would use more of the machine than the server does."""
        screen = self.screens[seat]
        seen = screen["first"] + len(screen["frames"])
        body = json.dumps({"seen": seen, "answer": sensible_answer(screen["prompt"]), "wait": False})
        return (
            f"POST {self.path}/answer HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.tokens[seat]}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

    async def _told(self, seat: int, version: int) -> None:
        while (screen := self.screens[seat])["version"] <= version or not (
            screen["waiting_for"] or screen["over"]
        ):
            self.screens[seat] = json.loads(await self.sockets[seat].recv())


async def _accepted(reader: asyncio.StreamReader) -> None:
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"content-length: (\d+)", head)
    body = await reader.readexactly(int(length[1]) if length else 0)
    if not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(f"An answer was refused: {body!r}")


def stored_races(folder: Path, count: int, bots: int) -> list[Table]:
    """Written straight to the database, since the server limits how fast races may be made."""
    races, tables = LiveRaces(open_database(folder)), []
    seats = default_seats("Player")[: PEOPLE + bots]
    seats[:PEOPLE] = [seat.model_copy(update={"driver": PERSON}) for seat in seats[:PEOPLE]]
    for n in range(count):
        tokens = [new_token() for _ in range(SCREENS)]
        holders = [digest_of(token) for token in tokens[:PEOPLE] + tokens[:1] * bots]
        race_id = races.create(
            built_in(CIRCUITS[n % len(CIRCUITS)]),
            Setup(seats=seats, online=True, turn_seconds=3600),
            [EndLobby(list(range(len(seats))))],
            owner=holders[0],
            holders=holders,
        )
        tables.append(Table(f"/api/races/{race_id}", tokens))
    return tables


async def play_all(
    tables: list[Table], server: LocalServer, seconds: float, gap: float
) -> tuple[list[float], float]:
    """Each answer's wait, and the seconds of processor time that the server spent on them all."""
    for table in tables:
        await table.sit_down(server.port)
    process = psutil.Process(server.pid)
    now, rng, before = time.perf_counter(), Random(1), sum(process.cpu_times()[:2])
    playing = (table.play(server.port, now + rng.random() * gap, now + seconds, gap) for table in tables)
    waits = [wait for waits in await asyncio.gather(*playing) for wait in waits]
    return waits, sum(process.cpu_times()[:2]) - before


def warm_up(server: LocalServer) -> None:
    """Waits out what a server does once after it starts: building the circuits and solving Quick race."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:
        client.post("/api/quick-race").raise_for_status()
        client.get("/new").raise_for_status()


def peak_megabytes(pid: int) -> float:
    """With its worker processes."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()
    return (int(peak[0]) / 1024 if peak else 0) + sum(map(peak_megabytes, children))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--gap", type=float, default=2, help="seconds between one race's answers")
    parser.add_argument("--bots", type=int, default=7, choices=range(8), help="in each race")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        tables = stored_races(Path(folder), arguments.races, arguments.bots)
        # This process stands for a thousand browsers, and its own pauses are not the server's.
        gc.disable()
        with LocalServer(Path(folder)) as server:
            warm_up(server)
            playing = play_all(tables, server, arguments.seconds, arguments.gap)
            waits, worked = asyncio.run(playing)
            megabytes = peak_megabytes(server.pid)
    slow = quantiles(waits, n=20)[-1]
    rate = len(waits) / arguments.seconds
    print(f"{len(tables)} races, {SCREENS * len(tables)} sockets, {rate:.0f} answers a second")
    print(f"To every screen, in ms: median {median(waits):.0f}, p95 {slow:.0f}, most {max(waits):.0f}")
    print(f"The server's processor time for each answer: {1000 * worked / len(waits):.1f} ms")
    print(f"The server's peak memory: {megabytes:.0f} MB")
    sys.exit(slow > TARGET_MS or megabytes > TARGET_MB)


if __name__ == "__main__":
    main()
