"""Links to hand to other people, and their QR codes."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from fastapi import Request

from formulade.web.gate.guard import LOOPBACK


class Link(NamedTuple):
    address: str
    qr: str
    local: bool
    """Whether it works only on the server's own machine."""


def address_of(request: Request, path: str) -> str:
    """Someone on the server's own machine sees it as loopback, which is no use to anyone else."""
    shared: str | None = request.app.state.settings.address
    base = shared if shared and request.url.hostname in LOOPBACK else str(request.base_url)
    return base.rstrip("/") + path


def link_to(request: Request, path: str, title: str) -> Link:
    address = address_of(request, path)
    qr = segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", title=title)
    return Link(address, qr, urlsplit(address).hostname in LOOPBACK)
