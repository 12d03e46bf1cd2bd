"""What a worker process does as it starts. It imports little, since every worker pays for that."""

import gc
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection, wait

import psutil


def begin(lifeline: Connection) -> None:
    """`lifeline` closes when its parent ends, however that happens."""
    # Ctrl+C reaches the whole group, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    # Jobs make many objects that last, which each collection would walk again.
    gc.set_threshold(20_000)
    threading.Thread(target=_end_with, args=[lifeline], daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)
