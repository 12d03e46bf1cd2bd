"""A worker process: it takes pickled jobs on its standard input, and replies on its standard output.

It ends when that input closes, even in mid-job, so it never outlives the server.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO

from formulade.errors import FormuladeError

_NICENESS = 5


def write_message(pipe: BinaryIO, message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def read_message(pipe: BinaryIO) -> bytes | None:
    """None once the other end has gone."""
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    return message if size and len(message) == size else None


def _listen(pipe: BinaryIO, jobs: SimpleQueue[bytes]) -> None:
    while job := read_message(pipe):
        jobs.put(job)
    os._exit(0)


def _outcome(job: bytes) -> bytes:
    try:
        work, arguments = pickle.loads(job)
        return pickle.dumps((work(*arguments), None))
    except FormuladeError as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, RuntimeError(traceback.format_exc())))


def main() -> None:
    # Ctrl+C reaches the whole group, and is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    # Libraries get other standard streams: a print would spoil a reply, and on Windows, loading a
    # library can wait for ever on an input that is being read.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[orders, jobs], daemon=True).start()
    try:
        while True:
            write_message(replies, _outcome(jobs.get()))
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
