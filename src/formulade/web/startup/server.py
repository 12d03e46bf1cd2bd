"""Listens, and opens the browser once there is something to see."""

import gc
import ipaddress
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from typing import Any

import uvicorn

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.errors import FormuladeError
from formulade.library import boards
from formulade.live.warm_up import prepare_bots
from formulade.live.webhooks import origin_of
from formulade.play.game import Game
from formulade.play.setup import Setup, default_seats
from formulade.store.daily_backups import DailyBackups
from formulade.store.database import Place, explained, name_of, open_database
from formulade.store.keys import LINK_MINUTES, Keys
from formulade.web.gate.guard import LOOPBACK
from formulade.web.gate.limits import MOST_CONNECTIONS
from formulade.web.startup.app import make_app
from formulade.web.startup.network import local_addresses
from formulade.web.startup.settings import Settings
from formulade.workers.pool import stop_workers

DEFAULT_PORT = 8420
_SPARE_PORTS = 20
_EVERYWHERE = "0.0.0.0"
_OWN_MACHINE = ("127.0.0.1", "::1")


def run(
    place: Place,
    host: str,
    port: int | None,
    *,
    share: bool = False,
    public_url: str | None = None,
    webhook_hosts: Sequence[str] = (),
    proxies: Sequence[str] = (),
    members_only: bool = False,
    backups: DailyBackups | None = None,
    open_browser: bool = False,
) -> None:
    believed = [*_OWN_MACHINE, *map(_network, proxies)]
    on_the_network = local_addresses() if share else []
    host = _EVERYWHERE if share and host in LOOPBACK else host
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    name = "127.0.0.1" if host == _EVERYWHERE else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}/"
    shared = [origin_of(public_url)] if public_url else [f"http://{ip}:{port}" for ip in on_the_network]
    database = open_database(place)
    settings = Settings(
        host in LOOPBACK, next(iter(shared), None), tuple(webhook_hosts), members_only, backups
    )
    app = make_app(database, settings)
    with explained(place):
        key = f"key#{Keys(database).operator_link()}"
    operator = f"{shared[0]}/{key}" if public_url else address + key
    print(f"Formulade is at {address}")
    print(f"The operator’s link, to keep to yourself, good for {LINK_MINUTES} minutes: {operator}")
    if shared:
        print(f"Others can reach it at {' or '.join(shared)}")
    if members_only:
        print("It is for members only. Open the operator’s link, and then “The club”, for the invitation.")
    if backups:
        print(f"A backup is made each day in {backups.folder}")
    print(f"Races are kept in {name_of(place)}\nPress Ctrl+C to stop.", flush=True)
    _spare_the_collector()
    threading.Thread(target=_prepare_first_pages, daemon=True).start()
    if backups:
        threading.Thread(target=backups.keep_making, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[operator], daemon=True).start()
    # Updates are small, and compressing them would cost each socket a third of a megabyte.
    sockets: dict[str, Any] = {
        "ws": "websockets-sansio",
        "ws_per_message_deflate": False,
        "ws_max_size": 1024,
    }
    # Uvicorn finds httptools and uvloop by itself, which make each message cheaper.
    config = uvicorn.Config(
        app,
        limit_concurrency=MOST_CONNECTIONS,
        log_level="warning",
        timeout_graceful_shutdown=2,
        forwarded_allow_ips=believed,
        **sockets,
    )
    # Uvicorn sends itself the signal again once it has stopped, which would skip all tidying up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        uvicorn.Server(config).run([listener])
    finally:
        stop_workers()


def _network(proxy: str) -> str:
    try:
        return str(ipaddress.ip_network(proxy, strict=False))
    except ValueError as error:
        raise FormuladeError("{proxy} is not an IP address or network.", proxy=proxy) from error


def _listen(host: str, port: int | None) -> socket.socket:
    """On the port asked for, or else on the first free one from the default up."""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _SPARE_PORTS) if port is None else [port]:
        # Without the protocol named, asyncio leaves Nagle's algorithm on, and each reply waits 40 ms.
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, candidate))
            listener.listen()
        except OSError as error:
            listener.close()
            reason = error.strerror
        else:
            return listener
    raise FormuladeError(
        "Can't listen on {host}, port {port}: {reason}.", host=host, port=candidate, reason=reason
    )


def _prepare_first_pages() -> None:
    """The bots study only the quick race, as more would hold up a race that is being resumed."""
    boards.picture(monza := built_in("monza"))
    prepare_bots(Game.begin(monza, Setup(seats=default_seats("Player")), seed=""))
    for name in builtin.names():
        boards.card(built_in(name))


def _spare_the_collector() -> None:
    """A full collection stalls a click. Most of what it would visit is the imported code, which stays."""
    gc.freeze()
    # Young objects are looked at in small batches, and the old ones seldom.
    gc.set_threshold(10_000, 1, 200)
    # An answer gives way at each query and write, and by default waits 5 ms each time for a busy thread.
    sys.setswitchinterval(0.001)
