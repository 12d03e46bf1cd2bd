"""How much the server takes, and which requests count against what. docs/limits.md lists the same."""

import re
from typing import NamedTuple

from formulade.reading import MAX_FILE_BYTES


class Rate(NamedTuple):
    burst: int
    per_second: float


class Allowance(NamedTuple):
    requests: str
    """A pattern for the method and path."""
    personal: Rate
    shared: Rate | None = None
    """Tokens cost nothing to make, so this one is for all together: in the server, or in the `race` named."""


ALLOWANCES = {
    "requests": Allowance(".*", Rate(2000, 150)),
    "making": Allowance(
        r"POST /api/(races|quick-race|first-race|records|time-trials|presets|seasons|circuits)"
        r"(/(sheet|file|test-drive)|/.*/(again|review/play-on|race))?",
        Rate(250, 0.5),
        Rate(1000, 2),
    ),
    "heavy work": Allowance(
        r"POST /api/(records|seasons/sheet|circuits(/(file|fit|report|test-drive))?)|PUT /api/circuits/.*"
        r"|GET (/circuits/.*/print(\.pdf)?|/api/races/.*/review|/api/seasons/.*\.xlsx)",
        Rate(60, 0.5),
        Rate(240, 2),
    ),
    "previews": Allowance(r"POST /api/(circuits/draft|bots/prepare)", Rate(600, 30), Rate(2000, 60)),
    "chat": Allowance(r"POST /api/races/(?P<race>[^/]+)/chat", Rate(20, 0.5), Rate(100, 2)),
}

ORDINARY_BYTES = 64_000
_LARGER_BODIES = {
    r"/api/(records|circuits/file|seasons/sheet)": MAX_FILE_BYTES,
    r"/api/(circuits|seasons)(/.*)?": 1_000_000,
}
BODY_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 20_000
"""A body has `BODY_SECONDS`, and more as it arrives, at this rate."""
MOST_LARGE_BYTES = 40_000_000
"""Of the bodies larger than ordinary that are held at one time."""

MOST_RACES_A_PERSON = 2000
MOST_CONNECTIONS = 4000
MOST_SOCKETS = 2000
MOST_SOCKETS_A_RACE = 200
MOST_SOCKETS_A_PERSON = 8
"""In one race."""


def most_bytes(path: str) -> int:
    return next((most for paths, most in _LARGER_BODIES.items() if re.fullmatch(paths, path)), ORDINARY_BYTES)
