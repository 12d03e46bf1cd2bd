"""A real Caddy on loopback, with a certificate from an authority of its own that nothing else trusts."""

import os
import socket
import ssl
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATIENCE_SECONDS = 60


def spare_ports(count: int) -> list[int]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def loopback_options(http_port: int, https_port: int) -> str:
    """The top of a Caddyfile that keeps Caddy from asking or changing anything outside its folder."""
    return f"""{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    http_port {http_port}
    https_port {https_port}
}}
"""


@contextmanager
def running_caddy(caddyfile: Path, home: Path, https_port: int) -> Iterator[ssl.SSLContext]:
    """Gives what a client needs to trust it, once it has a certificate for localhost."""
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
    command = ["caddy", "run", "--config", str(caddyfile)]
    with subprocess.Popen(command, env={**os.environ, **folders}) as caddy:
        try:
            give_up = time.monotonic() + _PATIENCE_SECONDS
            while not (trust := _handshake(home / "caddy/pki/authorities/local/root.crt", https_port)):
                if caddy.poll() is not None or time.monotonic() > give_up:
                    raise RuntimeError("Caddy did not start.")
                time.sleep(0.05)
            yield trust
        finally:
            caddy.kill()


def _handshake(authority: Path, port: int) -> ssl.SSLContext | None:
    with suppress(OSError):
        trust = ssl.create_default_context(cafile=authority)
        with (
            socket.create_connection(("127.0.0.1", port), timeout=5) as plain,
            trust.wrap_socket(plain, server_hostname="localhost"),
        ):
            return trust
    return None
