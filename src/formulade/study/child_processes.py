"""Runs a Dask worker's races in child processes.

The worker's own threads draw from `random`, which would unsettle a bot that does too. In a child, a bot
also can't bring the worker down, or meet the modules that an earlier run imported.
Dask's workers are daemons, which `multiprocessing` allows no children, so the usual pool can't serve here.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Lock, get_ident

from formulade.study.series import Batch, run_batch

_children: dict[str, dict[int, Popen[bytes]] | None] = {}
"""By run and thread. None once the run is over, so that a late task starts no more."""
_LOCK = Lock()


class ChildDiedError(Exception):
    pass


def run_in_child(run: str, pickled: bytes, numbers: range) -> Batch:
    with _LOCK:
        children = _children.setdefault(run, {})
        if children is None:
            return []
        if get_ident() not in children:
            environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
            command = [sys.executable, "-P", "-m", __name__]
            children[get_ident()] = Popen(command, stdin=PIPE, stdout=PIPE, env=environment)
        child = children[get_ident()]
    assert child.stdin
    assert child.stdout
    try:
        pickle.dump((pickled, numbers), child.stdin)
        child.stdin.flush()
        batch: Batch = pickle.load(child.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
        if _children[run] is None:
            return []
        raise ChildDiedError from error
    return batch


def dismiss(run: str) -> None:
    with _LOCK:
        children, _children[run] = _children.get(run) or {}, None
    for child in children.values():
        with suppress(OSError), child:
            child.kill()


def _serve() -> None:
    """Until the worker closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError), replies:
        while True:
            pickle.dump(run_batch(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
