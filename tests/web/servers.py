"""Real servers that start in a moment, as each is forked from a process that has the game loaded."""

import multiprocessing
import os
import socket
import sys

from tools.local_server import LocalServer

_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PROCESSES.set_forkserver_preload(["tests.web.loaded_server"])


def _serve(arguments, environment, output):
    from tests.web.loaded_server import serve

    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = output.makefile("w", encoding="utf-8")
    serve(arguments)


class _Forked:
    """As much of a `Popen` as `LocalServer` uses."""

    def __init__(self, arguments, environment):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = _PROCESSES.Process(target=_serve, args=(arguments, environment, theirs))
            self._process.start()
            self.stdout, self.kill = ours.makefile("rb"), self._process.kill

    def communicate(self):
        self._process.join()
        self.stdout.close()


class QuickServer(LocalServer):
    """It solves only what a race needs, and lets browsers keep its static files."""

    _launch = _Forked

    def __init__(self, data, options=()):
        super().__init__(data, options=options)
