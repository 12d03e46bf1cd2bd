"""Long computations run in other processes, where they can't hold the interpreter from the races.

The standard library's pools can't stop one job that overruns, and outlive a server that is killed.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TypeVar, TypeVarTuple, cast

from formulade.errors import BusyError, FormuladeError
from formulade.workers.process import read_message, write_message

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

_IDLE_SECONDS = 120


def busy() -> BusyError:
    return BusyError("The server is busy with other heavy work. Try again in {seconds} s.", seconds=5)


class _Worker:
    def __init__(self) -> None:
        self.idle_since = 0.0
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "formulade.workers.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    def reply_to(self, job: bytes, seconds: float) -> bytes | None:
        """None if it overran or died."""
        alarm = threading.Timer(seconds, self.process.kill)
        alarm.daemon = True
        alarm.start()
        try:
            write_message(cast(BinaryIO, self.process.stdin), job)
            return read_message(cast(BinaryIO, self.process.stdout))
        except OSError:
            return None
        finally:
            alarm.cancel()

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError):
            self.process.communicate()


class Gate:
    """Lets `size` through at a time and `queue` more wait. It refuses the rest at once."""

    def __init__(self, size: int, queue: int) -> None:
        self.size, self.queue = size, queue
        self._places, self._turns = threading.Semaphore(size + queue), threading.Semaphore(size)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise busy()
        try:
            with self._turns:
                yield
        finally:
            self._places.release()


class Crew(Gate):
    """Processes that are started when needed, and stopped if a job takes over `seconds`."""

    def __init__(self, size: int, queue: int, seconds: float) -> None:
        super().__init__(size, queue)
        self.seconds = seconds
        self._idle: list[_Worker] = []
        self._lock = threading.Lock()

    def run(self, work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Waits for `work`, which is a module's function."""
        with self.turn():
            reply = self._reply_to(pickle.dumps((work, arguments)))
        result, error = pickle.loads(reply)
        if error:
            raise error
        return cast(_Result, result)

    def _reply_to(self, job: bytes) -> bytes:
        worker = self._free_worker()
        if (reply := worker.reply_to(job, self.seconds)) is None:
            worker.stop()
            raise FormuladeError(
                "That is more work than the server does for one request (at most {seconds} s).",
                seconds=self.seconds,
            )
        worker.idle_since = time.monotonic()
        with self._lock:
            self._idle.append(worker)
        return reply

    def _free_worker(self) -> _Worker:
        with self._lock:
            # The latest to work remembers most about the board in hand.
            while self._idle:
                if (worker := self._idle.pop()).process.poll() is None:
                    return worker
                worker.stop()
        return _Worker()

    def dismiss_idle(self, seconds: float = _IDLE_SECONDS) -> None:
        with self._lock:
            while self._idle and self._idle[0].idle_since <= time.monotonic() - seconds:
                self._idle.pop(0).stop()


# Apart, so that a race never waits behind a poster, nor the editor behind either.
SOLVERS = Crew(size=2, queue=30, seconds=180)
LONG_JOBS = Crew(size=1, queue=4, seconds=180)
SHORT_JOBS = Crew(size=2, queue=10, seconds=30)


def dismiss_idle_workers(stop: threading.Event) -> None:
    """Each holds about 100 MB."""
    while not stop.wait(_IDLE_SECONDS / 4):
        for crew in (SOLVERS, LONG_JOBS, SHORT_JOBS):
            crew.dismiss_idle()
