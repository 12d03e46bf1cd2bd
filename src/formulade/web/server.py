"""Listens, and opens the browser once there is something to see."""

import os
import socket
import threading
import webbrowser
from pathlib import Path

import uvicorn

from formulade.errors import FormuladeError
from formulade.store.database import open_database
from formulade.web.app import make_app
from formulade.web.guard import LOOPBACK
from formulade.web.warm_up import prepare_pages, spare_the_collector

DEFAULT_PORT = 8420
_SPARE_PORTS = 20


def run(host: str, port: int | None, data: Path, open_browser: bool) -> None:
    app = make_app(open_database(data), LOOPBACK if host in LOOPBACK else None)
    listener = _listen(host, port)
    name = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{listener.getsockname()[1]}/"
    print(f"Formulade is at {address}\nRaces are kept in {data}\nPress Ctrl+C to stop.", flush=True)
    spare_the_collector()
    threading.Thread(target=prepare_pages, daemon=True).start()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])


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
