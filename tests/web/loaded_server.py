"""Importing this does the work that every server would repeat. Only the process that forks them does so."""

import gc
from multiprocessing import Pipe

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.cli import app
from formulade.library import boards
from formulade.web.gate import guard
from formulade.web.startup import server  # noqa: F401
from formulade.workers import pool
from tests.savings import economise


def serve(arguments):
    # Workers end when this closes, so it can't be shared with the process that forked us.
    pool._lifeline, pool._held_here = Pipe(duplex=False)
    # No static file changes during a run, and asking after each of a race's hundred doubles a page's cost.
    usual = guard._caching
    guard._caching = lambda path, code: "max-age=3600" if path.startswith("/static/") else usual(path, code)
    app(arguments)


economise()
for name in builtin.names():
    boards.card(built_in(name))
boards.scenery(built_in("monza"))
boards.geometry(built_in("monza"))
gc.freeze()
