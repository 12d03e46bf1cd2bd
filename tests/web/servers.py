"""Real servers for tests that need none of the first pages ready."""

import sys

from tools.local_server import LocalServer

_WITHOUT_WARM_UP = """
import gc; gc.set_threshold(20_000)
from formulade.cli import main
from formulade.web.startup import server

assert server._prepare_first_pages
server._prepare_first_pages = lambda: None
main()
"""


def bare_server(place, *options):
    """It does not draw every circuit as it starts, which takes longer than the start itself."""
    return LocalServer(place, [sys.executable, "-c", _WITHOUT_WARM_UP], options)
