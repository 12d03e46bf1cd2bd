"""How much the server takes, and how a route declares what it costs. docs/limits.md lists the same."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from limits import RateLimitItem, parse

_Route = TypeVar("_Route", bound=Callable[..., object])


@dataclass
class Allowance:
    name: str
    personal: RateLimitItem
    shared: RateLimitItem | None = None
    """Tokens cost nothing to make, so this one is for everyone together."""
    shared_in: str = ""
    """A parameter of the path, each value of which has a shared rate of its own."""


REQUESTS = Allowance("requests", parse("2000 per 10 seconds"))
MAKING = Allowance("making", parse("250 per 300 seconds"), parse("1000 per 300 seconds"))
HEAVY = Allowance("heavy work", parse("60 per 60 seconds"), parse("240 per 60 seconds"))
PREVIEWS = Allowance("previews", parse("600 per 20 seconds"), parse("1200 per 20 seconds"))
PICTURES = Allowance("pictures", parse("120 per 20 seconds"), parse("400 per 20 seconds"))
CHANCES = Allowance("chances", parse("120 per 20 seconds"), parse("6000 per 20 seconds"))
DEVICES = Allowance("devices", parse("60 per 60 seconds"), parse("1200 per 60 seconds"))
SCANS = Allowance("scans", parse("120 per 600 seconds"), parse("240 per 600 seconds"))
CHAT = Allowance("chat", parse("20 per 30 seconds"), parse("100 per 30 seconds"), shared_in="race_id")
OUTSIDERS_HEAVY = Allowance("outsiders' heavy work", parse("5 per 60 seconds"), parse("10 per 60 seconds"))

ORDINARY_BYTES = 64_000
DOCUMENT_BYTES = 1_000_000
"""A layout, or a championship's plan."""
BODY_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 20_000
"""A body has `BODY_SECONDS`, and more as it arrives, at this rate."""
MOST_LARGE_BYTES = 40_000_000
"""Of the bodies larger than ordinary that are held at one time."""

MOST_CONNECTIONS = 4000


class RouteLimits(NamedTuple):
    allowances: tuple[Allowance, ...] = (REQUESTS,)
    most_bytes: int = ORDINARY_BYTES


def limited(*allowances: Allowance, body: int = ORDINARY_BYTES) -> Callable[[_Route], _Route]:
    """Declares the rates that a route draws on besides `REQUESTS`, and the largest body that it takes."""

    def declare(route: _Route) -> _Route:
        vars(route)["cost"] = RouteLimits((REQUESTS, *allowances), body)
        return route

    return declare


def for_outsiders(allowances: tuple[Allowance, ...]) -> tuple[Allowance, ...]:
    """Those who are not members get little heavy work done, and use up none of the members' share."""
    return tuple(OUTSIDERS_HEAVY if each is HEAVY else each for each in allowances)


def cost_of(route: object) -> RouteLimits:
    return getattr(route, "cost", RouteLimits())
